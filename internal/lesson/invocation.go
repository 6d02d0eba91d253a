package lesson

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/anyof"
	"github.com/waymark/waymark/internal/ascii"
	"github.com/waymark/waymark/internal/redact"
	"github.com/waymark/waymark/internal/shell"
)

const (
	maxCommands  = 60
	maxWords     = 40
	maxWordBytes = 120
	maxLineBytes = 16 << 10
)

// An invocation is one program with its arguments, or one call of another tool. It
// leaves out free text such as a commit message.
type invocation struct {
	words   []string // variables and wrappers, then the program, then its arguments
	program int      // its place among the words
	verb    string   // the goal of a try: the program with its subcommands, as in "bun run lint"
	launch  string   // the program as typed, with its runner and its path
	dir     string

	unconfined bool // the call asked to run outside the sandbox
}

func toolInvocation(name string) invocation { return invocation{words: []string{name}, verb: name} }

// invocations returns those of the present attempt, which is parsed once.
func (c *Collector) invocations(a *waymark.Attempt) []invocation {
	if c.calls == nil {
		c.calls = invocationsOf(a, c.startOf(a), c.project)
	}
	return c.calls
}

func invocationsOf(a *waymark.Attempt, from start, project redact.Project) []invocation {
	calls := invocationsIn(redact.Head(a.Call.Action.Command, maxLineBytes), from, project)
	unconfined := leavesSandbox(a.Call.Args)
	for i := range calls {
		calls[i].unconfined = unconfined
	}
	return calls
}

func leavesSandbox(args string) bool {
	return anyof.In(args, "require_escalated", "with_escalated_permissions", "dangerouslyDisableSandbox")
}

// invocationsIn returns the masked invocations of a command line. Each has the variables
// that the line exports.
func invocationsIn(line string, from start, project redact.Project) (list []invocation) {
	exported := powerShellVariables(line)
	commands := shell.Parse(line).Commands
	for _, command := range commands[:min(len(commands), maxCommands)] {
		switch command.Name {
		case "cd", "echo":
		case "export":
			exported = append(exported, command.Args...)
		default:
			command.Name = shell.ProgramName(command.Name)
			command.Env = slices.Concat(exported[:min(len(exported), maxWords)], command.Env)
			command = withFolder(asScript(command))
			v := invocationOf(command, project)
			v.dir = project.Text(from.folderOf(command, project.Root))
			list = append(list, v)
		}
	}
	return list
}

var powerShellAssignment = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\$env:(\w+) *= *('[^']*'|"[^"]*")`)
})

// powerShellVariables returns what a line sets with $env:, as NAME=value.
func powerShellVariables(line string) (variables []string) {
	for _, m := range powerShellAssignment().FindAllStringSubmatch(line, maxWords) {
		variables = append(variables, m[1]+"="+strings.Trim(m[2], `'"`))
	}
	return variables
}

func invocationOf(command shell.Command, project redact.Project) invocation {
	words := slices.DeleteFunc(slices.Concat(command.Env, command.Wrappers), isPlumbing)
	program := len(words)
	words = append(words, command.Name)
	for _, arg := range command.Args[:min(len(command.Args), maxWords)] {
		isMessage := command.Name == "git" && words[len(words)-1] == "-m"
		if isMessage || arg == "" || strings.ContainsAny(arg, " \t\n") || len(arg) > maxWordBytes {
			arg = "…"
		}
		words = append(words, arg)
	}
	// A cure may quote a value without the flag that shows it to be a secret, so the
	// words are masked together.
	masked := strings.Split(project.Excerpt(strings.Join(words, " "), maxWordBytes*maxWords), " ")
	if len(masked) != len(words) {
		return toolInvocation(project.Excerpt(command.Name, maxWordBytes))
	}
	alone := shell.Command{Name: masked[program], Args: masked[program+1:]}
	launch := project.Text(launchOf(command))
	return invocation{words: masked, program: program, verb: alone.Goal(), launch: launch}
}

// isPlumbing reports whether a wrapper makes no difference to how a command ends.
func isPlumbing(wrapper string) bool {
	return isShell(wrapper) || slices.Contains([]string{"env", "time", "timeout"}, wrapper)
}

// isShell also knows what zsh calls itself when it is given a command line.
func isShell(name string) bool { return slices.Contains([]string{"bash", "sh", "zsh", "(eval)"}, name) }

func (v invocation) name() string { return v.words[v.program] }

func (v invocation) args() []string { return v.words[v.program+1:] }

// endpoint returns the first argument that is a path, without its numbers.
func (v invocation) endpoint() string {
	for _, word := range v.words[v.program+1:] {
		if strings.Contains(word, "/") {
			return shape(word)
		}
	}
	return ""
}

// shape returns a word with <n> for each number in a path.
func shape(word string) string {
	parts := strings.Split(word, "/")
	for i, part := range parts {
		if ascii.IsNumber(part) {
			parts[i] = "<n>"
		}
	}
	return strings.Join(parts, "/")
}

func (v invocation) String() string {
	words := make([]string, len(v.words))
	for i, word := range v.words {
		words[i] = shape(word)
	}
	return redact.Clip(strings.Join(words, " "), 160)
}

// asScript treats "bash x.sh" as the script x.sh with a runner.
func asScript(command shell.Command) shell.Command {
	if isShell(command.Name) && len(command.Args) > 0 && !strings.HasPrefix(command.Args[0], "-") {
		command.Wrappers = append(slices.Clip(command.Wrappers), command.Name)
		command.Launch = append(command.Launch, command.Args[0])
		command.Name, command.Args = shell.ProgramName(command.Args[0]), command.Args[1:]
	}
	return command
}

// launchOf returns the words from a command's runner to its program.
func launchOf(command shell.Command) string {
	start := slices.IndexFunc(command.Launch, func(word string) bool {
		name := shell.ProgramName(word)
		return slices.Contains(command.Wrappers, name) && (!isPlumbing(name) || isShell(name))
	})
	if start < 0 {
		start = len(command.Launch) - 1
	}
	return redact.Clip(strings.Join(command.Launch[start:], " "), maxWordBytes)
}

// typed returns the invocation as one would type it, with its variables and its runner.
func (v invocation) typed() string {
	return invocation{words: slices.Concat(v.variables(), []string{cmp.Or(v.launch, v.name())}, v.args())}.String()
}

func (v invocation) variables() []string {
	isWrapper := func(word string) bool { return !strings.Contains(word, "=") }
	return slices.DeleteFunc(slices.Clone(v.words[:v.program]), isWrapper)
}

// launcher returns the runner and the folder by which the program was started.
func (v invocation) launcher() string { return strings.TrimSuffix(v.launch, v.name()) }
