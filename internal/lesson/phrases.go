// Package lesson finds what goes wrong in session after session of one project, and
// what then worked.
//
// A [Collector] reduces a session to its troubles, each under a signature that is
// the same whenever the same thing goes wrong. [Learn] groups those of many sessions.
// Any error that recurs is admitted unless it is known noise, because a list of known
// errors does not carry over from one project to the next.
package lesson

import (
	_ "embed"
	"strings"
	"sync"
)

// A class is a kind of phrase in phrases.txt.
type class uint16

const (
	setup class = 1 << iota
	machine
	tooLarge
	missing
	directory
	anError
	verdict
	noise
	passing
	stray
	bypass

	telling = setup | machine
)

//go:embed phrases.txt
var phrasesFile string

type phrase struct {
	text  string
	class class
}

// phrases is keyed by the first three bytes of each phrase.
var phrases = sync.OnceValue(func() map[string][]phrase {
	classes := map[string]class{}
	for i, name := range strings.Fields("setup machine toolarge missing directory error verdict noise passing stray bypass") {
		classes[name] = 1 << i
	}
	table := map[string][]phrase{}
	for line := range strings.Lines(phrasesFile) {
		if name, list, _ := strings.Cut(line, ": "); classes[name] != 0 {
			for text := range strings.SplitSeq(strings.ReplaceAll(strings.TrimSuffix(list, "\n"), `\t`, "\t"), "|") {
				key := text[:min(len(text), 3)]
				table[key] = append(table[key], phrase{text, classes[name]})
			}
		}
	}
	return table
})

// classify returns the classes of the phrases that start a word of a lower-case line,
// and where the first telling one is.
func classify(line string) (found class, at int) {
	table, at := phrases(), -1
	for i := 0; i+3 <= len(line); i++ {
		if c := line[i]; c == ' ' || c-'0' < 10 || c&0xC0 == 0x80 || i > 0 && isLetter(c) && isLetter(line[i-1]) {
			continue
		}
		for _, p := range table[line[i:i+3]] {
			if p.class < stray && strings.HasPrefix(line[i:], p.text) {
				if found |= p.class; p.class&telling != 0 && at < 0 {
					at = i
				}
			}
		}
	}
	if strings.Contains(line, "error:") { // KeyError, OSError
		found |= anError
	}
	return found, at
}

// is reports whether a whole word is of the class.
func is(word string, c class) bool {
	word = strings.ToLower(word)
	for _, p := range phrases()[word[:min(len(word), 3)]] {
		if p.class == c && p.text == word {
			return true
		}
	}
	return false
}

func isLetter(c byte) bool { return c|0x20-'a' < 26 }
