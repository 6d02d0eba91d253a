package shell

import (
	"errors"
	"runtime"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/waymark/waymark/internal/ascii"
)

const (
	maxNesting  = 64      // compound commands and expansions inside each other
	shallowSize = 8 << 10 // a shorter script cannot nest deeply enough to matter
	maxFrames   = 4096    // stack frames under the parser
)

var errTooDeep = errors.New("nested too deeply")

// shallowReader stops feeding the parser once its recursion is deep. The parser
// has no limit of its own, and a stack overflow cannot be recovered.
type shallowReader struct{ strings.Reader }

func (r *shallowReader) Read(p []byte) (int, error) {
	var pc [1]uintptr
	if r.Size() > shallowSize && r.Len() > 0 && int64(r.Len()) < r.Size() && runtime.Callers(maxFrames, pc[:]) > 0 {
		return 0, errTooDeep
	}
	return r.Reader.Read(p)
}

// lowering turns a Bash syntax tree into nodes.
type lowering struct {
	src     string
	depth   int
	tooDeep bool
}

func (p *parser) parseBash(src string) (nodes []node, ok bool) {
	// The parser's positions are not reliable for every malformed input.
	defer func() {
		if recover() != nil {
			p.bash = nil
			nodes, ok = nil, false
		}
	}()
	var r shallowReader
	r.Reset(src)
	if p.bash == nil {
		p.bash = syntax.NewParser()
	}
	file, err := p.bash.Parse(&r, "")
	if err != nil {
		return nil, false
	}
	l := lowering{src: src}
	nodes = l.list(nil, file.Stmts)
	return nodes, !l.tooDeep
}

func (l *lowering) source(n syntax.Node) string {
	return l.src[n.Pos().Offset():n.End().Offset()]
}

func (l *lowering) list(nodes []node, stmts []*syntax.Stmt) []node {
	for _, s := range stmts {
		nodes = l.chain(nodes, s)
		if s.Background {
			nodes[len(nodes)-1].next = detach
		}
	}
	return nodes
}

// chain flattens a && b | c. The tree leans left, so it is walked in a loop.
func (l *lowering) chain(nodes []node, s *syntax.Stmt) []node {
	var spine []*syntax.BinaryCmd
	for b, ok := s.Cmd.(*syntax.BinaryCmd); ok; b, ok = s.Cmd.(*syntax.BinaryCmd) {
		spine, s = append(spine, b), b.X
	}
	nodes = append(nodes, l.statement(s))
	for i := len(spine) - 1; i >= 0; i-- {
		next := pipe
		if op := spine[i].Op; op == syntax.AndStmt {
			next = and
		} else if op == syntax.OrStmt {
			next = or
		}
		nodes[len(nodes)-1].next = next
		nodes = l.chain(nodes, spine[i].Y)
	}
	return nodes
}

func (l *lowering) statement(s *syntax.Stmt) node {
	n := node{negated: s.Negated}
	if l.depth >= maxNesting {
		l.tooDeep = true
		return n
	}
	l.depth++
	l.command(&n, s)
	for _, r := range s.Redirs {
		l.redirection(&n, r)
	}
	l.depth--
	return n
}

func (l *lowering) command(n *node, s *syntax.Stmt) {
	switch c := s.Cmd.(type) {
	case nil:
	case *syntax.CallExpr:
		l.call(n, c, s.Redirs)
	case *syntax.Block:
		n.shape, n.body = block, l.list(nil, c.Stmts)
	case *syntax.Subshell:
		n.shape, n.body = subshell, l.list(nil, c.Stmts)
	case *syntax.IfClause:
		n.shape = block
		for ; c != nil; c = c.Else {
			n.body = append(n.body, node{shape: guard, body: l.list(nil, c.Cond), next: and},
				node{shape: block, body: l.list(nil, c.Then), next: and})
		}
	case *syntax.CaseClause:
		n.shape = block
		l.captures(n, c.Word)
		for _, item := range c.Items {
			n.body = append(n.body, node{shape: block, body: l.list(nil, item.Stmts), next: and})
		}
	case *syntax.WhileClause:
		n.shape, n.body = loop, l.list([]node{{shape: guard, body: l.list(nil, c.Cond)}}, c.Do)
	case *syntax.ForClause:
		l.captures(n, c.Loop)
		n.shape, n.body = loop, l.list(nil, c.Do)
	case *syntax.TimeClause:
		if c.Stmt != nil {
			n.shape, n.body = block, l.chain(nil, c.Stmt)
			if first := &n.body[0]; len(first.words) > 0 {
				first.words = append([]string{"time"}, first.words...)
			}
		}
	case *syntax.TestClause:
		l.captures(n, c)
		n.words, n.text = strings.Fields(l.source(c)), l.source(c)
		n.words[0] = "[["
	case *syntax.DeclClause:
		l.captures(n, c)
		n.words, n.text = []string{c.Variant.Value}, l.source(c)
		for _, a := range c.Args {
			n.words = append(n.words, l.source(a))
		}
	case *syntax.ArithmCmd, *syntax.LetClause:
		l.captures(n, c)
	default:
		n.shape = opaque
	}
}

func (l *lowering) call(n *node, c *syntax.CallExpr, redirs []*syntax.Redirect) {
	for _, a := range c.Assigns {
		if a.Value == nil {
			l.captures(n, a)
			n.env = append(n.env, l.source(a))
		} else {
			n.env = append(n.env, a.Name.Value+"="+l.word(n, a.Value))
		}
	}
	n.words = make([]string, len(c.Args))
	for i, w := range c.Args {
		n.words[i] = l.word(n, w)
	}
	var text pieces
	from, to := c.Pos().Offset(), c.End().Offset()
	for _, r := range redirs {
		if at := r.Pos().Offset(); from <= at && at < to {
			text.add(strings.TrimRight(l.src[from:at], " \t"))
			from = r.Word.End().Offset()
		}
	}
	text.add(l.src[from:to])
	n.text = text.String()
}

func (l *lowering) redirection(n *node, r *syntax.Redirect) {
	target, fd := l.word(n, r.Word), ""
	if r.N != nil {
		fd = r.N.Value
	}
	switch r.Op {
	case syntax.RdrIn:
		n.input = target
	case syntax.WordHdoc:
		n.heredoc = target
	case syntax.Hdoc, syntax.DashHdoc:
		if r.Hdoc != nil {
			l.captures(n, r.Hdoc)
			n.heredoc = r.Hdoc.Lit()
			if n.heredoc == "" {
				n.heredoc = l.source(r.Hdoc)
			}
		}
	case syntax.DplIn:
	case syntax.DplOut:
		if _, ok := number(target); ok || target == "-" {
			target = "&"
		}
		n.redirect(fd, target)
	default:
		n.redirect(fd, target)
	}
}

// word returns w unquoted if it is literal, and its source otherwise.
func (l *lowering) word(n *node, w *syntax.Word) string {
	var text pieces
	if !literal(&text, w.Parts, false) {
		l.captures(n, w)
		return l.source(w)
	}
	return text.String()
}

func literal(text *pieces, parts []syntax.WordPart, quoted bool) bool {
	for _, part := range parts {
		switch p := part.(type) {
		case *syntax.Lit:
			text.add(unescape(p.Value, quoted))
		case *syntax.SglQuoted:
			text.add(p.Value)
		case *syntax.DblQuoted:
			if !literal(text, p.Parts, true) {
				return false
			}
		default:
			return false
		}
	}
	return true
}

// unescape removes the backslashes that quote something, and keeps those that
// separate the parts of a Windows path.
func unescape(s string, quoted bool) string {
	if !strings.Contains(s, `\`) {
		return s
	}
	isPath := hasDrivePath(s[:min(3, len(s))]) || len(s) > 2 && s[:2] == `\\` && ascii.IsLetter(s[2])
	out := make([]byte, 0, len(s))
	for i := 0; i < len(s); i++ {
		if s[i] == '\\' && i+1 < len(s) {
			c := s[i+1]
			isEscapedInPath := c == ' ' || c == '\\' && i > 0
			switch {
			case quoted && strings.IndexByte("\"\\$`", c) >= 0,
				!quoted && isPath && isEscapedInPath,
				!quoted && !isPath && needsQuotes(c):
				i++
			}
		}
		out = append(out, s[i])
	}
	return string(out)
}

// captures collects the commands that are substituted anywhere under root.
func (l *lowering) captures(n *node, root syntax.Node) {
	syntax.Walk(root, func(x syntax.Node) bool {
		switch x := x.(type) {
		case nil:
			l.depth--
			return true
		case *syntax.CmdSubst:
			n.subs, n.expands = l.list(n.subs, x.Stmts), true
			return false
		case *syntax.ProcSubst:
			n.subs, n.expands = l.list(n.subs, x.Stmts), true
			return false
		case *syntax.ParamExp, *syntax.ArithmExp:
			n.expands = true
		}
		if l.depth >= maxNesting {
			l.tooDeep = true
			return false
		}
		l.depth++
		return true
	})
}
