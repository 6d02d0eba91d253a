package guard

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/latest"
	"github.com/waymark/waymark/internal/redact"
	"github.com/waymark/waymark/retro"
)

const (
	// mark starts all that the guard says, so that nobody takes it for the user.
	mark = "Waymark"
	// A notice has this many characters of its subject and this many seqs, as room allows.
	minName, maxName = 16, 80
	minSeqs, maxSeqs = 2, 4
	// noticesPerLoop is how often one loop is told of, if it goes on.
	noticesPerLoop = 3
)

// A Notice is something to tell the model or the user.
type Notice struct {
	ID       string   `json:"id"`   // for [Guard.Feedback]
	Rule     string   `json:"rule"` // the ID of a rule, or R6 for a restoration
	Seq      int      `json:"seq"`  // of the event that raised it
	Delivery Delivery `json:"delivery"`
	// Text says what repeated, how often and what to try instead, on one masked
	// line. For R6 it is the [compaction.Restoration], which no budget counts. It
	// never holds the output of a tool.
	Text     string             `json:"text"`
	Evidence []waymark.Evidence `json:"evidence"`
	// Masked is the Text to show or log. It differs only for R6, whose Text gives the
	// model the user's words unmasked.
	Masked string `json:"-"`
}

// notice counts a finding, and words it if the mode and the budgets allow. at is the
// place of the event that raised it.
func (g *Guard) notice(f retro.Finding, at waymark.Place) (Notice, bool) {
	r := &g.record
	if f.Reported == 0 {
		r.count(f.Rule)
	}
	isMinor := slices.ContainsFunc(g.cfg.Rules, func(rule retro.Rule) bool { return rule.ID == f.Rule && rule.Minor })
	isSaid := f.Reported >= noticesPerLoop || isMinor && slices.Contains(r.saidOnce, f.Rule)
	if !g.mode.speaks() || isSaid || !g.affords(f, isMinor, at.Turn) {
		return Notice{}, false
	}
	if isMinor {
		r.saidOnce = append(r.saidOnce, f.Rule)
	} else {
		r.loopTurn = at.Turn
	}
	r.sent++
	f.Suggestion = g.firmly(f)
	text := g.fit(f)
	notice := Notice{Rule: f.Rule, Seq: at.Seq, Delivery: g.delivery, Text: text, Masked: text, Evidence: f.Evidence}
	return g.log(notice), true
}

// affords reports whether the budgets leave room for a finding. The limit of one notice a
// turn does not hold for loops, since a whole autonomous run is one turn.
func (g *Guard) affords(f retro.Finding, isMinor bool, turn int) bool {
	if g.cfg.Live.NoBudget {
		return true
	}
	left := g.cfg.Live.MaxPerSession - g.record.sent
	if isMinor || f.Reported > 0 {
		left-- // the session's last notice is kept for a new loop
	}
	isLoop := f.Repeated > 0
	return left > 0 && (isLoop || g.record.loopTurn != turn)
}

// firmly returns the advice of a finding, the firmer the more often its loop was reported.
func (g *Guard) firmly(f retro.Finding) string {
	l := g.cfg.Language
	switch f.Reported {
	case 0:
		return f.Suggestion
	case 1:
		return l.Sprintf("This loop has gone on since the last notice; do not repeat it. %s", f.Suggestion)
	}
	return l.Text("Last notice of this loop. Stop now: try another approach, or tell the user what blocks you.")
}

// fit words a finding within MaxChars. The subject and the list of seqs are shortened
// first, and the advice last.
func (g *Guard) fit(f retro.Finding) string {
	subject := redact.Clip(f.Subject, maxName)
	text := g.word(f, subject, maxSeqs)
	if over := utf8.RuneCountInString(text) - g.cfg.Live.MaxChars; over > 0 {
		room := max(utf8.RuneCountInString(subject)-over, minName)
		text = g.word(f, redact.Clip(subject, room), minSeqs)
	}
	return redact.Clip(text, g.cfg.Live.MaxChars)
}

// word gives a finding with subject in place of its own, and with its last few seqs.
func (g *Guard) word(f retro.Finding, subject string, seqs int) string {
	var list []string
	if len(f.Evidence) > seqs {
		list = append(list, "…")
	}
	for _, e := range latest.Of(f.Evidence, seqs) {
		list = append(list, strconv.Itoa(e.Seq))
	}
	place := "seq " + strings.Join(list, " ")
	if g.cfg.Cite != nil {
		place = cmp.Or(g.cfg.Cite(), place)
	}
	summary := strings.Replace(cmp.Or(f.Summary, f.Title), redact.Code(f.Subject), redact.Code(subject), 1)
	return strings.TrimSpace(g.cfg.Language.Sprintf("%s %s: %s (%s). %s", mark, f.Rule, summary, place, f.Suggestion))
}
