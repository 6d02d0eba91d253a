package shell

import (
	"slices"
	"strings"
)

const (
	maxShells    = 8  // scripts inside bash -c inside bash -c
	maxWrappers  = 16 // wrappers around one command
	maxInherited = 32 // assignments that each command of a script repeats
)

// unwrap peels the wrappers off a simple command and classifies what is left.
func (a *analysis) unwrap(n *node) (Command, class) {
	cmd := Command{Env: n.env, Wrappers: slices.Clip(a.wrappers), Dir: a.dir, Substituted: a.substituted, Piped: a.piped}
	if len(a.env) > 0 {
		cmd.Env = slices.Concat(a.env, n.env)
	}
	var inherited traits
	for words := n.words; ; {
		cmd.Name, cmd.Args = baseName(words[0]), words[1:]
		c := classify(cmd.Name, cmd.Args)
		if cmd.Name == "test" && words[0] != "test" && !strings.HasSuffix(words[0], "/usr/bin/test") {
			c = class{traits: tests} // script/test is not the shell's test
		}
		if cmd.Name == "timeout" && len(cmd.Args) > 0 && strings.EqualFold(cmd.Args[0], "/t") {
			c = class{traits: inspects | waits}
		}
		if c.traits&wraps == 0 || len(cmd.Wrappers) >= maxWrappers {
			c.traits |= inherited
			cmd.Launch = slices.Clip(n.words[:len(n.words)-len(cmd.Args)])
			if len(cmd.Args) == 0 {
				cmd.Args = nil
			}
			return cmd, c
		}
		for _, arg := range cmd.Args[:c.wrapped] {
			if isAssignment(arg) {
				cmd.Env = append(cmd.Env, arg)
			}
		}
		inherited |= c.traits & (waits | detaches | indirect)
		cmd.Wrappers, words = append(cmd.Wrappers, cmd.Name), cmd.Args[c.wrapped:]
	}
}

// nested walks the script that the shell cmd is given, if it is given one.
func (a *analysis) nested(cmd Command, t traits, stdin string) (status, bool) {
	script, ok := posixScript(cmd.Args)
	d := posix
	if t&runsWindows != 0 {
		script, ok = windowsScript(cmd.Args)
		d = windows
	}
	if !ok && stdin != "" && !slices.ContainsFunc(cmd.Args, func(arg string) bool { return !isFlag(arg) }) {
		script, ok = stdin, true
	}
	if !ok || a.shells >= maxShells {
		return 0, false
	}
	nodes, ok := a.parser.split(script, d)
	if !ok {
		return 0, false
	}
	outer := a.scope
	a.scope = scope{
		dir:      a.dir,
		wrappers: append(cmd.Wrappers, cmd.Name),
		env:      cmd.Env[:min(len(cmd.Env), maxInherited)],
		shells:   a.shells + 1,
		indirect: a.indirect || t&indirect != 0,
	}
	if d == posix {
		a.setOptions(cmd.Args)
	}
	s := a.list(nodes)
	a.scope = outer
	return s, true
}

// posixScript returns the argument that follows -c.
func posixScript(args []string) (string, bool) {
	given := false
	for i, arg := range args {
		switch {
		case isFlag(arg):
			given = given || hasShortFlag(arg, 'c')
		case i > 0 && hasShortFlag(args[i-1], 'o'):
		default:
			// The source of "make $target" keeps its quotes.
			if len(arg) > 1 && arg[0] == '"' && strings.IndexByte(arg[1:], '"') == len(arg)-2 {
				arg = arg[1 : len(arg)-1]
			}
			return arg, given
		}
	}
	return "", false
}

// windowsScript returns everything that follows -Command or /c.
func windowsScript(args []string) (string, bool) {
	for i, arg := range args {
		switch strings.ToLower(arg) {
		case "-command", "-c", "/c", "//c":
			return strings.Join(args[i+1:], " "), true
		}
	}
	if len(args) > 0 && args[0] != "" && isCmdlet(args[0]) {
		return strings.Join(args, " "), true
	}
	return "", false
}
