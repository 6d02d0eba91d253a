package retro

import (
	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/codec"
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
}

func (s *stretches) Attempt(a *waymark.Attempt) {
	repeat, ok := s.Detector.Attempt(a)
	if !ok {
		return
	}
	if s.pass.Live {
		if repeat.Begins {
			f := s.begin(a, repeat)
			f.Evidence = repeat.Evidence
			s.complete(&f, repeat)
			s.pass.Notify(f)
		}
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
	repeat.Pattern = s.latest[i].Pattern
	repeat.Count = max(repeat.Count, s.latest[i].Count)
	s.latest[i] = repeat
}

func (s *stretches) Findings() []Finding {
	for i := range s.found {
		s.complete(&s.found[i], s.latest[i])
	}
	return s.found
}

func (s *stretches) complete(f *Finding, latest loop.Repeat) {
	f.Count, f.Repeated = latest.Count, len(f.Evidence)-1
	s.finish(f, latest)
}

// MarshalBinary saves the detector, which is all that a live rule keeps.
func (s *stretches) MarshalBinary() ([]byte, error) { return codec.Save("", s.Code), nil }

func (s *stretches) UnmarshalBinary(data []byte) error { return codec.Load("", data, s.Code) }
