package shell

import (
	_ "embed"
	"strings"
	"sync"
)

// traits is a set of facts about a program, subcommand or flag. The top of
// programs.txt explains each.
type traits uint32

const (
	inspects traits = 1 << iota
	changes
	unknown
	tests
	builds
	lints
	typechecks
	asks
	safe
	prints
	waits
	detaches
	movesDir
	exits
	wraps
	skipsOperand
	needsDashes
	indirect
	takesValue
	namesScript
	runsPOSIX
	runsWindows
	requests
	views
	writesAll
	writesLast
	writesFirst
	skipsScript
	patches

	effects = inspects | changes | unknown
	checks  = tests | builds | lints | typechecks
)

// traitNames spells the traits in the order of their bits.
const traitNames = "inspect change unknown test build lint typecheck ask safe print wait detach cd exit " +
	"wrap skip dashes indirect value script posix windows http view write-all write-last write-first edit patch"

// entry is what the table knows of one word.
type entry struct {
	traits traits
	next   section // the words that may follow, or nil
}

// section gives a part of the table. Each is parsed on first use, because a
// process that lives for one event needs only two or three.
type section func() map[string]entry

func (s section) find(word string) (entry, bool) {
	if s == nil {
		return entry{}, false
	}
	e, ok := s()[word]
	return e, ok
}

//go:embed programs.txt
var programsText string

var sections = sync.OnceValue(func() map[string]section {
	bits := make(map[string]traits, 32)
	for name := range strings.SplitSeq(traitNames, " ") {
		bits[name] = 1 << len(bits)
	}
	all := make(map[string]section, strings.Count(programsText, "["))
	for text := range strings.SplitSeq(programsText, "\n[") {
		if name, body, ok := strings.Cut(text, "]\n"); ok {
			all[name] = sync.OnceValue(func() map[string]entry { return parseSection(body, bits, all) })
		}
	}
	return all
})

func parseSection(body string, bits map[string]traits, all map[string]section) map[string]entry {
	entries := make(map[string]entry, strings.Count(body, " "))
	for line := range strings.Lines(body) {
		names, words, _ := strings.Cut(strings.TrimSpace(line), ": ")
		var t traits
		for name := range strings.SplitSeq(names, " ") {
			t |= bits[name]
		}
		for word := range strings.FieldsSeq(words) {
			word, next, _ := strings.Cut(word, ">")
			entries[word] = entry{t, all[next]}
		}
	}
	return entries
}

var programs = sync.OnceValue(func() map[string]entry { return sections()["programs"]() })

// program looks a program up, also under its spellings python3.12, tsc@5,
// npm.cmd and Get-Content. One that is not listed may be a well-named script.
func program(name string) entry {
	if e, ok := programs()[name]; ok || name == "" {
		return e
	}
	plain, _, _ := strings.Cut(strings.ToLower(name), "@")
	plain = PlainName(plain)
	if e, ok := programs()[plain]; ok {
		return e
	}
	if isCmdlet(name) {
		verb, _, _ := strings.Cut(plain, "-")
		e, _ := sections()["cmdlet-verbs"].find(verb)
		return e
	}
	return entry{traits: scriptFile(name)}
}
