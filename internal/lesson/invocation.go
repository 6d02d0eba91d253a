package lesson

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/attempt"
	"github.com/waymark/waymark/internal/rawjson"
	"github.com/waymark/waymark/internal/redact"
	"github.com/waymark/waymark/internal/shell"
)

const maxWords = 40

// An invocation is one program with its arguments, or one call of another tool. It
// leaves out free text such as a commit message.
type invocation struct {
	words   []string // variables and wrappers, then the program, then its arguments
	program int      // its place among the words
	inner   []string // the name: "value" pairs inside a query
	options []string // the call's own settings, as name=value
	dir     string
	launch  string // the program as typed, with its runner and its path
}

func (c *Collector) invocations(a *waymark.Attempt) (list []invocation) {
	options, project := settingsOf(a), c.project
	if a.Call.Action.Kind != waymark.Shell {
		return []invocation{{words: []string{project.Excerpt(a.Call.Tool, 60)}, options: options}}
	}
	line := redact.Head(a.Call.Action.Command, 16<<10)
	for _, command := range shell.Parse(line).Commands {
		if len(list) == maxWords || command.Name == "cd" || command.Name == "echo" {
			continue
		}
		command = asScript(command)
		v := invocation{words: slices.Concat(command.Env, command.Wrappers), options: options}
		v.launch = project.Text(launchOf(command, line))
		v.words = slices.DeleteFunc(v.words, func(word string) bool {
			return slices.Contains([]string{"env", "bash", "sh", "zsh", "time", "timeout"}, word)
		})
		v.program = len(v.words)
		v.words = append(v.words, command.Name)
		v.dir = project.Text(c.folder)
		if a.Call.Action.Dir != "" || command.Dir != "" {
			v.dir = project.Text(inProject(project.Root, attempt.Resolve(a.Call.Action.Dir, command.Dir)))
		}
		for i, arg := range command.Args[:min(len(command.Args), maxWords)] {
			if arg == "" || strings.ContainsAny(arg, " \t\n") || len(arg) > 120 || i > 0 && command.Args[i-1] == "-m" && command.Name == "git" {
				v.inner, arg = append(v.inner, pairs(arg, project)...), "…"
			}
			v.words = append(v.words, arg)
		}
		// A cure may quote a value without the flag that shows it to be a secret, so the
		// words are masked together.
		if masked := strings.Split(project.Excerpt(strings.Join(v.words, " "), 120*maxWords), " "); len(masked) == len(v.words) {
			v.words = masked
		} else {
			v.words = append(v.words[:0:0], project.Excerpt(command.Name, 120))
			v.program = 0
		}
		list = append(list, v)
	}
	return list
}

// pairs returns each name: "value" in a text.
func pairs(text string, project redact.Project) (found []string) {
	for len(found) < 4 {
		before, rest, ok := strings.Cut(text, `: "`)
		value, after, closed := strings.Cut(rest, `"`)
		if !ok || !closed {
			break
		}
		if text = after; len(value) < 40 && !strings.ContainsAny(value, " \n") {
			found = append(found, project.Text(before[strings.LastIndexAny(before, " \n({,")+1:]+`: "`+value+`"`))
		}
	}
	return found
}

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
		best.words = []string{cmp.Or(redact.Line(a.Call.Tool), "?")}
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
	checks := slices.ContainsFunc(a.Checks, func(c waymark.Check) bool { return strings.Contains(c.Command, v.verb()) })
	if checks || v.verb() == gitStepOf(line) {
		score += isChecker
	}
	if strings.HasPrefix(a.Result.Text, v.name()+" : ") {
		score += isSpeaker // PowerShell names the command that failed
	}
	if a.Goal == v.name() || strings.HasPrefix(a.Goal, v.verb()) {
		score += isGoal
	}
	if isSetupCommand(v.name()) {
		score-- // it comes first in a chain, and is seldom what failed
	}
	return score
}

func (v invocation) name() string { return v.words[v.program] }

// verb returns the program with its subcommands, as in "bun run lint".
func (v invocation) verb() string {
	end := v.program + 1
	for limit := min(end+2, len(v.words)); end < limit && isSubcommand(v.words[end]); end++ {
		if !slices.Contains([]string{"run", "exec", "api", "pr", "issue", "mod", "compose"}, v.words[end]) {
			limit = end + 1
		}
	}
	return strings.Join(v.words[v.program:end], " ")
}

func isSubcommand(word string) bool {
	return word != "" && isLetter(word[0]) && strings.Trim(word, "abcdefghijklmnopqrstuvwxyz:-") == "" && !strings.ContainsAny(word, "./ ")
}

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
	isShell := slices.Contains([]string{"bash", "sh", "zsh"}, command.Name)
	if isShell && len(command.Args) > 0 && !strings.HasPrefix(command.Args[0], "-") {
		command.Wrappers = append(slices.Clip(command.Wrappers), command.Name)
		command.Name, command.Args = path.Base(command.Args[0]), command.Args[1:]
	}
	return command
}

// launchOf returns the words of a line from a command's runner to its program, or "".
func launchOf(command shell.Command, line string) string {
	const longestLaunch = 6
	words := strings.Fields(line)
	start := slices.IndexFunc(words, func(word string) bool {
		name := path.Base(word)
		isPlumbing := name == "env" || name == "time" || name == "timeout"
		return name == command.Name || !isPlumbing && slices.Contains(command.Wrappers, name)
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
