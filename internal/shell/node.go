package shell

import "strings"

// node is one command of a script. The scanner and the Bash parser both produce
// flat lists of nodes, so that one analysis serves every dialect.
type node struct {
	words   []string
	env     []string
	text    string   // source without redirections
	input   string   // file redirected to standard input
	heredoc string   // text redirected to standard input
	outputs []string // files that redirections write
	body    []node   // commands of a compound
	subs    []node   // commands whose output the words capture
	shape   shape
	next    link
	expands bool // some word is not literal
	diverts bool // standard output is redirected
	negated bool
}

// shape is the syntactic kind of a node.
type shape uint8

const (
	simple   shape = iota
	block          // { ...; } or one arm of a conditional
	subshell       // ( ... )
	guard          // the condition of an if, while or until
	loop
	opaque // a construct whose effect is not known
)

// link is the operator after a node.
type link uint8

const (
	then link = iota
	and
	or
	pipe
	detach
)

// dialect is the language of a script.
type dialect uint8

const (
	posix   dialect = iota
	windows         // PowerShell and cmd
)

// redirect records that the descriptor fd ("" for the default) goes to target.
func (n *node) redirect(fd, target string) {
	if fd == "" || fd == "1" || fd == "&" || fd == "*" {
		n.diverts = true
	}
	if target != "" && target[0] != '&' {
		n.outputs = append(n.outputs, target)
	}
}

// A script's nodes can take 500 times its size, so it is bounded in bytes. One may be longer
// from its first here-document on, which is mostly text.
const (
	maxScript  = 1 << 20
	maxCommand = 128 << 10
)

// split turns a script into nodes.
func (p *parser) split(script string, d dialect) ([]node, bool) {
	if len(script) > maxScript || len(script) > maxCommand && !strings.Contains(script[:maxCommand], "<<") {
		return nil, false
	}
	if d == windows || isPowerShell(script) {
		return scanWindows(script)
	}
	if nodes, ok := p.parseBash(script); ok {
		return nodes, true
	}
	if hasDrivePath(script) {
		// "C:\dir\" is an unclosed string to Bash.
		return scanWindows(script)
	}
	return nil, false
}
