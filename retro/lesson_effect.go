package retro

import (
	"math"
	"time"

	"github.com/waymark/waymark/internal/lesson"
	"github.com/waymark/waymark/internal/redact"
)

// This file says whether a line of the instructions worked.

const (
	minEffectSessions = 5 // on each side
	maxChance         = 0.05
)

// An Effect compares how often a lesson's trouble came before a line was added and since.
type Effect struct {
	Course Course    `json:"course"`
	Added  time.Time `json:"added"`
	// FromHistory is set if Added is the line's own date, and not the file's last change.
	FromHistory bool `json:"fromHistory"`
	Before      Rate `json:"before"`
	After       Rate `json:"after"`
}

// A Rate is how many of some sessions had a trouble. A subagent counts with its parent.
type Rate struct {
	Troubled int `json:"troubled"`
	Sessions int `json:"sessions"`
}

// effectOf returns nil if the line has no date. A session counts by its beginning,
// which is when a host reads the instructions.
func effectOf(n *lesson.Lesson, logs []*lesson.Log, added time.Time, fromHistory bool) *Effect {
	if added.IsZero() {
		return nil
	}
	e := &Effect{Added: added.UTC(), FromHistory: fromHistory}
	troubled, counted := map[string]bool{}, map[string]bool{}
	for _, o := range n.Occurrences {
		troubled[o.Log.Session] = true
	}
	for _, log := range logs {
		if log.Began.IsZero() || counted[log.Session] {
			continue
		}
		counted[log.Session] = true
		rate := &e.Before
		if log.Began.After(added) {
			rate = &e.After
		}
		rate.Sessions++
		if troubled[log.Session] {
			rate.Troubled++
		}
	}
	switch {
	case min(e.Before.Sessions, e.After.Sessions) < minEffectSessions:
		e.Course = TooFew
	case chanceOfSoFew(e.After, e.Before) < maxChance:
		e.Course = Falling
	case chanceOfSoFew(e.Before, e.After) < maxChance:
		e.Course = Rising
	default:
		e.Course = Unclear
	}
	return e
}

// chanceOfSoFew is Fisher's exact test: how likely a would have so few of the troubled
// sessions, if those fell to a and b at random.
func chanceOfSoFew(a, b Rate) (chance float64) {
	troubled := a.Troubled + b.Troubled
	all := logChoose(a.Sessions+b.Sessions, troubled)
	for k := max(troubled-b.Sessions, 0); k <= a.Troubled; k++ {
		chance += math.Exp(logChoose(a.Sessions, k) + logChoose(b.Sessions, troubled-k) - all)
	}
	return chance
}

func logChoose(n, k int) float64 {
	logFactorial := func(n int) float64 {
		value, _ := math.Lgamma(float64(n + 1))
		return value
	}
	return logFactorial(n) - logFactorial(k) - logFactorial(n-k)
}

// words gives the rates and what they show.
func (e *Effect) words(l Language) string {
	date := e.Added.Format(time.DateOnly)
	when := l.Sprintf("the file last changed on %s", date)
	if e.FromHistory {
		when = l.Sprintf("the line was added on %s", date)
	}
	rates := l.Sprintf("In %d of %d sessions before %s, and %d of %d since: ",
		e.Before.Troubled, e.Before.Sessions, when, e.After.Troubled, e.After.Sessions)
	switch e.Course {
	case Falling:
		return rates + l.Text("it has become rarer.")
	case Rising:
		return rates + l.Text("it has become more common.")
	case Unclear:
		return rates + l.Text("there is no clear change.")
	default:
		return rates + l.Text("too few sessions to tell.")
	}
}

func breachesTitle(l Language) string { return l.Text("Prohibitions that the agent goes on breaking") }

func (b Breach) words(l Language) string {
	line := l.Sprintf("%s line %d: %s", b.Instruction.File, b.Instruction.Line, redact.Code(b.Instruction.Text))
	if len(b.Evidence) == 0 {
		return line
	}
	last := b.Evidence[0]
	return line + " · " + l.Count(b.Sessions, "session") + " · " + last.words(l)
}
