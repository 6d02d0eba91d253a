package i18n

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// messagesIn returns the expressions that a node uses as messages, and what goes round each.
func messagesIn(node ast.Node) (texts []ast.Expr, format string) {
	switch n := node.(type) {
	case *ast.CallExpr:
		method, ok := n.Fun.(*ast.SelectorExpr)
		if !ok || len(n.Args) == 0 || strings.HasSuffix(types.ExprString(method.X), "project") || slices.Contains([]string{"fmt", "strings", "bytes"}, types.ExprString(method.X)) {
			break
		}
		switch method.Sel.Name {
		case "Text", "Sprintf", "say":
			return n.Args[:1], "%s"
		case "Count":
			return n.Args[1:], "%%s %ss"
		}
	case *ast.CompositeLit:
		isTable := n.Type != nil && strings.HasSuffix(types.ExprString(n.Type), "i18n.Message")
		isRule := n.Type != nil && types.ExprString(n.Type) == "Rule"
		for _, element := range n.Elts {
			if pair, ok := element.(*ast.KeyValueExpr); ok && (isTable || isRule && types.ExprString(pair.Key) == "Title") {
				texts = append(texts, pair.Value)
			} else if isTable {
				texts = append(texts, element)
			}
		}
	case *ast.ValueSpec:
		if n.Type != nil && strings.HasPrefix(types.ExprString(n.Type), "i18n.") {
			return n.Values, "%s"
		}
	}
	return texts, "%s"
}

func constant(e ast.Expr) (text string, ok bool) {
	switch e := e.(type) {
	case *ast.BasicLit:
		text, err := strconv.Unquote(e.Value)
		return text, err == nil
	case *ast.BinaryExpr:
		left, leftOK := constant(e.X)
		right, rightOK := constant(e.Y)
		return left + right, leftOK && rightOK
	}
	return "", false
}

// usedMessages returns every message in the product's code, with the file that has it.
func usedMessages(t *testing.T) map[Message]string {
	used := map[Message]string{}
	err := filepath.WalkDir("../..", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && slices.Contains([]string{"examples", "retrotest", "browser"}, entry.Name()) {
			return fs.SkipDir
		}
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			texts, format := messagesIn(node)
			for _, e := range texts {
				text, _ := constant(e)
				lines := []string{text}
				if spec, ok := node.(*ast.ValueSpec); ok && types.ExprString(spec.Type) == "i18n.Page" {
					lines = strings.Split(text, "\n")
				}
				for _, line := range slices.DeleteFunc(lines, func(line string) bool { return line == "" }) {
					used[Message(fmt.Sprintf(format, line))] = name
				}
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return used
}

func TestCataloguesMatchTheCode(t *testing.T) {
	used := usedMessages(t)
	verbs := regexp.MustCompile(`%(\[\d+\])?[\d.]*[a-z]`)
	for _, l := range Languages()[1:] {
		c := catalogues()[l]()
		for message, file := range used {
			translation, ok := c[message]
			if !ok {
				t.Errorf("%s.txt lacks %q, of %s", l, message, file)
			} else if len(verbs.FindAllString(translation, -1)) != len(verbs.FindAllString(string(message), -1)) {
				t.Errorf("%s.txt has other verbs for %q", l, message)
			}
		}
		for message := range c {
			if used[message] == "" && used[message+"s"] == "" {
				t.Errorf("%s.txt has %q, which nothing uses", l, message)
			}
		}
		data, err := files.ReadFile("catalogues/" + string(l) + ".txt")
		if lines := strings.Count(string(data), "\n\""); err != nil || lines != len(c) {
			t.Errorf("%s.txt has %d lines but %d messages: one is malformed or repeated", l, lines, len(c))
		}
	}
}

func ExampleLanguage_Count() {
	fmt.Println(English.Count(1, "turn"), English.Count(1200, "turn"), Chinese.Count(1, "turn"))
	// Output: 1 turn 1,200 turns 1 轮
}
