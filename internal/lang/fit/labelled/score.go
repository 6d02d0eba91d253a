package labelled

import (
	"fmt"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/lang"
)

// A Score counts what a model found, and what it should have.
type Score struct{ right, found, recalled, labelled int }

// ScoreCorrection scores the verdict on whether m corrects the agent.
func (m Message) ScoreCorrection(detected bool) Score {
	switch {
	case detected && m.Corrects:
		return Score{right: 1, found: 1, recalled: 1, labelled: 1}
	case detected:
		return Score{found: 1}
	case m.Corrects:
		return Score{labelled: 1}
	}
	return Score{}
}

// ScoreConstraints scores the instructions found in m. Any overlap with a labelled one is a hit.
func (m Message) ScoreConstraints(found []lang.Span) Score {
	s := Score{found: len(found), labelled: len(m.Constraints)}
	for _, span := range found {
		if m.IsRule(span) {
			s.right++
		}
	}
	for _, c := range m.Constraints {
		if slices.ContainsFunc(found, func(span lang.Span) bool { return m.overlaps(c, span) }) {
			s.recalled++
		}
	}
	return s
}

// IsRule reports whether s overlaps a labelled instruction.
func (m Message) IsRule(s lang.Span) bool {
	return slices.ContainsFunc(m.Constraints, func(c string) bool { return m.overlaps(c, s) })
}

func (m Message) overlaps(constraint string, s lang.Span) bool {
	at := strings.Index(m.Text, constraint)
	return at >= 0 && s.Start < at+len(constraint) && at < s.End
}

// Plus returns the sum of two scores.
func (s Score) Plus(t Score) Score {
	return Score{s.right + t.right, s.found + t.found, s.recalled + t.recalled, s.labelled + t.labelled}
}

// Flawless reports whether nothing was missed or wrongly found.
func (s Score) Flawless() bool { return s.right == s.found && s.recalled == s.labelled }

// Precision is the share of what was found that is labelled.
func (s Score) Precision() float64 { return float64(s.right) / float64(max(s.found, 1)) }

// Recall is the share of what is labelled that was found.
func (s Score) Recall() float64 { return float64(s.recalled) / float64(max(s.labelled, 1)) }

// F1 is the harmonic mean of precision and recall.
func (s Score) F1() float64 {
	if s.right == 0 {
		return 0
	}
	return 2 * s.Precision() * s.Recall() / (s.Precision() + s.Recall())
}

func (s Score) String() string {
	return fmt.Sprintf("precision %.2f (%d/%d), recall %.2f (%d/%d), F1 %.2f",
		s.Precision(), s.right, s.found, s.Recall(), s.recalled, s.labelled, s.F1())
}
