package lesson

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/waymark/waymark/internal/ascii"
	"github.com/waymark/waymark/internal/shell"
)

// This file finds the calls that break a prohibition of the instructions.

// A Prohibition is what a line forbids outright: commands and options, or files.
type Prohibition struct {
	forms  [][]string // the words of each
	isFile bool
}

const (
	forbidsWords = `(?:\bnever|\bdo not|\bdon['’]t|\bmust not|不要|禁止|不许|不得|严禁)\s*`
	runWords     = `use|run|call|pass|(?:commit|push) with|使用|用|运行|执行`
	editWords    = `edit|modify|change|touch|修改|编辑|改动|改`
	codeList     = "`[^`]+`(?:(?:, or |, | or |、| ?或 ?)`[^`]+`)*"
	// The sentence must end there or give its reason: whatever else follows may limit it.
	endWords = `\s*(?:directly|by hand|manually)?\s*(?:$|[.!。！](?:\s|$)|[;；—(（]|--? |[,，:：]\s*(?:use|it|用|改用)|because|since)`
)

var prohibitionPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)` + forbidsWords + `(?:(?:` + runWords + `)|(?:manually |手动|直接)?(` + editWords + `))?` +
		`\s*(?:(?:files |anything )?(?:in|under) )?(?:(` + codeList + `)|force[- ]push|\b(npm|yarn|pnpm|pip|sudo)\b)` + endWords)
})

var hasCondition = containing(`(?i)\b(if|when|unless|except|while|until|during|only)\b`, `^\W*(?i:in|on|for)\b`, `除非|如果|时`)

// ProhibitionIn returns what a line forbids. A prohibition with a condition is left out,
// since a log does not show whether that held.
func ProhibitionIn(line string) (p Prohibition, ok bool) {
	m := prohibitionPattern().FindStringSubmatch(strings.ReplaceAll(line, "**", ""))
	if m == nil || hasCondition(line) {
		return p, false
	}
	p.isFile = m[1] != ""
	for i, part := range strings.Split(cmp.Or(m[2], "`"+cmp.Or(m[3], "git push --force")), "`") {
		if words := strings.Fields(part); i%2 == 1 && len(words) > 0 {
			p.forms = append(p.forms, words)
		}
	}
	return p, true
}

func (p Prohibition) isBrokenBy(d deed) bool {
	return p.isFile == d.isFile && slices.ContainsFunc(p.forms, func(words []string) bool {
		if p.isFile {
			return isNamedBy(d.text, words[0])
		}
		return runs(d.text, words)
	})
}

// isNamedBy reports whether a file has a name, matches a pattern or lies in a folder.
func isNamedBy(file, name string) bool {
	name = strings.TrimSuffix(strings.TrimPrefix(name, "./"), "/")
	matches, _ := path.Match(name, path.Base(file))
	return matches || strings.HasPrefix(file+"/", name+"/")
}

// runs reports whether a line has a command with these words.
func runs(line string, words []string) bool {
	if !strings.Contains(line, words[0]) {
		return false // most lines need not be parsed
	}
	return slices.ContainsFunc(shell.Parse(line).Commands, func(command shell.Command) bool {
		args := command.Args
		if slices.Contains(args, "push") && slices.Contains(args, "-f") {
			args = append(slices.Clip(args), "--force")
		}
		rest := words
		if rest[0][0] != '-' {
			// "Never run pytest" is kept by "uv run pytest".
			if rest[0] != slices.Concat(command.Wrappers, []string{command.Name})[0] {
				return false
			}
			rest = rest[1:]
		}
		namesSubcommand := len(rest) > 0 && ascii.IsLetter(rest[0][0]) && command.Wrappers == nil
		isOtherSubcommand := namesSubcommand && slices.Index(args, rest[0]) != 0
		return !isOtherSubcommand && !slices.ContainsFunc(rest, func(word string) bool {
			return word != command.Name && !slices.Contains(args, word)
		})
	})
}

// Breaches returns the first call of each session that broke the prohibition after it
// was added, with the masked call as its quote. It returns nil for under two sessions.
func (p Prohibition) Breaches(logs []*Log, added func() time.Time) (found []Occurrence) {
	sessions, copies := map[string]bool{}, map[uint64]bool{}
	for _, log := range logs {
		for _, notes := range log.Notes {
			for _, d := range notes.deeds {
				if sessions[log.Session] || !p.isBrokenBy(d) || !log.Began.After(added()) || d.call != 0 && copies[d.call] {
					continue
				}
				sessions[log.Session], copies[d.call] = true, true
				found = append(found, Occurrence{log, d.at, notes.project.Excerpt(d.text, maxDeedBytes)})
			}
		}
	}
	if len(found) < minAgreeing {
		return nil
	}
	return found
}
