package waymark_test

import (
	"fmt"
	"go/ast"
	"go/doc"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/waymark/waymark/compaction"
	"github.com/waymark/waymark/guard"
	"github.com/waymark/waymark/retro"
)

var publicPackages = []string{
	".", "compaction", "guard", "retro", "retro/retrotest", "retro/transcript", "similarity", "tokens",
}

// documentation returns what `go doc` knows of the package in dir.
func documentation(t *testing.T, dir string) *doc.Package {
	t.Helper()
	names, err := filepath.Glob(filepath.Join(dir, "*.go"))
	if err != nil {
		t.Fatal(err)
	}
	positions := token.NewFileSet()
	var files []*ast.File
	for _, name := range names {
		file, err := parser.ParseFile(positions, name, nil, parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	pkg, err := doc.NewFromFiles(positions, files, path.Join(module, dir))
	if err != nil {
		t.Fatal(err)
	}
	return pkg
}

// Reflection cannot list a package, so this test writes the list for the program in
// internal/testdata/zero, which does the calling. A new export is thus covered unasked.
func TestNoZeroValuePanics(t *testing.T) {
	var imports, exports strings.Builder
	for _, dir := range publicPackages {
		pkg := documentation(t, dir)
		fmt.Fprintf(&imports, "import %q\n", pkg.ImportPath)
		functions := pkg.Funcs
		for _, typ := range pkg.Types {
			fmt.Fprintf(&exports, "%q: new(%[1]s),\n", pkg.Name+"."+typ.Name)
			functions = append(functions, typ.Funcs...)
		}
		for _, function := range functions {
			fmt.Fprintf(&exports, "%q: %[1]s,\n", pkg.Name+"."+function.Name)
		}
	}
	list := fmt.Sprintf("package main\n%svar exports = map[string]any{\n%s}\n", &imports, &exports)
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("internal/testdata/zero")); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, "exports.go"), []byte(list), 0o600); err != nil {
		t.Fatal(err)
	}
	run := exec.CommandContext(t.Context(), "go", "run", filepath.Join(dir, "main.go"), filepath.Join(dir, "exports.go"))
	output, err := run.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	t.Logf("%s", output)
}

// `go doc` does not unfold an embedded struct, so the comment on one must name its fields.
func TestDocShowsEveryConfigField(t *testing.T) {
	for dir, config := range map[string]any{"compaction": compaction.Config{}, "guard": guard.Config{}, "retro": retro.Config{}} {
		shown := map[string]bool{}
		for _, typ := range documentation(t, dir).Types {
			if typ.Name != "Config" {
				continue
			}
			for _, field := range typ.Decl.Specs[0].(*ast.TypeSpec).Type.(*ast.StructType).Fields.List {
				for _, name := range field.Names {
					shown[name.Name] = true
				}
				for word := range strings.FieldsSeq(field.Doc.Text()) {
					shown[strings.Trim(word, ",.:")] = true
				}
			}
		}
		for _, field := range reflect.VisibleFields(reflect.TypeOf(config)) {
			if field.IsExported() && !shown[field.Name] {
				t.Errorf("go doc %s.Config does not show %s", dir, field.Name)
			}
		}
	}
}
