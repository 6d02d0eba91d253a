package retro

import (
	"slices"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/attempt"
)

const (
	minSubagents = 3
	// Before any edit, subagents explore, which keeps the context small. It takes more of them then.
	minExplorers = 6
	// maxSubagentGap is how many responses may lie between two subagents of one episode.
	maxSubagentGap = 10
)

// ManySubagents is R19: three or more subagents started close together, or six if nothing
// has been edited yet. It is a hint: each reads the work afresh, at a cost that the
// session's own log does not show.
func ManySubagents() Rule {
	return Rule{ID: "R19", Title: "Many subagents", SavedOnly: true, New: func(p *Pass) Observer {
		return &manySubagents{pass: p}
	}}
}

type manySubagents struct {
	pass  *Pass
	found []Finding
	edits int

	evidence    []waymark.Evidence // of the open episode
	editsBefore int
	response    int
}

func (*manySubagents) Event(waymark.Event) {}

func (m *manySubagents) Attempt(a *waymark.Attempt) {
	if attempt.Finished(a) && slices.ContainsFunc(a.Writes, m.pass.isProjectWork) {
		m.edits++
	}
	isStarted := a.Outcome != waymark.Denied && a.Outcome != waymark.Failure
	if !isStarted || !attempt.Delegates(a.Call.Tool) {
		return
	}
	if a.Response-m.response > maxSubagentGap {
		m.close()
	}
	if m.evidence == nil {
		m.editsBefore = m.edits
	}
	m.response = max(m.response, a.Response)
	m.evidence = append(m.evidence, a.Evidence())
}

func (m *manySubagents) Findings() []Finding {
	m.close()
	return m.found
}

func (m *manySubagents) close() {
	evidence, n := inOrder(m.evidence), len(m.evidence)
	m.evidence = nil
	if n < minSubagents || m.editsBefore == 0 && n < minExplorers {
		return
	}
	l := m.pass.Config.Language
	summary := l.Sprintf(
		"In this part of the session the agent started %d subagents. Their own requests come on top of this cost.", n)
	f := Finding{
		Confidence:  Low,
		Weak:        true,
		Count:       n,
		Evidence:    evidence,
		Charge:      chargeAllButFirst(evidence),
		Summary:     summary,
		Suggestion:  l.Text("Each subagent reads the work afresh. For a small change, ask for one or for none."),
		Limitations: []string{l.Text("Their reports may have been worth it.")},
	}
	m.found = append(m.found, f)
}
