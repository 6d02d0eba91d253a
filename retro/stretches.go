package retro

import (
	"slices"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/codec"
	"github.com/waymark/waymark/internal/latest"
	"github.com/waymark/waymark/internal/loop"
)

// stretches makes one finding of each stretch that a loop detector reports.
type stretches struct {
	loop.Detector
	pass *Pass
	// begin returns the finding for the attempt that completes a stretch, and
	// finish words it once its length is known.
	begin  func(*waymark.Attempt, loop.Repeat) Finding
	finish func(*Finding, loop.Repeat)

	found     []Finding
	latest    []loop.Repeat // of each finding, with the pattern that it began as
	byStretch map[int]int

	ongoing []ongoingStretch // live, in place of those three
}

// maxOngoing is how many stretches a live rule follows after it has reported them.
const maxOngoing = 8

// promptReports is how often a stretch is reported before the reports thin out. Wording and
// masking one costs more than a call, and the guard gives no more notices than this.
const promptReports = 3

// An ongoingStretch has the last call that was reported of a stretch, and those since.
type ongoingStretch struct {
	id       int
	reports  int
	evidence []waymark.Evidence
}

func (s *stretches) Event(event waymark.Event) {
	if repeat, ok := s.Detector.Event(event); ok {
		s.add(new(waymark.Attempt), repeat)
	}
}

func (s *stretches) Attempt(a *waymark.Attempt) {
	if repeat, ok := s.Detector.Attempt(a); ok {
		s.add(a, repeat)
	}
}

// notify reports a stretch when it begins, and again whenever it has grown by callsToGoOn.
func (s *stretches) notify(a *waymark.Attempt, repeat loop.Repeat) {
	i := slices.IndexFunc(s.ongoing, func(o ongoingStretch) bool { return o.id == repeat.Stretch })
	if i < 0 {
		s.ongoing = latest.Append(s.ongoing, ongoingStretch{id: repeat.Stretch}, maxOngoing)
		i = len(s.ongoing) - 1
	}
	o := &s.ongoing[i]
	o.evidence = append(o.evidence, repeat.Evidence...)
	interval := callsToGoOn
	if o.reports >= promptReports {
		interval *= 2
	}
	if !repeat.Begins && len(o.evidence) <= interval {
		return
	}
	o.reports++
	f := s.begin(a, repeat)
	f.Evidence = o.evidence
	o.evidence = []waymark.Evidence{f.Evidence[len(f.Evidence)-1]}
	s.complete(&f, repeat)
	s.pass.Notify(f)
}

func (s *stretches) add(a *waymark.Attempt, repeat loop.Repeat) {
	if s.pass.Live {
		s.notify(a, repeat)
		return
	}
	if repeat.Begins {
		if s.byStretch == nil {
			s.byStretch = map[int]int{}
		}
		s.byStretch[repeat.Stretch] = len(s.found)
		s.found, s.latest = append(s.found, s.begin(a, repeat)), append(s.latest, repeat)
	}
	i := s.byStretch[repeat.Stretch]
	s.found[i].Evidence = append(s.found[i].Evidence, repeat.Evidence...)
	repeat.Evidence = nil
	// A count means something only with its pattern, so the first pattern stays.
	if s.latest[i].Pattern == loop.NothingNew && !repeat.Begins {
		s.latest[i].Count++
	} else if repeat.Pattern == s.latest[i].Pattern {
		repeat.Count = max(repeat.Count, s.latest[i].Count)
		s.latest[i] = repeat
	}
}

func (s *stretches) Findings() []Finding {
	for i := range s.found {
		s.complete(&s.found[i], s.latest[i])
	}
	s.latest, s.byStretch = nil, nil // their room is needed for the report
	return s.found
}

func (s *stretches) complete(f *Finding, latest loop.Repeat) {
	f.Pattern, f.Count, f.Repeated = latest.Pattern.String(), latest.Count, len(f.Evidence)-1
	s.finish(f, latest)
}

// MarshalBinary saves all that a live rule keeps.
func (s *stretches) MarshalBinary() ([]byte, error) { return codec.Save("", s.code), nil }

func (s *stretches) UnmarshalBinary(data []byte) error { return codec.Load("", data, s.code) }

func (s *stretches) code(c *codec.Codec) {
	s.Code(c)
	codec.Slice(c, &s.ongoing, func(c *codec.Codec, o *ongoingStretch) {
		c.Ints(&o.id, &o.reports)
		codec.Slice(c, &o.evidence, codec.Evidence)
	})
}
