package waymark_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/waymark/waymark"

// layer orders the packages: one may import only those of its own layer or below.
func layer(dir string) int {
	for i, roots := range [][]string{
		{"examples"},
		{"internal/host"},
		{"retro", "guard"},
		{"compaction", "internal/loop", "internal/lesson"},
		{"internal/attempt"},
	} {
		for _, root := range roots {
			if dir == root || strings.HasPrefix(dir, root+"/") {
				return 5 - i
			}
		}
	}
	return 0
}

// isLibrary leaves out the hosts, the commands and what only tests use.
func isLibrary(dir string) bool {
	return layer(dir) < 4 && !slices.Contains([]string{"internal/corpus", "internal/peers", "tokens/internal/sample", "retro/retrotest"}, dir)
}

func isPure(imported string) bool {
	first, _, _ := strings.Cut(imported, "/")
	if strings.Contains(first, ".") {
		return strings.HasPrefix(imported, "golang.org/x/text/") || imported == "mvdan.cc/sh/v3/syntax"
	}
	return !slices.Contains([]string{"os", "net", "syscall", "log", "plugin", "flag"}, first) &&
		!slices.Contains([]string{"io/ioutil", "path/filepath", "math/rand", "math/rand/v2", "crypto/rand", "hash/maphash"}, imported)
}

func TestLayersAndPurity(t *testing.T) {
	hosts := []string{"internal/host/dsh", "internal/host/claudecode", "internal/host/codex"}
	checked := 0
	err := filepath.WalkDir(".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
		dir := path.Dir(filepath.ToSlash(name))
		if err != nil || file.Name.Name == "main" { // nothing imports a command or a generator
			return err
		}
		for _, spec := range file.Imports {
			imported := strings.Trim(spec.Path.Value, `"`)
			target, own := strings.CutPrefix(imported, module)
			target = strings.TrimPrefix(target, "/")
			if own && (layer(target) > layer(dir) && dir != "internal/peers" || slices.Contains(hosts, dir) && slices.Contains(hosts, target)) ||
				isLibrary(dir) && (own && !isLibrary(target) || !own && !isPure(imported)) {
				t.Errorf("%s must not import %s", name, imported)
			}
		}
		if !isLibrary(dir) {
			return nil
		}
		checked++
		for node := range ast.Preorder(file) {
			switch n := node.(type) {
			case *ast.GoStmt:
				t.Errorf("%s starts a goroutine", name)
			case *ast.SelectorExpr:
				if pkg, ok := n.X.(*ast.Ident); ok && pkg.Name == "time" && slices.Contains([]string{"Now", "Since", "Until", "Sleep", "After", "Local"}, n.Sel.Name) {
					t.Errorf("%s reads the clock", name)
				}
			}
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Fatalf("checked %d files: %v", checked, err)
	}
}
