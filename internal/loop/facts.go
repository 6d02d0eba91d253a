package loop

import (
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/attempt"
	"github.com/waymark/waymark/internal/digest"
)

// telling is the length from which equal outputs of different calls are no
// coincidence.
const telling = 80

// broadFact returns what an attempt shows that a different call could show too,
// or nil. It starts the count again where the likeness is only that of batch work.
func (d *Progress) broadFact(a *waymark.Attempt) (*fact, Pattern) {
	text := a.Result.Text
	switch {
	case a.Outcome == waymark.Failure || a.Outcome == waymark.Denied || reportsError(a):
		if a.Result.ByUser || !attempt.SaysWhy(text) {
			return nil, 0
		}
		problem := a.Output
		if a.Call.Action.Kind == waymark.Write && a.Outcome == waymark.Failure {
			problem = a.Target // a rejection often quotes the edit, and so varies with it
		}
		f := d.facts.touch(digest.Mix(uint64(SameError), problem))
		if worked := d.worked.find(program(a)); worked != nil && *worked > f.clock {
			f.count = 0 // some items fail and others do not
		}
		return f, SameError
	case a.Idle:
		f := d.facts.touch(uint64(Idle))
		if d.learned > f.clock {
			f.count = 0 // remarks between real steps
		}
		return f, Idle
	}
	*d.worked.touch(program(a)) = d.clock
	switch {
	case len(a.Reads) == 1 && a.Reads[0].First > 0 && text != "" && !a.Result.Unchanged:
		read := a.Reads[0]
		f := d.facts.touch(digest.Add(uint64(Overlap), read.Path))
		if f.changes != d.changes || f.compactions != d.compactions {
			f.lines = lineSpans{}
		}
		last := read.First + strings.Count(strings.TrimRight(text, "\n"), "\n")
		if read.Last > 0 {
			last = min(last, read.Last)
		}
		if !f.lines.add(read.First, last) {
			f.count = 0
		}
		return f, Overlap
	case a.Inspects && a.Reads == nil && a.Checks == nil && len(text) >= telling && !attempt.KeepsNotes(a.Call.Tool):
		return d.facts.touch(digest.Mix(uint64(SameOutput), a.Output)), SameOutput
	}
	return nil, 0
}

// program identifies the tool of a call, and the first word of a command line.
func program(a *waymark.Attempt) uint64 {
	name := ""
	if a.Call.Action.Kind == waymark.Shell {
		name, _, _ = strings.Cut(a.Subject, " ")
	}
	return digest.Add(digest.Of(a.Call.Tool), name)
}

// lineSpans holds the unbroken stretch of a file that has been read, and the
// latest read. Each end is one past the last line.
type lineSpans struct{ start, end, latestStart, latestEnd int }

// add records a read, and reports whether it mostly returns to known lines, and
// to the same ones as the read before. Looking closely at one part of a file after
// another does not.
func (s *lineSpans) add(first, last int) bool {
	end := last + 1
	known := min(end, s.end) - max(first, s.start)
	shared := min(end, s.latestEnd) - max(first, s.latestStart)
	again := known*5 >= (end-first)*4 && shared*2 >= min(end-first, s.latestEnd-s.latestStart) && shared > 0
	if known < 0 {
		s.start, s.end = first, end
	}
	*s = lineSpans{min(first, s.start), max(end, s.end), first, end}
	return again
}
