package guess

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/waymark/waymark/internal/lang"
)

//go:embed words.txt
var words string

// maxClasses is the number of word classes that a set can hold.
const maxClasses = 64

// A set is a set of word classes.
type set uint64

func (s set) has(c lang.Class) bool { return s>>c&1 != 0 }

func classesOf(tokens []lang.Token) (s set) {
	for _, t := range tokens {
		s |= 1 << t.Class
	}
	return s
}

// A grammar is the lexicon, and its classes grouped by what they do to a clause.
type grammar struct {
	*lang.Lexicon
	opener    set // may stand before the head of a clause
	joiner    set // may join two instructions
	command   set // starts an instruction
	task      set // starts an order that is carried out once
	subject   set // starts a clause of its own after a joiner
	condition set // starts a clause that limits the next
	trailer   set // starts a clause that limits the last
	verbal    set // shows that a clause is more than a name in a list
	negation  set
	leadIn    set // may make up a lead-in such as "From now on,"
	reason    set
	asks      set // starts a question
	content   set // says what an instruction is about
	explicit  set // marks a rule wherever it stands in a clause
	announces set // in a lead-in, says that rules follow
	points    set // in a heading, stands for the items
	waiver    set // these together lift a rule: "no need to ... any more"
}

var loadGrammar = sync.OnceValue(func() *grammar {
	l := lang.ParseLexicon(words)
	of := func(names string) (s set) {
		for name := range strings.FieldsSeq(names) {
			s |= 1 << slices.Index(l.Classes, name)
		}
		return s
	}
	const forbids = "never dont forbid mustnot "
	const command = forbids + "always noneed ensure keep prefer use only "
	const verbal = command + "must should need cannot stop conduct act task want unwanted lets request " +
		"wh aux past muse says i ill we you it because and filler no please han lift"
	return &grammar{
		Lexicon:   l,
		opener:    of("filler please and lets henceforth"),
		joiner:    of("and"),
		command:   of(command),
		task:      of("task"),
		subject:   of(command + "please lets i we you request"),
		condition: of("if until whenever"),
		trailer:   of("until not instead or"),
		verbal:    of(verbal),
		negation:  of(forbids + "noneed cannot no not stop unwanted"),
		leadIn:    of("filler please and henceforth ensure rule number"),
		reason:    of("because"),
		asks:      of("wh aux request"),
		content:   of("word han name number -ing -ed -s -ly noun act task conduct manner state stop muse rule"),
		explicit:  of("dont forbid mustnot must henceforth"),
		announces: of("rule always henceforth"),
		points:    of("it"),
		waiver:    of("noneed anymore"),
	}
})

// head returns tokens from the first word that carries the mood of the clause.
func (g *grammar) head(tokens []lang.Token) []lang.Token {
	for len(tokens) > 1 && g.opener.has(tokens[0].Class) {
		tokens = tokens[1:]
	}
	return tokens
}
