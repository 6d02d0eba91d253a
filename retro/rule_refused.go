package retro

import (
	"github.com/waymark/waymark"
)

const (
	// maxRefusalGap is how many responses may lie between two refusals of one episode.
	maxRefusalGap = 15
	// Up to this many responses between two refusals went into the second proposal.
	maxRedraft = 4
)

// RefusedAgain is R10: calls or plans of two or more responses are refused close together, at
// least one of them by the user.
func RefusedAgain() Rule {
	return Rule{ID: "R10", Title: "Refused again", SavedOnly: true, New: func(p *Pass) Observer {
		return &refusals{pass: p}
	}}
}

type refusals struct {
	pass  *Pass
	found []Finding

	evidence    []waymark.Evidence // of the open episode
	first, last string             // its calls, as a sentence names them
	response    int
	rounds      int // calls that were issued together are refused in one
	byUser      int // how many of them the user refused
	spans       []Span
}

func (*refusals) Event(waymark.Event) {}

func (r *refusals) Attempt(a *waymark.Attempt) {
	if a.Outcome != waymark.Denied || a.Wraps {
		return
	}
	if a.Response-r.response > maxRefusalGap {
		r.close()
	}
	if a.Response != r.response {
		r.rounds++
	}
	if n := len(r.spans); n > 0 && a.Response-r.response-1 <= maxRedraft {
		r.spans[n-1].Last = a.Call.Seq
	} else {
		r.spans = append(r.spans, spanOf(a.Evidence()))
	}
	r.last, r.response = r.pass.brief(a.Call.Tool, a.Subject), a.Response
	if r.evidence == nil {
		r.first = r.last
	}
	r.evidence = append(r.evidence, a.Evidence())
	if a.Result.ByUser {
		r.byUser++
	}
}

func (r *refusals) Findings() []Finding {
	r.close()
	return r.found
}

func (r *refusals) close() {
	evidence, spans, rounds, byUser := r.evidence, r.spans, r.rounds, r.byUser
	r.evidence, r.spans, r.rounds, r.byUser = nil, nil, 0, 0
	if rounds < 2 || byUser == 0 {
		return
	}
	l := r.pass.Config.Language
	f := Finding{
		Confidence:  Medium,
		Count:       len(evidence),
		Evidence:    evidence,
		Charge:      Charge{Spans: spans},
		Summary:     l.Sprintf("The user refused %d calls, from %s to %s.", len(evidence), r.first, r.last),
		Suggestion:  l.Text("If the refusals had one reason, give it in the prompt or in AGENTS.md."),
		Limitations: []string{l.Text("The cost has every request between the tries, and some may have been other work.")},
	}
	switch {
	case byUser < len(evidence):
		f.Summary = l.Sprintf("%d calls were refused, %d of them by the user, from %s to %s.", len(evidence), byUser, r.first, r.last)
	case r.first == r.last:
		f.Summary = l.Sprintf("The user refused %s %d times.", r.first, len(evidence))
	}
	if rounds > 2 {
		f.Confidence = High
	}
	r.found = append(r.found, f)
}
