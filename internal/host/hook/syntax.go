package hook

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/waymark/waymark/internal/host/cli"
)

// A syntax is the way in which a host reads the command of a hook.
type syntax int

const (
	posix      syntax = iota
	powerShell        // or any shell of Windows, as long as nothing is quoted
	direct            // a program and a list of arguments, with no shell
)

func shellOf(system string) syntax {
	if system == "windows" {
		return powerShell
	}
	return posix
}

// needsQuotes reports whether some shell would not take text as one plain word.
func needsQuotes(text string) bool {
	return strings.ContainsAny(text, " \t\n\"'`$&|;<>(){}[]*?!#%^@,\\‘’“”")
}

func (s syntax) quote(text string) string {
	switch {
	case s == direct || !needsQuotes(text):
		return text
	case s == powerShell:
		return "'" + strings.NewReplacer("'", "''", "‘", "‘‘", "’", "’’").Replace(text) + "'"
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

// The parts of a word, and a word. A backslash escapes nothing in Windows, but there it
// is followed by a letter, and so makes no difference to where a word ends.
const wordPart = `'[^']*'|"(?:[^"\\]|\\.)*"|\\.|[^\s'"\\;|&<>]+`

var (
	partPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(wordPart) })
	wordPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("(?:" + wordPart + ")+") })
)

// unquote returns what the shell makes of a word, given its variables.
func (s syntax) unquote(word string, getenv func(string) string) string {
	if s == direct {
		return os.Expand(word, getenv) // Claude Code fills in a few variables itself
	}
	if rest, ok := strings.CutPrefix(word, "~/"); ok {
		word = "$HOME/" + rest
	}
	if s == powerShell && strings.HasPrefix(word, "'") {
		inside := strings.TrimSuffix(word[1:], "'")
		return strings.NewReplacer("''", "'", "‘‘", "‘", "’’", "’").Replace(inside)
	}
	return partPattern().ReplaceAllStringFunc(word, func(part string) string {
		switch {
		case part[0] == '\'':
			return part[1 : len(part)-1]
		case part[0] == '"':
			part = part[1 : len(part)-1]
		case part[0] == '\\' && s == posix:
			return part[1:]
		}
		return os.Expand(part, getenv)
	})
}

// outsideQuotes returns the parts of a text that are neither quoted nor escaped.
func outsideQuotes(text string) string {
	return partPattern().ReplaceAllStringFunc(text, func(part string) string {
		if strings.ContainsAny(part[:1], `'"\`) {
			return ""
		}
		return part
	})
}

// knownPath returns the path that a word names, or "" if that takes a command or a variable
// that is no path. The word may come with a checkout, and must not bring a secret to light.
func (s syntax) knownPath(word string, env cli.Env) string {
	isLiteral := s == direct || strings.HasPrefix(word, "'")
	isKnown := isLiteral || !strings.Contains(word, "$(") && !strings.Contains(word, "`")
	path := s.unquote(word, func(name string) string {
		value := variables(env)(name)
		_, err := os.Stat(value)
		isKnown = isKnown && err == nil && filepath.IsAbs(value)
		return value
	})
	if !isKnown {
		return ""
	}
	return path
}

// variables are those that a host's shell would have.
func variables(env cli.Env) func(string) string {
	return func(name string) string {
		return cmp.Or(map[string]string{"HOME": env.Home, "CLAUDE_PROJECT_DIR": env.Cwd}[name], env.Getenv(name))
	}
}
