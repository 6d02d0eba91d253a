package hook

import (
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/waymark/waymark/guard"
	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/rawjson"
)

// Marker is the flag by which an installed command is known as Waymark's.
const Marker = "--waymark="

// A command is that of a hook of Waymark's, taken apart so that one part can change and
// the others stay as the user wrote them.
type command struct {
	syntax        syntax
	before, after string   // such as a variable, and a redirection
	program       string   // still quoted, as are the flags
	isSubcommand  bool     // "guard" follows the program
	flags         []string // what follows "hook"
}

// isOurs reports whether a hook in a host's settings runs Waymark.
func isOurs(hook rawjson.Value) bool {
	line := hook.Get("command").Text()
	for argument := range hook.Get("args").Items() {
		line += " " + argument.Text()
	}
	return strings.Contains(line, " hook "+Marker)
}

// parseCommand fails on a command that has been wrapped in another, as in sh -c "...", or that
// has a part in brackets, as in $(which waymark). To change a word there may unbalance it.
func parseCommand(hook rawjson.Value, shell syntax) (c command, ok bool) {
	line := hook.Get("command").Text()
	if hook.Get("args").Exists() {
		words := []string{line}
		for argument := range hook.Get("args").Items() {
			words = append(words, argument.Text())
		}
		c.syntax = direct
		first, ok := c.take(words)
		return c, ok && first == 0
	}
	spans := simpleCommand(line)
	words := make([]string, len(spans))
	for i, span := range spans {
		words[i] = line[span[0]:span[1]]
	}
	c.syntax = shell
	first, ok := c.take(words)
	if !ok || strings.ContainsAny(outsideQuotes(strings.Join(words[first:], " ")), "()`") {
		return command{}, false
	}
	c.before, c.after = line[:spans[first][0]], line[spans[len(spans)-1][1]:]
	return c, true
}

// isAlone reports whether the command runs nothing of the user's beside Waymark.
func (c *command) isAlone() bool {
	// What is left out runs no program: PowerShell's call, a redirection, an exit code, a comment.
	inert := regexp.MustCompile(`^& |[<>]&|&>|(\|\||;)\s*(true|:|exit( \d+)?)\s*$|\s#.*`)
	around := inert.ReplaceAllString(outsideQuotes(c.before+c.after), "")
	return !strings.ContainsAny(around, ";|&\n(`")
}

// simpleCommand returns where the words of a line are, up to the first operator,
// redirection or comment after the marker.
func simpleCommand(line string) [][]int {
	spans, marker := wordPattern().FindAllStringIndex(line, -1), strings.Index(line, Marker)
	for i := 1; i < len(spans); i++ {
		start, end := spans[i][0], spans[i][1]
		followsOperator := strings.Trim(line[spans[i-1][1]:start], " \t") != ""
		if start > marker && (followsOperator || line[start] == '#' || strings.HasPrefix(line[end:], ">")) {
			return spans[:i]
		}
	}
	return spans
}

// take finds the program and the flags among words, and returns the program's index.
func (c *command) take(words []string) (first int, ok bool) {
	marker := slices.IndexFunc(words, func(word string) bool { return strings.HasPrefix(word, Marker) })
	if marker < 2 || words[marker-1] != "hook" {
		return 0, false
	}
	first = marker - 2
	if words[first] == "guard" && first > 0 && mayBeWaymark(words[first-1], c.syntax) {
		c.isSubcommand = true
		first--
	}
	c.program, c.flags = words[first], slices.Clone(words[marker:])
	return first, true
}

// mayBeWaymark tells the program in "waymark guard hook" from the first word of
// "nice guard hook". A program of another name is quoted, as install writes it.
func mayBeWaymark(word string, s syntax) bool {
	name := word[strings.LastIndexAny(word, `/\`)+1:]
	isProgram := strings.Contains(name, "waymark") || strings.HasSuffix(name, ".exe") || word[0] == '\''
	return s == direct || isProgram
}

// flag returns the value of a flag, still quoted, and the range of the words that give it.
func (c *command) flag(name string) (value string, from, to int) {
	for i, word := range c.flags {
		if value, ok := strings.CutPrefix(word, name+"="); ok {
			return value, i, i + 1
		}
		if word == name && i+1 < len(c.flags) {
			return c.flags[i+1], i, i + 2
		}
	}
	return "", len(c.flags), len(c.flags)
}

// setFlag changes nothing if value is empty.
func (c *command) setFlag(name, value string) {
	old, from, to := c.flag(name)
	if value != "" && old != c.syntax.quote(value) {
		c.flags = slices.Replace(slices.Clone(c.flags), from, to, name, c.syntax.quote(value))
	}
}

func (c *command) setProgram(path string) {
	c.program = c.syntax.quote(path)
	if c.syntax == posix && c.program == path {
		c.program = "'" + path + "'"
	}
}

// withoutShell returns the same command as a program and its arguments.
func (c *command) withoutShell(getenv func(string) string) command {
	plain := command{syntax: direct, program: c.syntax.unquote(c.program, getenv), isSubcommand: c.isSubcommand}
	for _, word := range c.flags {
		plain.flags = append(plain.flags, c.syntax.unquote(word, getenv))
	}
	return plain
}

// handler returns the command as the settings hold it.
func (c *command) handler() Handler {
	arguments := slices.Concat([]string{"hook"}, c.flags)
	if c.isSubcommand {
		arguments = slices.Insert(arguments, 0, "guard")
	}
	if c.syntax == direct {
		return Handler{Command: c.program, Args: arguments}
	}
	before := c.before
	// To PowerShell a quoted path is only a text, until & calls it.
	if c.syntax == powerShell && strings.ContainsAny(c.program[:1], `'"`) && !strings.HasSuffix(before, "& ") {
		before += "& "
	}
	return Handler{Command: before + c.program + " " + strings.Join(arguments, " ") + c.after}
}

// quotedFor returns the flags for a command in another syntax.
func (c *command) quotedFor(shell syntax) []string {
	flags := slices.Clone(c.flags)
	if c.syntax == direct {
		for i := range flags {
			flags[i] = shell.quote(flags[i])
		}
	}
	return flags
}

func (c *command) mode() guard.Mode {
	mode, _, _ := c.flag("--mode")
	return guard.Mode(strings.Trim(mode, `'"`))
}

// Runs returns the program of an entry, and the mode and config that it gives. All are
// empty if its command is wrapped in another, and so is a path that only a shell could tell.
func (e Entry) Runs(env cli.Env) (program string, mode guard.Mode, config string) {
	c, ok := parseCommand(e.Hook, shellOf(runtime.GOOS))
	if !ok {
		return "", "", ""
	}
	config, _, _ = c.flag("--config")
	return c.syntax.knownPath(c.program, env), c.mode(), c.syntax.knownPath(config, env)
}
