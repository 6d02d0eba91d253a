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

// within reports whether dir is one of the roots, or below one.
func within(dir string, roots ...string) bool {
	return slices.ContainsFunc(roots, func(root string) bool { return dir == root || strings.HasPrefix(dir, root+"/") })
}

// layer orders the packages: one may import only those of its own layer or below.
func layer(dir string) int {
	layers := [][]string{
		{"examples"},
		{"internal/cmd"},
		{"internal/host"},
		{"guard"},
		{"retro"},
		{"compaction", "internal/loop", "internal/lesson"},
		{"internal/tries", "internal/edit"},
		{"internal/attempt"},
	}
	i := slices.IndexFunc(layers, func(roots []string) bool { return within(dir, roots...) })
	if i < 0 {
		return 0
	}
	return len(layers) - i
}

// isReader reports whether dir is on the branch that reads logs, which knows no rules.
func isReader(dir string) bool { return within(dir, "retro/transcript", "internal/format") }

func isOutside(dir string) bool { return within(dir, "examples", "internal/cmd", "internal/host") }

// isLibrary leaves out the hosts, the commands and what only tests and generators use.
func isLibrary(dir string) bool {
	forTests := within(dir, "internal/codec/codectest",
		"internal/corpus", "internal/peers", "tokens/internal/sample", "retro/retrotest")
	return !isOutside(dir) && !forTests && dir != "internal/lang/fit"
}

// agentOf returns the agent host to which a package belongs, or "".
func agentOf(dir string) string {
	for _, agent := range []string{"claudecode", "codex", "dsh"} {
		if within(dir, "internal/host/"+agent, "internal/format/"+agent) {
			return agent
		}
	}
	return ""
}

func mayImport(dir, imported string) bool {
	target, isOwn := strings.CutPrefix(imported, module)
	target = strings.TrimPrefix(target, "/")
	switch {
	case dir == "internal/peers":
		return true
	case !isOwn:
		isParser := dir == "internal/format/codex" && within(imported, "github.com/tdewolff/parse/v2")
		return !isLibrary(dir) || isPure(imported) || isParser
	case agentOf(dir) != "" && agentOf(target) != "" && agentOf(dir) != agentOf(target):
		return false
	case isLibrary(dir) && !isLibrary(target):
		return false
	case isReader(target): // the core must not compile the JavaScript parser
		return isReader(dir) && target != "retro/transcript" || isOutside(dir)
	case isReader(dir):
		return layer(target) == 0
	}
	return layer(target) <= layer(dir)
}

func isPure(imported string) bool {
	if first, _, _ := strings.Cut(imported, "/"); strings.Contains(first, ".") {
		return within(imported, "golang.org/x/text", "mvdan.cc/sh/v3/syntax")
	}
	return imported == "net/url" || !within(imported, "os", "net", "syscall", "log", "plugin", "flag",
		"io/ioutil", "path/filepath", "math/rand", "crypto/rand", "hash/maphash")
}

func TestMayImport(t *testing.T) {
	for _, c := range []struct {
		dir, imported string
		want          bool
	}{
		{"guard", module + "/retro", true},
		{"retro", module + "/guard", false},
		{"retro", module + "/retro/transcript", false},
		{"guard", module + "/internal/format/codex", false},
		{"retro", "github.com/tdewolff/parse/v2/js", false},
		{"retro/transcript", module + "/internal/host", false},
		{"internal/format/codex", module + "/internal/attempt", false},
		{"internal/format/dsh", "os", false},
		{"internal/host/codex", module + "/internal/format/dsh", false},
		{"internal/host/hook", module + "/internal/cmd/guard", false},
	} {
		if got := mayImport(c.dir, c.imported); got != c.want {
			t.Errorf("%s may import %s: %v, want %v", c.dir, c.imported, got, c.want)
		}
	}
}

func TestLayersAndPurity(t *testing.T) {
	checked := 0
	err := filepath.WalkDir(".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
		if err != nil || file.Name.Name == "main" { // nothing imports a command or a generator
			return err
		}
		dir := path.Dir(filepath.ToSlash(name))
		for _, spec := range file.Imports {
			if imported := strings.Trim(spec.Path.Value, `"`); !mayImport(dir, imported) {
				t.Errorf("%s must not import %s", name, imported)
			}
		}
		if isLibrary(dir) {
			checked++
			checkStatements(t, name, file)
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Fatalf("checked %d files: %v", checked, err)
	}
}

func checkStatements(t *testing.T, name string, file *ast.File) {
	t.Helper()
	clock := []string{"Now", "Since", "Until", "Sleep", "After", "Local"}
	for node := range ast.Preorder(file) {
		switch n := node.(type) {
		case *ast.GoStmt:
			t.Errorf("%s starts a goroutine", name)
		case *ast.SelectorExpr:
			if pkg, ok := n.X.(*ast.Ident); ok && pkg.Name == "time" && slices.Contains(clock, n.Sel.Name) {
				t.Errorf("%s reads the clock", name)
			}
		}
	}
}
