package retro

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/redact"
)

const (
	// maxCited is how many pieces of evidence a scene shows.
	maxCited = 16
	// How many moments are shown on each side of a place, and of a finding's evidence.
	aroundPlace    = 4
	aroundEvidence = 1
)

// How much text a scene has of the one moment that was asked for, of each of several, and
// of those around them.
var (
	placeExtent    = extent{bytes: 4000, lines: 20}
	evidenceExtent = extent{bytes: 1200, lines: 4}
	contextExtent  = extent{bytes: 400, lines: 1}
)

// A Scene is a part of a session as it happened. Its size does not depend on the session's.
type Scene struct {
	SchemaVersion int      `json:"schemaVersion"`
	Language      Language `json:"language"`
	Session       Session  `json:"session"`
	Finding       *Finding `json:"finding,omitempty"`
	Moments       []Moment `json:"moments"` // in the order of their seqs
	// Omitted is how many pieces of the finding's evidence are left out of the middle.
	Omitted  int    `json:"omitted,omitempty"`
	Currency string `json:"currency,omitempty"` // of the finding's cost
}

// A Focus says what [Show] is to show. Set one of its fields.
type Focus struct {
	Finding *Finding // from a report of the same events
	Seq     *int     // of a message, a call or a result
	Call    string   // the ID of a call, as a live notice gives it
}

// ErrNotInSession is the error of [Show] for a place that the session does not have.
var ErrNotInSession = errors.New("not in the session")

// Show returns the calls, errors and messages that a focus points at, with their
// neighbours. For a seq between two moments it returns those around it, and none is Cited.
// It reads the events as [AnalyzeStream] does, but runs none of the rules.
func Show(header waymark.Header, events iter.Seq2[waymark.Event, error], cfg Config, focus Focus) (*Scene, error) {
	w := newWindow(focus)
	cfg.Rules = nil
	a, err := analyze(header, events, withDrafts(cfg, w))
	if err != nil {
		return nil, err
	}
	switch {
	case len(w.shown) > 0:
	case focus.Seq != nil:
		return nil, fmt.Errorf("seq %d is %w, which ends at seq %d", *focus.Seq, ErrNotInSession, w.lastSeq)
	default:
		return nil, ErrNotInSession
	}
	report := a.tally.report()
	scene := &Scene{
		SchemaVersion: SchemaVersion, Language: report.Language, Session: report.Session,
		Finding: focus.Finding, Omitted: w.omitted, Currency: report.Currency,
	}
	for _, d := range w.shown {
		scene.Moments = append(scene.Moments, d.masked(redact.Project{Root: header.Cwd, Home: cfg.Home}))
	}
	slices.SortStableFunc(scene.Moments, func(a, b Moment) int { return cmp.Compare(a.Seq, b.Seq) })
	return scene, nil
}

// A window keeps the drafts that a focus points at, and those on each side.
type window struct {
	focus   Focus
	seqs    map[int]bool // that are cited
	omitted int
	around  int

	shown   []*draft
	before  []*draft // the latest that are not shown
	after   int      // how many more to show
	skipped int      // since the latest that is shown
	cited   int
	lastSeq int
}

func newWindow(focus Focus) *window {
	w := &window{focus: focus, seqs: map[int]bool{}, around: aroundPlace}
	if focus.Seq != nil {
		w.seqs[*focus.Seq] = true
	}
	if f := focus.Finding; f != nil {
		for _, e := range ends(f.Evidence, maxCited) {
			w.seqs[e.Seq] = true
		}
		w.omitted = max(len(f.Evidence)-maxCited, 0)
		if len(f.Evidence) > 1 {
			w.around = aroundEvidence
		}
	}
	return w
}

func (w *window) cites(m *Moment) bool {
	if m.Kind != CallMoment {
		return w.seqs[m.Seq]
	}
	// A log may give many calls one ID.
	return w.seqs[m.Seq] || w.seqs[m.CallSeq] || m.ID == w.focus.Call && w.cited < maxCited
}

func (w *window) extentOf(m *Moment) extent {
	switch {
	case !w.cites(m):
		return contextExtent
	case len(w.seqs) > 1:
		return evidenceExtent
	}
	return placeExtent
}

func (w *window) add(d *draft) {
	d.Cited = w.cites(&d.Moment)
	w.lastSeq = max(w.lastSeq, d.Seq)
	isSilent := d.Kind == AssistantMoment && d.text.head == ""
	hasPassed := w.focus.Seq != nil && w.shown == nil && d.Seq > *w.focus.Seq
	switch {
	case d.Cited:
		w.cited++
		w.open(d)
	case hasPassed:
		w.open(d)
	case isSilent || d.wraps: // the calls of a script stand for it
	case w.after > 0:
		w.after--
		w.shown = append(w.shown, d)
	default:
		w.before = append(w.before, d)
		if len(w.before) > w.around {
			w.before = w.before[1:]
			w.skipped++
		}
	}
}

// open shows a draft with those before it, and makes room for those after it.
func (w *window) open(d *draft) {
	w.before = append(w.before, d)
	if w.shown != nil {
		w.before[0].Skipped = w.skipped
	}
	w.shown = append(w.shown, w.before...)
	w.before, w.skipped, w.after = nil, 0, w.around
}
