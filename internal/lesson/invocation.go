package lesson

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/rawjson"
	"github.com/waymark/waymark/internal/redact"
	"github.com/waymark/waymark/internal/shell"
)

const (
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
	options []string // the call's own settings, as name=value
	dir     string
}

func toolInvocation(name string) invocation { return invocation{words: []string{name}, verb: name} }

// invocations returns those of the present attempt, which is parsed once.
func (c *Collector) invocations(a *waymark.Attempt) []invocation {
	if c.calls != nil {
		return c.calls
	}
	if a.Call.Action.Kind != waymark.Shell {
		return []invocation{toolInvocation(c.project.Excerpt(a.Call.Tool, maxWordBytes))}
	}
	c.calls = invocationsIn(redact.Head(a.Call.Action.Command, maxLineBytes), c.startOf(a), c.project)
	options := settingsOf(a)
	for i := range c.calls {
		c.calls[i].options = options
	}
	return c.calls
}

// invocationsIn returns the masked invocations of a command line.
func invocationsIn(line string, from start, project redact.Project) (list []invocation) {
	typed := strings.Fields(line)
	for _, command := range shell.Parse(line).Commands {
		if len(list) == maxWords || command.Name == "cd" || command.Name == "echo" {
			continue
		}
		v := invocationOf(asScript(command), typed, project)
		v.dir = project.Text(from.folderOf(command, project.Root))
		list = append(list, v)
	}
	return list
}

func invocationOf(command shell.Command, typed []string, project redact.Project) invocation {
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
	alone := shell.Line{Commands: []shell.Command{{Name: masked[program], Args: masked[program+1:]}}}
	return invocation{words: masked, program: program, verb: alone.Goal(), launch: project.Text(launchOf(command, typed))}
}

// isPlumbing reports whether a wrapper makes no difference to how a command ends.
func isPlumbing(wrapper string) bool {
	return isShell(wrapper) || wrapper == "env" || wrapper == "time" || wrapper == "timeout"
}

// isShell also knows what zsh calls itself when it is given a command line.
func isShell(name string) bool { return slices.Contains([]string{"bash", "sh", "zsh", "(eval)"}, name) }

// settingsOf returns the arguments of a call that choose among a few words or are
// true, which is how a host's tool is asked to run a command differently.
func settingsOf(a *waymark.Attempt) (settings []string) {
	args, _ := new(rawjson.Parser).Parse([]byte(redact.Head(a.Call.Args, 32<<10)))
	for key, value := range args.Fields() {
		word := string(value.Word())
		if value.True() && !key.Is("tty") && !key.Is("login") {
			word = "true"
		}
		if word != "" && word != a.Call.Action.Command && len(word) < 30 && strings.Trim(word, "abcdefghijklmnopqrstuvwxyz_") == "" && len(settings) < 4 && !key.Is("description") {
			settings = append(settings, redact.Clip(redact.Line(key.Text()), 40)+"="+word)
		}
	}
	slices.Sort(settings)
	return settings
}

// culprit returns the invocation that an error line is most likely about.
func culprit(list []invocation, line string, a *waymark.Attempt) (best invocation) {
	most := math.MinInt
	for _, v := range list {
		if score := v.suspicion(line, a); score > most {
			best, most = v, score
		}
	}
	if best.words == nil {
		return toolInvocation(cmp.Or(redact.Line(a.Call.Tool), "?"))
	}
	return best
}

// The weights of the signs that an invocation is the one that failed.
const (
	isSpeaker = 64 // the line names it as the one that speaks, or that is missing
	isQuoted  = 12 // the line is about one of its arguments
	isChecker = 5
	isNamed   = 4 // for each of its words in the line
	isGoal    = 2 // the command was run for it
)

func (v invocation) suspicion(line string, a *waymark.Attempt) (score int) {
	_, subject, _ := strings.Cut(line, ": ") // as in "Blocked: sleep 60"
	for i, word := range v.words {
		speaks := strings.HasPrefix(line, word+": ") || strings.Contains(line, "/"+word+": ")
		isLast := strings.HasSuffix(line, ": "+word)
		isMissing := isLast || strings.Contains(line, word+": command") || strings.Contains(line, "“"+word+"”")
		switch {
		case i <= v.program && (speaks || isMissing || strings.HasPrefix(subject, word+" ")):
			score += isSpeaker
		case i > v.program && (isLast || namesFlag(line, word) || strings.Contains(line, "'"+word+"'")):
			score += isQuoted
		case len(word) > 2 && strings.Contains(line, word):
			score += isNamed
		}
	}
	checks := slices.ContainsFunc(a.Checks, func(c waymark.Check) bool { return strings.Contains(c.Command, v.verb) })
	if checks || v.verb == gitStepOf(line) {
		score += isChecker
	}
	if strings.HasPrefix(a.Result.Text, v.name()+" : ") {
		score += isSpeaker // PowerShell names the command that failed
	}
	if isPythonProgram(v.name()) && strings.Contains(a.Result.Text, `  File "`) {
		score += isQuoted // the traceback is its own
	}
	if a.Goal == v.name() || strings.HasPrefix(a.Goal, v.verb) {
		score += isGoal
	}
	if isSetupCommand(v.name()) {
		score-- // it comes first in a chain, and is seldom what failed
	}
	return score
}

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
		if part != "" && strings.Trim(part, "0123456789") == "" {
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

var isSetupCommand = oneOf(`source|\.|export|set|cat|mkdir|printf|pwd`)

// asScript treats "bash x.sh" as the script x.sh with a runner.
func asScript(command shell.Command) shell.Command {
	if isShell(command.Name) && len(command.Args) > 0 && !strings.HasPrefix(command.Args[0], "-") {
		command.Wrappers = append(slices.Clip(command.Wrappers), command.Name)
		command.Name, command.Args = path.Base(command.Args[0]), command.Args[1:]
	}
	return command
}

// launchOf returns the words of a line from a command's runner to its program, or "".
func launchOf(command shell.Command, words []string) string {
	const longestLaunch = 6
	start := slices.IndexFunc(words, func(word string) bool {
		name := path.Base(word)
		isRunner := !isPlumbing(name) || isShell(name)
		return name == command.Name || isRunner && slices.Contains(command.Wrappers, name)
	})
	for end := start; start >= 0 && end < min(len(words), start+longestLaunch); end++ {
		namesTool := end > start && end+1 < len(words) && words[end+1] == "--" && words[start] == "mise"
		if path.Base(words[end]) == command.Name && !namesTool {
			return strings.Join(words[start:end+1], " ")
		}
	}
	return ""
}

// launcher returns the runner and the folder by which the program was started.
func (v invocation) launcher() string { return strings.TrimSuffix(v.launch, v.name()) }

// starter returns the first word of the launch: python, in "python -m unittest".
func (v invocation) starter() string {
	first, _, _ := strings.Cut(v.launch, " ")
	return first
}

// gitStepOf returns the step of "git add && git commit" that an error is from.
func gitStepOf(line string) string {
	if strings.Contains(line, "paths are ignored") || strings.Contains(line, "pathspec") {
		return "git add"
	}
	return "git commit"
}
