package retro

import (
	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/loop"
)

// stretches makes one finding of each stretch that a loop detector reports.
type stretches struct {
	loop.Detector
	// begin returns the finding for the attempt that completes a stretch, and
	// finish words it once its length is known.
	begin  func(*waymark.Attempt, loop.Repeat) Finding
	finish func(*Finding, loop.Repeat)

	found     []Finding
	latest    []loop.Repeat // of each finding, with the pattern that it began as
	byStretch map[int]int
}

func (s *stretches) Attempt(a *waymark.Attempt) {
	repeat, ok := s.Detector.Attempt(a)
	if !ok {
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
	repeat.Evidence, repeat.Pattern, repeat.Count = nil, s.latest[i].Pattern, max(repeat.Count, s.latest[i].Count)
	s.latest[i] = repeat
}

func (s *stretches) Findings() []Finding {
	for i := range s.found {
		f := &s.found[i]
		f.Count, f.Repeated = s.latest[i].Count, len(f.Evidence)-1
		s.finish(f, s.latest[i])
	}
	return s.found
}
