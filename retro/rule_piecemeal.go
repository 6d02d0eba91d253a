package retro

import (
	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/tries"
)

const (
	minPieces = 10
	// maxPieceGap is how many responses may look around between two edits of one episode.
	maxPieceGap = 3
)

// PiecemealEdits is R15: ten or more responses in one turn that each edit the same file,
// with nothing but reads and searches between. Nothing was run that could have shown the
// next edit to be needed, so one response might have made them all.
func PiecemealEdits() Rule {
	return Rule{ID: "R15", Title: "Piecemeal edits", SavedOnly: true, New: func(p *Pass) Observer {
		return &piecemealEdits{pass: p}
	}}
}

type piecemealEdits struct {
	pass  *Pass
	found []Finding

	file           string // of the open episode
	evidence       []waymark.Evidence
	response, turn int
}

func (*piecemealEdits) Event(waymark.Event) {}

func (p *piecemealEdits) Attempt(a *waymark.Attempt) {
	if !tries.IsWork(a) || tries.Browses(a) {
		return
	}
	isEdit := a.Call.Action.Kind == waymark.Write && len(a.Writes) == 1 && !a.Result.ByUser
	if !isEdit || a.Writes[0] != p.file || a.Call.Turn != p.turn || a.Response-p.response-1 > maxPieceGap {
		p.close()
	}
	if isEdit && (p.evidence == nil || a.Response != p.response) {
		p.file, p.response, p.turn = a.Writes[0], a.Response, a.Call.Turn
		p.evidence = append(p.evidence, a.Evidence())
	}
}

func (p *piecemealEdits) Findings() []Finding {
	p.close()
	return p.found
}

func (p *piecemealEdits) close() {
	evidence, n := p.evidence, len(p.evidence)
	p.evidence = nil
	if n < minPieces {
		return
	}
	l := p.pass.Config.Language
	f := Finding{
		Confidence:  Low,
		Subject:     p.pass.excerpt(p.file),
		Count:       n,
		Evidence:    evidence,
		Charge:      chargeAllButFirst(evidence),
		Summary:     l.Sprintf("%s was edited in %d separate requests, with nothing run between them.", p.pass.Quote(p.file), n),
		Suggestion:  l.Text("Ask for the edits of a file in one response: each further one pays for the whole context."),
		Limitations: []string{l.Text("One edit may have shown the need for the next.")},
	}
	p.found = append(p.found, f)
}
