package shell

import (
	"strings"

	"github.com/waymark/waymark/internal/ascii"
)

// class is what the table says about a program with its arguments.
type class struct {
	traits traits
	// wrapped is the index of the argument where a wrapped command starts. It
	// means something only with the trait wraps.
	wrapped int
	// operands is the index of the first argument after any subcommand, and
	// flags is the section that describes the flags there.
	operands int
	flags    section
}

// classify follows args through the table: a subcommand replaces the traits of
// its program, and a flag overrides both.
func classify(name string, args []string) class {
	e := program(name)
	c := class{traits: e.traits, flags: e.next}
	if c.traits&(prints|movesDir) != 0 {
		return c
	}
	var flagged traits
	settled, skipped, dashes := c.flags == nil, false, false
	for i := 0; i < len(args); i++ {
		arg := args[i]
		switch {
		case arg == "--":
			if c.traits&wraps != 0 && (c.traits&skipsOperand == 0 || skipped) && i+1 < len(args) {
				c.wrapped = i + 1
				return c
			}
			dashes = true
		case isFlag(arg):
			f, value := c.flag(arg)
			if f&wraps != 0 && !settled && i+1 < len(args) {
				return class{traits: f, wrapped: i + 1}
			}
			if f&takesValue != 0 && !value {
				i++
			}
			flagged |= f &^ (takesValue | wraps)
			if !dashes && (arg == "--help" || arg == "--version") || f&exits != 0 {
				return class{traits: inspects}
			}
		case c.traits&wraps != 0 && flagged&effects == 0:
			if c.traits&skipsOperand != 0 && !skipped {
				skipped = true
			} else if c.traits&needsDashes == 0 && !isAssignment(arg) {
				if _, sub := c.flags.find(arg); !sub {
					c.wrapped = i
					return c
				}
				settled = c.subcommand(arg, i)
			}
		case c.traits&builds != 0 && arg != "" && ascii.IsDigit(arg[0]): // make -j 4
		case !settled && arg != "" && arg[0] != '+' && !isAssignment(arg):
			settled = c.subcommand(arg, i)
			if c.traits&namesScript != 0 {
				c.traits = script(arg, args[i+1:], c.traits)
				if c.traits&wraps != 0 {
					return class{traits: wraps, wrapped: i}
				}
			}
		}
	}
	c.traits = override(c.traits&^wraps, flagged)
	if c.traits&requests != 0 {
		c.traits = c.traits&^effects | requestEffect(args, c.traits&effects)
	}
	return c
}

// subcommand applies the operand at index i, and reports whether it is the last
// that matters.
func (c *class) subcommand(arg string, i int) bool {
	e, ok := c.flags.find(arg)
	if ok {
		c.operands = i + 1
	} else {
		e, ok = c.flags.find("*")
	}
	if !ok {
		return true
	}
	c.traits = e.traits
	if e.next != nil {
		c.flags = e.next
	}
	return e.next == nil
}

// flag returns the traits of a flag, and whether its value is attached.
func (c *class) flag(arg string) (traits, bool) {
	name, value, attached := strings.Cut(arg, "=")
	if value == "false" {
		return 0, true
	}
	if e, ok := c.flags.find(name); ok {
		return e.traits, attached
	}
	if e, ok := c.flags.find("-i*"); ok && editsInPlace(arg) {
		return e.traits, attached
	}
	switch name {
	case "--watch", "--watchAll", "--wait", "--follow":
		if c.traits&asks == 0 && (name != "--follow" || c.traits&inspects == 0) {
			return waits, attached
		}
	case "--dry-run":
		if c.traits&changes != 0 {
			return inspects, attached
		}
	case "--fix", "--write", "--apply", "--autocorrect", "--auto-correct",
		"--update-snapshots", "--updateSnapshot", "--snapshot-update", "-update":
		if c.traits&checks != 0 {
			return changes, attached
		}
	}
	return 0, attached
}

// override applies the traits of flags to those of their command.
func override(t, flagged traits) traits {
	if flagged&(effects|checks) != 0 {
		t &^= effects
	}
	if flagged&checks != 0 {
		t &^= checks
	}
	t |= flagged
	if t&checks != 0 && t&effects == 0 {
		t |= inspects
	}
	return t
}

// requestEffect returns the effect of an HTTP client whose flags alone suggest
// the effect implied. A stated method has the last word.
func requestEffect(args []string, implied traits) traits {
	graphQL := false
	for i, arg := range args {
		method := ""
		switch {
		case precedesMethod(arg):
			if i+1 < len(args) {
				method = args[i+1]
			}
		case strings.HasPrefix(arg, "-X"):
			method = arg[2:]
		case strings.HasPrefix(arg, "--request="), strings.HasPrefix(arg, "--method="):
			_, method, _ = strings.Cut(arg, "=")
		case arg == "graphql":
			graphQL = true
		case graphQL && strings.HasPrefix(strings.TrimLeft(arg, `"'`), "query="):
			if strings.Contains(arg, "mutation") {
				return changes
			} else if strings.Contains(arg, "{") {
				return inspects
			}
			return unknown
		}
		if strings.EqualFold(method, "GET") || strings.EqualFold(method, "HEAD") {
			return inspects
		} else if method != "" {
			return changes
		}
	}
	return implied
}

// script returns the traits of what a runner such as npm or make is asked to
// run: a task, a file or another program. Tasks are the further arguments.
func script(name string, rest []string, runner traits) traits {
	if strings.ContainsAny(name, `/\.`) || runner&indirect != 0 {
		return scriptFile(baseName(name))
	}
	t := task(name)
	if runner&builds == 0 {
		e := programs()[name]
		takesSubcommand := e.next != nil && len(rest) > 0 && name != "install"
		if t&checks == 0 && (e.traits&checks != 0 || takesSubcommand) {
			return wraps
		}
		return t
	}
	// A build tool takes several targets, as in make clean test.
	for i, more := range rest {
		isFlagValue := i > 0 && (rest[i-1] == "-x" || rest[i-1] == "-C")
		isName := more != "" && !isFlag(more) && !strings.ContainsAny(more, "=./")
		if isName && !isFlagValue {
			t |= task(more)
		}
	}
	return t
}

// scriptFile returns the traits that the name of a script such as run_tests.sh
// promises.
func scriptFile(name string) traits {
	stem, extension, _ := strings.Cut(name, ".")
	if strings.HasPrefix(extension, "test.") || strings.HasPrefix(extension, "spec.") {
		return tests
	}
	switch extension {
	case "":
		// A program such as app-test may be anything.
		if first, _, _ := strings.Cut(stem, "-"); task(first) != 0 || first == "run" {
			return task(stem)
		}
	case "sh", "bash", "ps1", "bat", "cmd", "py", "js", "mjs", "cjs", "ts", "rb":
		return task(stem)
	}
	return 0
}

// task returns the traits that a name such as test:unit, lint-fix or
// testDebugUnitTest promises. Its first known word decides, and later ones
// can only say that it fixes, watches or merely checks.
func task(name string) traits {
	words := sections()["task-words"]
	var t traits
	for start, i := 0, 1; i <= len(name); i++ {
		if i < len(name) && continuesWord(name[i-1], name[i]) {
			continue
		}
		e, _ := words.find(strings.ToLower(strings.TrimRight(name[start:i], "0123456789")))
		start = i
		switch word := e.traits; {
		case t&(effects|checks) == 0:
			t |= word
		case t&skipsScript != 0 && word&lints != 0:
			t = lints // format:check
		case t&safe != 0 && word&checks != 0:
			t = word // check-types
		case t&checks != 0 && word&writesAll != 0:
			t |= changes
		default:
			t |= word & waits
		}
	}
	return t & (effects | checks | waits)
}

func continuesWord(before, c byte) bool {
	isInWord := ascii.IsLetter(before) || ascii.IsDigit(before)
	startsHump := ascii.IsUpper(c) && !ascii.IsUpper(before)
	return isInWord && (ascii.IsDigit(c) || ascii.IsLetter(c) && !startsHump)
}

func (t traits) checkKind() CheckKind {
	switch {
	case t&tests != 0:
		return Test
	case t&typechecks != 0:
		return Typecheck
	case t&lints != 0:
		return Lint
	}
	return Build
}

// editsInPlace reports whether arg holds the flag -i, and not as a part of the value of a
// capital flag such as -Ilib.
func editsInPlace(arg string) bool {
	return hasShortFlag(arg, 'i') && (!ascii.IsUpper(arg[1]) || arg[1] == 'E')
}

// precedesMethod reports whether the argument after arg is an HTTP method.
func precedesMethod(arg string) bool {
	switch arg {
	case "-X", "--request", "--method", "-Method":
		return true
	}
	const longestCluster = len("-sSLX")
	return len(arg) <= longestCluster && hasShortFlag(arg, 'X') && strings.HasSuffix(arg, "X")
}
