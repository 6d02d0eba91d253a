package loop

import (
	"cmp"
	"slices"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/ascii"
	"github.com/waymark/waymark/internal/digest"
	"github.com/waymark/waymark/internal/latest"
)

const (
	// questionBytes is how much of each end of a call's arguments is read.
	questionBytes = 512
	// maxQuestions is how many calls without a result are remembered.
	maxQuestions = 16
)

// A question is what a call said, kept until its answer comes. An attempt cannot tell, since
// its arguments are dropped when it is saved.
type question struct {
	id    uint64
	terms termSet
	// These are sums, so that the order of the arguments makes no difference.
	wording uint64 // of the terms that have no digit; 0 if they were too many to read
	number  int    // of the numbers, such as lines and versions
	size    int    // how many terms there are
}

type questions []question

func (open *questions) add(call waymark.ToolCall) {
	*open = latest.Append(*open, question{id: digest.Of(call.ID)}, maxQuestions)
	q, text := &(*open)[len(*open)-1], cmp.Or(call.Args, call.Action.Command)
	q.read(call.Tool)
	if len(text) <= 2*questionBytes {
		q.read(text)
		return
	}
	q.read(text[:questionBytes])
	q.read(text[len(text)-questionBytes:])
	q.wording = 0
}

func (q *question) read(text string) {
	for t, i := nextTerm(text, 0); i >= 0; t, i = nextTerm(text, i) {
		q.terms.add(t)
		q.size++
		if t.numbered {
			q.number += lastNumber(text[:i])
		} else {
			q.wording += digest.Mix(0, t.hash)
		}
	}
}

// lastNumber returns the last number in a text that has one. A very long one wraps round.
func lastNumber(text string) (number int) {
	i := len(text) - 1
	for !ascii.IsDigit(text[i]) {
		i--
	}
	for unit := 1; i >= 0 && ascii.IsDigit(text[i]); i, unit = i-1, unit*10 {
		number += unit * int(text[i]-'0')
	}
	return number
}

// take removes and returns the question of a call. It is zero if that was forgotten.
func (open *questions) take(callID string) question {
	id := digest.Of(callID)
	for i := range *open {
		if q := (*open)[i]; q.id == id {
			*open = slices.Delete(*open, i, i+1)
			return q
		}
	}
	return question{}
}
