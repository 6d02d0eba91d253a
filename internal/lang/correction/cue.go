package correction

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/waymark/waymark/internal/lang"
)

var (
	//go:embed words.txt
	words string
	//go:embed cues.txt
	cues string
)

const maxCues = 128

// A grammar is the lexicon and the patterns over its classes.
type grammar struct {
	*lang.Lexicon
	cues     []cue
	patterns [][]pattern // by each class that their first word may have
	anywhere []pattern   // those that ask for no word

	filler, condition, aspect lang.Class
}

// A cue is a feature of the model, with its weight before fitting.
type cue struct{ name, prior string }

// A pattern is one wording of a cue.
type pattern struct {
	cue   int
	steps []step
}

type step struct {
	kind    stepKind
	classes []lang.Class
	gap     int
	orEnd   bool // the end of the clause counts as one of the classes
}

type stepKind uint8

const (
	word stepKind = iota
	notWord
	gap
	clauseStart
	messageStart
	question
)

var loadGrammar = sync.OnceValue(func() *grammar {
	g := &grammar{Lexicon: lang.ParseLexicon(words)}
	g.filler, g.condition, g.aspect = g.class("filler"), g.class("if"), g.class("z-le")
	g.patterns = make([][]pattern, len(g.Classes))
	for line := range strings.Lines(cues) {
		if line[0] == '#' {
			continue
		}
		fields := strings.SplitN(line, " ", 3)
		for text := range strings.SplitSeq(fields[2], ";") {
			g.add(text)
		}
		g.cues = append(g.cues, cue{name: fields[0], prior: fields[1]})
	}
	return g
})

func (g *grammar) class(name string) lang.Class { return lang.Class(slices.Index(g.Classes, name)) }

// add makes text a pattern of the cue that comes next.
func (g *grammar) add(text string) {
	p := pattern{cue: len(g.cues)}
	for field := range strings.FieldsSeq(text) {
		p.steps = append(p.steps, g.step(field))
	}
	first := slices.IndexFunc(p.steps, func(s step) bool { return s.kind == word })
	if first < 0 {
		g.anywhere = append(g.anywhere, p)
		return
	}
	for _, c := range p.steps[first].classes {
		g.patterns[c] = append(g.patterns[c], p)
	}
}

func (g *grammar) step(text string) (s step) {
	switch text {
	case "~":
		return step{kind: gap, gap: 3}
	case "~~":
		return step{kind: gap, gap: 12}
	case "^":
		return step{kind: clauseStart}
	case "^^":
		return step{kind: messageStart}
	case "?":
		return step{kind: question}
	}
	text, negated := strings.CutPrefix(text, "!")
	if negated {
		s.kind = notWord
	}
	for name := range strings.SplitSeq(text, "|") {
		if name == "$" {
			s.orEnd = true
		} else {
			s.classes = append(s.classes, g.class(name))
		}
	}
	return s
}
