package loop

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/ascii"
)

const (
	unstatedRuns = 10
	maxRuns      = 50
	// In a longer message, "three times" is likelier to be pasted than asked for.
	longestRequest = 1000
	// absenceReach is how many words or Han characters after "check" the "nothing" may come.
	absenceReach = 12
)

// A Request is what a human message says about repeating a call.
type Request struct {
	// Runs is how many runs of one thing it asks for, as in "run it ten times" or "跑 5 遍".
	Runs int
	// flaky says that it speaks of a fault that comes and goes. That asks for nothing, but
	// it is a reason to run a command again while it passes.
	flaky bool
	// hopesForNothing says that it asks to make sure of an absence, as in "check that nothing
	// uses these". A search that comes back empty is then an answer.
	hopesForNothing bool
}

// RequestIn returns the request in an event, which is zero unless that is a short message.
func RequestIn(event waymark.Event) (r Request) {
	message, _ := event.(waymark.UserMessage)
	if len(message.Text) > longestRequest {
		return r
	}
	number, past, reach := 0, false, 0
	for word := range words(message.Text) {
		class := wordClasses()[word]
		reach--
		switch {
		case class == "filler":
			continue
		case strings.Contains(class, "past"):
			past = true // "it failed three times" asks for nothing
		case class == "times" && !past:
			r.Runs = max(r.Runs, min(number, maxRuns))
		case class == "repeat":
			r.Runs = cmp.Or(r.Runs, unstatedRuns)
		case class == "flaky":
			r.flaky = true
		case strings.Contains(class, "confirm"):
			reach = absenceReach
		case class == "spare", strings.Contains(class, "none") && reach >= 0:
			r.hopesForNothing = true
		}
		number = 0
		if digits := cmp.Or(class, word); ascii.IsDigit(digits[0]) {
			number, _ = strconv.Atoi(digits)
		}
	}
	return r
}

// allows reports whether the request covers a step that is the given run of its call.
func (r Request) allows(s *step, run int) bool {
	isTrial := r.flaky && !s.failed && s.Call.Action.Kind == waymark.Shell && (!s.Inspects || s.Checks != nil)
	return run <= r.Runs || isTrial && run <= unstatedRuns
}
