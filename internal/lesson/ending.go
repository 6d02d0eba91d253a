package lesson

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/waymark/waymark"
)

// This file knows a trouble by how it ends, where its output is of no help. A check that fails,
// and then passes with no edit between, was not reporting on the code, whatever it printed.

// unexplainedTrouble returns the trouble of a failed command in whose output no cause was found.
// It has no signature, and is forgotten unless its episode ends with a cure.
func (c *Collector) unexplainedTrouble(a *waymark.Attempt, d diagnosis) []*trouble {
	if d.seen&passing != 0 || a.Inspects && a.Checks == nil {
		return nil
	}
	return []*trouble{{kind: Error, class: unexplained, failure: new(*a), from: c.startOf(a)}}
}

func (t *trouble) isUnexplained() bool { return t.class&unexplained != 0 }

// explainByEnding keeps an unexplained trouble if the try that worked shows a cure. Most are
// ended by an edit, so only the rest are parsed.
func (c *Collector) explainByEnding(t *trouble, ending *waymark.Attempt) {
	failure := t.failure
	t.failure = nil
	t.blame(invocationsOf(failure, t.from, c.project), "", failure)
	c.compareTries(t, ending)
	if t.passedByChance && len(c.flaky) < maxTroubles {
		c.flaky[t.failed.verb] = true
	}
	t.signature = cmp.Or(t.signature, t.endingSignature())
	if t.signature != "" && !slices.ContainsFunc(t.line, invocation.asksAboutLayout) {
		t.error = c.project.Excerpt(cause{line: Cause(failure.Result.Text), at: -1}.core(), maxLine)
		c.keep(t)
	}
}

const endingMark = "ending "

// endingSignature is shared by the troubles of one command that one cure ended. It is "" if there was none.
func (t *trouble) endingSignature() string {
	cure := slices.DeleteFunc(slices.Clone(t.cure), change.isOperand)
	if t.kind != Error || len(cure) == 0 {
		return ""
	}
	return fmt.Sprint(endingMark, t.failed.name(), cure)
}

// isKnownByEnding reports whether only their cure ties the troubles of a lesson together.
func (n *Lesson) isKnownByEnding() bool { return strings.HasPrefix(n.signature, endingMark) }

// isOperand reports whether a change is only in what a command is run on.
func (c change) isOperand() bool {
	return (c.how == added || c.how == dropped) && c.word[0] != '-' && !strings.Contains(c.word, "=")
}
