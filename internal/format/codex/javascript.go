package codex

import (
	"strconv"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"

	"github.com/waymark/waymark/internal/shell"
)

// Bounds on the memory and the stack that one script can take.
const (
	maxScript = 4 << 20
	// The parser limits the nesting of statements and expressions, but not of patterns
	// such as const [[[a]]]. None can be deeper than the source has brackets.
	maxBrackets = 100_000
	// It limits chains such as a.b().c() too, but chains within chains give a deeper tree.
	maxDepth = 2000
)

// A site is a place in a script's source that calls a tool.
type site struct {
	tool        string
	text        string // the command, the patch, or the arguments of a poll as JSON
	dir         string
	literal     bool // the source spells out text, and the tool is one that is followed
	conditional bool // a branch or a handler may keep it from running or from throwing
	logged      bool // an item has reported it
}

func (s site) unlogged() bool { return s.literal && !s.logged }

// patchesByShell reports whether the call is a command that Codex takes for a patch.
func (s site) patchesByShell() bool {
	callsPatch := s.tool == execTool && strings.Contains(firstLine(s.text), patchTool)
	return callsPatch && strings.Contains(s.text, "*** Begin Patch")
}

// isQuotedBy reports whether an error names the command or a patched file.
func (s site) isQuotedBy(message string) bool {
	if s.tool == patchTool || s.patchesByShell() {
		return contains(message, shell.PatchPaths(s.text)...)
	}
	return strings.Contains(message, s.text)
}

// findSites returns the calls of the form tools.name(...) in order. It only
// reads: an argument is known if it is a literal or a constant that holds one.
// A script that cannot be parsed has not run, and has none.
func findSites(source string) []site {
	if len(source) > maxScript || strings.Count(source, "[")+strings.Count(source, "{") > maxBrackets {
		return nil
	}
	tree, err := js.Parse(parse.NewInputString(source), js.Options{Inline: true})
	if err != nil {
		// Inline allows a return at the top level, but no import or export.
		tree, err = js.Parse(parse.NewInputString(source), js.Options{})
	}
	if err != nil {
		return nil
	}
	finder := &siteFinder{constants: map[*js.Var]string{}}
	js.Walk(finder, tree)
	return finder.sites
}

// A siteFinder visits a script in the order of its source.
type siteFinder struct {
	sites     []site
	constants map[*js.Var]string
	branched  bool // what follows a branch or a handler may not run either
	depth     int
}

// Enter implements [js.IVisitor].
func (f *siteFinder) Enter(node js.INode) js.IVisitor {
	if f.depth > maxDepth {
		return nil
	}
	f.depth++
	switch n := node.(type) {
	case *js.IfStmt, *js.TryStmt, *js.SwitchStmt:
		f.branched = true
	case *js.VarDecl:
		f.define(n)
	case *js.CallExpr:
		if tool := memberOf("tools", n.X); tool != "" {
			f.sites = append(f.sites, f.site(tool, n.Args.List))
		}
	}
	children := inSourceOrder(node)
	if children == nil {
		return f
	}
	for _, child := range children {
		js.Walk(f, child)
	}
	f.Exit(node)
	return nil
}

// Exit implements [js.IVisitor].
func (f *siteFinder) Exit(js.INode) { f.depth-- }

// inSourceOrder returns the children of a node if [js.Walk] would take them in
// another order, as it takes a loop's body before its head.
func inSourceOrder(node js.INode) []js.INode {
	switch n := node.(type) {
	case *js.IfStmt:
		return []js.INode{n.Cond, n.Body, n.Else}
	case *js.WhileStmt:
		return []js.INode{n.Cond, n.Body}
	case *js.ForStmt:
		return []js.INode{n.Init, n.Cond, n.Post, n.Body}
	case *js.ForInStmt:
		return []js.INode{n.Init, n.Value, n.Body}
	case *js.ForOfStmt:
		return []js.INode{n.Init, n.Value, n.Body}
	case *js.CallExpr:
		return []js.INode{n.X, &n.Args}
	case *js.SwitchStmt:
		children := []js.INode{n.Init}
		for i := range n.List {
			children = append(children, &n.List[i])
		}
		return children
	}
	return nil
}

func (f *siteFinder) define(declaration *js.VarDecl) {
	if declaration.TokenType != js.ConstToken {
		return
	}
	for _, element := range declaration.List {
		variable, isName := element.Binding.(*js.Var)
		if value, ok := f.value(element.Default); ok && isName {
			f.constants[declared(variable)] = value
		}
	}
}

// declared follows the use of a variable in an inner scope to its declaration.
func declared(variable *js.Var) *js.Var {
	for variable.Link != nil {
		variable = variable.Link
	}
	return variable
}

func (f *siteFinder) value(expr js.IExpr) (string, bool) {
	if variable, ok := expr.(*js.Var); ok {
		value, known := f.constants[declared(variable)]
		return value, known
	}
	return joinedText(expr)
}

func (f *siteFinder) site(tool string, args []js.Arg) site {
	var first js.IExpr
	if len(args) > 0 && !args[0].Rest {
		first = args[0].Value
	}
	at := site{tool: tool, conditional: f.branched}
	switch tool {
	case patchTool:
		at.text, at.literal = f.value(first)
	case execTool:
		fields, computed := f.object(first)
		at.text, at.dir = fields["cmd"], fields["workdir"]
		at.literal = at.text != "" && !computed["workdir"]
	case stdinTool:
		fields, computed := f.object(first)
		session, _ := strconv.Atoi(fields["session_id"]) // zero stands for an unknown one
		at.text = `{"session_id":` + strconv.Itoa(session) + `,"chars":` + quote(fields["chars"]) + `}`
		at.literal = !computed["chars"]
	}
	return at
}

// object reads an object literal: its plain values, and the keys of the others.
func (f *siteFinder) object(expr js.IExpr) (fields map[string]string, computed map[string]bool) {
	object, ok := expr.(*js.ObjectExpr)
	if !ok {
		return nil, nil
	}
	fields, computed = map[string]string{}, map[string]bool{}
	for _, property := range object.List {
		if property.Name == nil || property.Name.IsComputed() {
			continue
		}
		key := strings.Trim(string(property.Name.Literal.Data), `"'`)
		value, known := f.value(property.Value)
		if number, ok := property.Value.(*js.LiteralExpr); ok && key != "cmd" && js.IsNumeric(number.TokenType) {
			value, known = string(number.Data), true
		}
		if known {
			fields[key] = value
		} else {
			computed[key] = true
		}
	}
	return fields, computed
}
