package shell

import (
	"slices"
	"strings"
)

// maxDir bounds a directory in bytes, so that a run of cd commands takes linear space.
const maxDir = 1024

// analysis gathers a Line while it walks the nodes.
type analysis struct {
	Line
	scope
	parser   *parser // of the scripts that shells are given
	seen     traits  // the effects of all commands
	busy     bool    // something does more than print literal text
	nonRead  bool    // something does more than read
	tooLarge bool
}

// scope is the state that a subshell inherits and cannot pass back.
type scope struct {
	dir                string
	wrappers, env      []string
	shells             int
	pipefail, errexit  bool
	indirect           bool // operands are not this line's files
	substituted, piped bool
}

// status says where an exit status of 1 can come from.
type status uint8

const (
	answer status = 1 << iota
	failure
)

func (p *parser) analyze(nodes []node) Line {
	a := analysis{parser: p}
	s := a.list(nodes)
	if a.tooLarge {
		return Line{}
	}
	switch {
	case a.seen&changes != 0 || len(a.Writes) > 0:
		a.Effect = Changes
	case a.seen&unknown == 0:
		a.Effect = Inspects
	}
	a.Writes = distinct(a.Writes)
	a.Idle = !a.busy && a.Effect == Inspects
	a.OnlyReads = len(a.Reads) > 0 && !a.nonRead && a.Effect == Inspects
	a.NoIsAnswer, a.Answers = s == answer, s&answer != 0
	return a.Line
}

// list walks pipelines joined by ; & && and ||.
func (a *analysis) list(nodes []node) status {
	var s, earlier status
	visible := len(a.Checks) // the checks from here on still decide the status
	before := then
	for len(nodes) > 0 {
		n := 1
		for n < len(nodes) && nodes[n-1].next == pipe {
			n++
		}
		switch {
		case before == or && aborts(&nodes[n-1]):
			earlier, visible = earlier|s, len(a.Checks)
		case before == then && a.errexit, before == then && passesStatus(&nodes[0]):
			earlier, visible = earlier|s, len(a.Checks)
		case before != and:
			visible = a.hide(visible)
		}
		if before != and {
			s = 0
		}
		s |= a.pipeline(nodes[:n])
		before, nodes = nodes[n-1].next, nodes[n:]
	}
	if before == detach {
		a.hide(visible)
		a.Background, s = true, 0
	}
	return s | earlier
}

// hide marks the checks from index i on as hidden, and returns their end.
func (a *analysis) hide(i int) int {
	for ; i < len(a.Checks); i++ {
		a.Checks[i].Hidden = true
	}
	return i
}

// aborts reports whether n ends by failing, as exit 1 does.
func aborts(n *node) bool {
	for len(n.body) > 0 {
		n = &n.body[len(n.body)-1]
	}
	return len(n.words) > 0 && program(n.words[0]).traits&exits != 0 && !slices.Contains(n.words, "0")
}

// passesStatus reports whether n exits with the status of the command before.
func passesStatus(n *node) bool {
	if len(n.words) == 0 || n.words[0] != "exit" {
		return false
	}
	return len(n.words) == 1 || n.words[1] == "$?" || n.words[1] == "$LASTEXITCODE"
}

func (a *analysis) pipeline(nodes []node) status {
	var s status
	reads, checks, piped := len(a.Reads), len(a.Checks), ""
	for i := range nodes {
		n := &nodes[i]
		if i > 0 && !a.pipefail {
			s, checks = 0, a.hide(checks)
		}
		upstream := len(a.Reads)
		wasPiped := a.piped
		a.piped = wasPiped || i > 0
		stage, cmd := a.node(n, piped)
		a.piped = wasPiped
		s |= stage
		if i > 0 {
			a.Reads = a.Reads[:upstream]
			a.narrowReads(reads, cmd)
		}
		if n.diverts && len(a.Reads) > reads {
			a.dropReads(reads)
		}
		piped = n.heredoc
		if len(n.words) == 2 && n.words[0] == "echo" {
			piped = n.words[1]
		}
	}
	if nodes[0].negated {
		s |= answer
	}
	return s
}

// node walks one stage of a pipeline, to which the stage before sends the text
// piped. It also returns the stage's command, if that prints lines as they are.
func (a *analysis) node(n *node, piped string) (status, Command) {
	var s status
	reads, checks := len(a.Reads), len(a.Checks)
	if len(n.subs) > 0 {
		outer := a.scope
		a.substituted = true
		s = a.list(n.subs)
		a.scope = outer
		a.dropReads(reads)
		if len(n.words) > 0 || n.shape != simple {
			s = 0
			a.hide(checks)
		}
	}
	for _, path := range n.outputs {
		a.write(path)
	}
	a.busy = a.busy || n.expands || n.shape == loop
	switch n.shape {
	case simple:
		if len(n.words) > 0 {
			return a.command(n, piped)
		}
		a.busy = true
	case block:
		s = a.list(n.body)
	case subshell:
		outer := a.scope
		s = a.list(n.body)
		a.scope = outer
	case guard:
		a.list(n.body)
		a.hide(checks)
	case loop:
		s = a.list(n.body)
		a.dropReads(reads)
	case opaque:
		a.seen |= unknown
		s = failure
	}
	return s, Command{}
}

func (a *analysis) command(n *node, piped string) (status, Command) {
	cmd, c := a.unwrap(n)
	t := c.traits
	if doesNothing(cmd) {
		t = inspects | prints | safe
	}
	a.Waits = a.Waits || t&waits != 0
	a.Background = a.Background || t&detaches != 0
	stdin := n.heredoc
	if stdin == "" {
		stdin = piped
	}
	if t&(runsPOSIX|runsWindows) != 0 {
		if s, ok := a.nested(cmd, t, stdin); ok {
			return s, Command{}
		}
	}
	a.Commands = append(a.Commands, cmd)
	if t&checks != 0 {
		a.Checks = append(a.Checks, Check{Kind: t.checkKind(), Text: n.text})
	} else if t&effects == 0 {
		t |= unknown
	}
	a.seen |= t & effects
	a.busy = a.busy || t&prints == 0 || t&waits != 0
	local := t&indirect == 0 && !a.indirect
	if t&changes != 0 && local {
		a.writeOperands(cmd, c, stdin)
	}
	switch {
	case t&movesDir != 0:
		a.changeDir(cmd)
	case cmd.Name == "set":
		a.setOptions(cmd.Args)
	case t&views != 0 && t&effects == inspects && t&waits == 0 && local:
		a.read(cmd, n.input)
		return failure, cmd
	case t&prints == 0:
		a.nonRead = true
	}
	switch {
	case t&asks != 0:
		return answer, Command{}
	case t&safe != 0:
		return 0, Command{}
	}
	return failure, Command{}
}

// doesNothing knows the forms in which a useful program is only a placeholder.
func doesNothing(cmd Command) bool {
	if len(cmd.Args) != 1 {
		return false
	}
	arg := cmd.Args[0]
	return cmd.Name == "sleep" && strings.Trim(arg, "0.s") == "" || cmd.Name == "cat" && arg == "/dev/null"
}

func (a *analysis) changeDir(cmd Command) {
	target := "~"
	if cmd.Name == "popd" || strings.EqualFold(cmd.Name, "Pop-Location") {
		target = "-"
	}
	for _, arg := range cmd.Args {
		if !isFlag(arg) && (arg != "/d" || len(cmd.Args) == 1) {
			target = arg
		}
	}
	switch target {
	case ".":
	case "-":
		a.dir = ""
	default:
		a.dir = inDir(a.dir, target)
		if len(a.dir) > maxDir {
			a.dir, a.tooLarge = "", true
		}
	}
}

func (a *analysis) setOptions(args []string) {
	for i, arg := range args {
		switch on := i > 0 && isFlag(args[i-1]); {
		case arg == "pipefail":
			a.pipefail = on
		case arg == "errexit":
			a.errexit = on
		case hasShortFlag(arg, 'e'), arg == "+e":
			a.errexit = arg[0] == '-'
		}
	}
}
