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

	"github.com/waymark/waymark/internal/wordlist"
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
	unformatted
	wrongFolder
	noProgram
	stray
	tally

	telling = setup | machine
)

//go:embed phrases.txt
var phrasesFile string

type phrase struct {
	text  string
	class class
}

// A phraseTable is indexed by a hash of the first three bytes of each phrase.
type phraseTable [1 << 11][]phrase

func (t *phraseTable) at(text string) *[]phrase {
	var key uint32
	for i := range min(len(text), 3) {
		key = key<<8 | uint32(text[i])
	}
	return &t[key*0x9E3779B1>>21]
}

var phrases = sync.OnceValue(func() *phraseTable {
	classes := map[string]class{}
	for i, name := range strings.Fields("setup machine toolarge missing directory error verdict noise passing unformatted wrongfolder noprogram stray tally") {
		classes[name] = 1 << i
	}
	table := new(phraseTable)
	spaces := strings.NewReplacer("+", " ", `\t`, "\t")
	for heading, body := range wordlist.Sections(phrasesFile) {
		for word := range wordlist.Words(body) {
			text := spaces.Replace(word)
			for name := range strings.FieldsSeq(heading) {
				*table.at(text) = append(*table.at(text), phrase{text, classes[name]})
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
		for _, p := range *table.at(line[i : i+3]) {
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
	for _, p := range *phrases().at(word) {
		if p.class == c && p.text == word {
			return true
		}
	}
	return false
}

func isLetter(c byte) bool { return c|0x20-'a' < 26 }
