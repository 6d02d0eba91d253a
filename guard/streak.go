package guard

import (
	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/codec"
)

const failuresToDeny = 3

// A streak is the latest call, if it failed, and how often it has done so in a row.
type streak struct {
	exact, output uint64
	failures      int
	response      int // of the latest failure
	asked         int // the runs that the user's latest message asked for
}

func (s *streak) end() { *s = streak{asked: s.asked} }

func (s *streak) has(call waymark.Fingerprints) bool { return s.failures > 0 && call.Exact == s.exact }

func (s *streak) isLong() bool { return s.failures >= max(failuresToDeny, s.asked) }

func (s *streak) add(a *waymark.Attempt) {
	switch {
	case a.Outcome != waymark.Failure || a.Waits:
		s.end()
		return
	case a.Exact != s.exact || a.Output != s.output:
		s.end()
		s.exact, s.output = a.Exact, a.Output
	case a.Response == s.response:
		return // issued together with the last
	}
	s.failures++
	s.response = a.Response
}

func (s *streak) code(c *codec.Codec) {
	c.Hashes(&s.exact, &s.output)
	c.Ints(&s.failures, &s.response, &s.asked)
}
