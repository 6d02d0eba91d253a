// Package subject knows the subjects of work, such as tests and dependencies, by the names
// that they have in English, in Chinese, in commands and in paths. It links a rule to a
// sentence or a deed that has none of its words.
package subject

import (
	_ "embed"
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/waymark/waymark/internal/digest"
	"github.com/waymark/waymark/internal/lang"
)

//go:embed words.txt
var words string

var loadLexicon = sync.OnceValue(func() *lang.Lexicon { return lang.ParseLexicon(words) })

// A Set has the hashes of subjects, and of words that stand only for themselves.
type Set []uint64

// Covers reports whether s has all of other, and that is something.
func (s Set) Covers(other Set) bool {
	return len(other) > 0 && !slices.ContainsFunc(other, func(hash uint64) bool { return !slices.Contains(s, hash) })
}

// Meets reports whether two sets have something in common.
func (s Set) Meets(other Set) bool {
	return slices.ContainsFunc(other, func(hash uint64) bool { return slices.Contains(s, hash) })
}

// Forbidden returns what a deed must have to break a prohibition. It is empty if that
// names only a verb such as "edit", which nearly every deed has.
func Forbidden(prohibition string) (set Set) {
	namesThing := false
	all := slices.Collect(terms(prohibition))
	for i, t := range all {
		// No path shows that an API is "public", so such a word need not be there.
		isAdjective := t.subject == "" && i > 0 && i+1 < len(all) && all[i+1].isNoun() &&
			(all[i-1].word == digest.Of("the") || all[i+1].subject != "")
		switch {
		case t.subject == "any", isAdjective:
			continue
		case t.subject == "", t.isMember:
			set = append(set, t.word)
		default:
			set = append(set, digest.Of(t.subject))
		}
		namesThing = namesThing || !t.isVerb() || t.subject == "delete"
	}
	if !namesThing {
		return nil
	}
	return set
}

// Done returns all that the words of a deed name.
func Done(deed string) (set Set) {
	for t := range terms(deed) {
		set = append(set, t.word, digest.Of(t.subject))
	}
	return set
}

// Of returns the subjects that a sentence speaks of.
func Of(sentence string) (set Set) {
	for t := range terms(sentence) {
		if t.subject != "" && t.subject != "any" && !t.isVerb() {
			set = append(set, digest.Of(t.subject))
		}
	}
	return set
}

// A term is a word or a listed phrase.
type term struct {
	word     uint64
	subject  string // empty if it is not listed
	isMember bool
	isSpaced bool // only a space stands before it
}

func (t term) isNoun() bool { return t.isSpaced && t.subject != "any" && !t.isVerb() }

func (t term) isVerb() bool {
	return t.subject == "edit" || t.subject == "delete" || t.subject == "run"
}

func terms(text string) iter.Seq[term] {
	return func(yield func(term) bool) {
		var pieces []lang.Piece
		scanner := lang.NewScanner(text, lang.Span{End: len(text)})
		for p := scanner.Next(); p.Kind != 0; p = scanner.Next() {
			pieces = append(pieces, p)
		}
		for len(pieces) > 0 {
			t, length := firstTerm(text, pieces)
			if !yield(t) {
				return
			}
			pieces = pieces[length:]
		}
	}
}

// firstTerm returns the term that starts pieces, and how many of them it takes.
func firstTerm(text string, pieces []lang.Piece) (t term, length int) {
	l := loadLexicon()
	set, length := l.Phrase(text, pieces)
	if singular := pieces[0]; length == 0 && strings.HasSuffix(singular.In(text), "s") {
		singular.End--
		set, _ = l.Phrase(text, []lang.Piece{singular})
	}
	length = max(length, 1)
	spelling := lang.Fold(text[pieces[0].Start:pieces[length-1].End])
	t.word = digest.Of(strings.TrimSuffix(spelling, "s"))
	t.isSpaced = pieces[0].Gap == lang.Space
	if set != 0 {
		t.subject, t.isMember = l.Classes[l.Sets[set][0]], len(l.Sets[set]) > 1
	}
	return t, length
}
