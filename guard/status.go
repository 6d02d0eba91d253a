package guard

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/waymark/waymark/internal/latest"
	"github.com/waymark/waymark/internal/settings"
)

// maxLogged is how many notices the status lists, which is the largest budget.
const maxLogged = 100

// Status is what a guard has seen and said.
type Status struct {
	Mode     Mode     `json:"mode"`
	Delivery Delivery `json:"delivery"`
	// Counts holds the loops, huge outputs and lost constraints by rule, with or without a notice.
	Counts   map[string]int  `json:"counts"`
	Notices  []Sent          `json:"notices"` // the last hundred
	Denials  int             `json:"denials"`
	Denied   string          `json:"denied,omitempty"` // the ID of the denial in force
	Feedback map[Verdict]int `json:"feedback"`
	// NoticeTokens estimates what the notices that went to the model cost.
	NoticeTokens int `json:"noticeTokens"`
	// DroppedConstraints is how many of the oldest are no longer followed.
	DroppedConstraints int `json:"droppedConstraints"`
}

// Sent is the record of a [Notice].
type Sent struct {
	ID      string  `json:"id"`
	Rule    string  `json:"rule"`
	Seq     int     `json:"seq"`
	Verdict Verdict `json:"verdict,omitempty"`
}

// A Verdict is the user's opinion of the guard.
type Verdict string

// The verdicts.
const (
	Helpful     Verdict = "helpful"
	Unnecessary Verdict = "unnecessary"
	Uncertain   Verdict = "uncertain"
	Missed      Verdict = "missed" // there was a loop and no notice
)

// A record is the part of a guard's state that the status and the budgets need.
type record struct {
	counts          []ruleCount
	notices         []Sent
	numbered        int
	sent            int      // against the budget
	loopTurn        int      // of the latest notice of a loop
	saidOnce        []string // the minor rules that have spoken
	denials, missed int
	tokens          int
}

type ruleCount struct {
	rule string
	n    int
}

func (r *record) count(rule string) {
	if i := slices.IndexFunc(r.counts, func(c ruleCount) bool { return c.rule == rule }); i >= 0 {
		r.counts[i].n++
	} else {
		r.counts = append(r.counts, ruleCount{rule, 1})
	}
}

// log gives a notice its ID and records it.
func (g *Guard) log(notice Notice) Notice {
	r := &g.record
	r.numbered++
	notice.ID = "n" + strconv.Itoa(r.numbered)
	r.notices = latest.Append(r.notices, Sent{ID: notice.ID, Rule: notice.Rule, Seq: notice.Seq}, maxLogged)
	if notice.Delivery == ToModel {
		count, _ := g.cfg.Estimator()
		r.tokens += count(notice.Text)
	}
	return notice
}

// Status returns a copy of the status.
func (g *Guard) Status() Status {
	if !g.lock() {
		return Status{}
	}
	defer g.mu.Unlock()
	r := &g.record
	status := Status{
		Mode: g.mode, Delivery: g.delivery, Counts: map[string]int{}, Notices: append([]Sent{}, r.notices...),
		Denials: r.denials, Feedback: map[Verdict]int{}, NoticeTokens: r.tokens,
	}
	status.DroppedConstraints = g.auditor.Dropped()
	if g.mode == Block && g.blocker.denial.number != 0 {
		status.Denied = g.blocker.denial.id()
	}
	for _, c := range r.counts {
		status.Counts[c.rule] = c.n
	}
	for _, notice := range r.notices {
		if notice.Verdict != "" {
			status.Feedback[notice.Verdict]++
		}
	}
	if r.missed > 0 {
		status.Feedback[Missed] = r.missed
	}
	return status
}

// Feedback records a verdict on the notice with this ID, in place of any earlier
// one. [Missed] needs no ID. Feedback is only shown in the status.
func (g *Guard) Feedback(id string, verdict Verdict) error {
	if !g.lock() {
		return errNotMade
	}
	defer g.mu.Unlock()
	if verdict == Missed {
		g.record.missed++
		return nil
	}
	known := verdict == Helpful || verdict == Unnecessary || verdict == Uncertain
	if err := settings.Require(known, "the verdict", "helpful, unnecessary, uncertain or missed", verdict); err != nil {
		return err
	}
	i := slices.IndexFunc(g.record.notices, func(notice Sent) bool { return notice.ID == id })
	if i < 0 {
		return fmt.Errorf("there is no notice %.40q", id)
	}
	g.record.notices[i].Verdict = verdict
	return nil
}
