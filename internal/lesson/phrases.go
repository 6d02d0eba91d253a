// Package lesson finds what goes wrong in session after session of one project, and
// what then worked.
//
// A [Collector] reduces a session to its troubles, each under a signature that is
// the same whenever the same thing goes wrong. [Learn] groups those of many sessions.
// Any error that recurs is admitted unless it is known noise, because a list of known
// errors does not carry over from one project to the next.
package lesson

import (
	"bytes"
	_ "embed"
	"regexp"
	"strings"
	"sync"

	"github.com/waymark/waymark/internal/ascii"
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
	stray // this and the next are of whole words, for [is]
	tally
	testsRan // this and the next have no phrases
	unexplained

	telling = setup | machine
	fault   = anError | missing | directory | tooLarge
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

// classify returns the classes of the phrases that start a word of a line, and where the
// first telling one is.
func classify(text string) (found class, at int) {
	var lower [maxLine]byte // of ASCII alone, so that places stay the same
	line := lower[:copy(lower[:], text)]
	for i, c := range line {
		if ascii.IsLetter(c) {
			line[i] |= 0x20
		}
	}
	table, at := phrases(), -1
	for i := 0; i+3 <= len(line); i++ {
		isInsideWord := i > 0 && ascii.IsLetter(line[i]) && ascii.IsLetter(line[i-1])
		if isInsideWord {
			continue
		}
		for _, p := range *table.at(string(line[i : i+3])) {
			if string(line[i:min(len(line), i+len(p.text))]) != p.text {
				continue
			}
			found |= p.class
			if p.class&telling != 0 && at < 0 {
				at = i
			}
		}
	}
	if bytes.Contains(line, []byte("error:")) { // KeyError, OSError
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

// containing returns a test of whether a text has a match of one of the patterns.
func containing(patterns ...string) func(string) bool {
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?s)` + strings.Join(patterns, "|")) })
	return func(text string) bool { return compiled().MatchString(text) }
}

// oneOf returns a test of whether a whole text matches one of the patterns.
func oneOf(patterns ...string) func(string) bool {
	return containing(`^(?:` + strings.Join(patterns, "|") + `)$`)
}
