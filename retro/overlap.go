package retro

import (
	"slices"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/codec"
	"github.com/waymark/waymark/internal/latest"
)

const (
	// callsToGoOn is how many more calls a live loop makes before it is reported again.
	callsToGoOn = 4
	// A live engine remembers this many loops, and this many calls of each.
	maxToldLoops, maxToldCalls = 8, 32
)

// withoutSuperseded drops the findings that a rule gave as they arose and then gave
// again, grown, at the end.
func withoutSuperseded(arisen, final []Finding) []Finding {
	if len(arisen) == 0 {
		return nil
	}
	cited := map[int]bool{}
	for _, f := range final {
		for _, e := range f.Evidence {
			cited[e.Seq] = true
		}
	}
	return slices.DeleteFunc(arisen, func(f Finding) bool {
		return len(f.Evidence) > 0 && cited[f.Evidence[len(f.Evidence)-1].Seq]
	})
}

// reportedLoops gives the rule that has reported a call of a saved session, by its seq.
type reportedLoops map[int]string

// admit drops a loop of which an earlier rule has reported half or more. It is given the
// findings in the order of their rules.
func (reportedBy reportedLoops) admit(findings []Finding) []Finding {
	return slices.DeleteFunc(findings, func(f Finding) bool {
		if !f.isLoop() {
			return false
		}
		if f.isMostlyReported(reportedBy) {
			return true
		}
		for _, e := range f.Evidence {
			reportedBy[e.Seq] = f.Rule
		}
		return false
	})
}

func (f *Finding) isLoop() bool { return f.Repeated > 0 }

func (f *Finding) isMostlyReported(reportedBy map[int]string) bool {
	n := 0
	for _, e := range f.Evidence {
		if rule := reportedBy[e.Seq]; rule != "" && rule != f.Rule {
			n++
		}
	}
	return 2*n >= len(f.Evidence)
}

// toldOfLoops holds the latest loops that a live engine has reported.
type toldOfLoops []toldLoop

type toldLoop struct {
	rule    string // that reported it last
	upTo    int    // the last seq of that report
	reports int
	seqs    []int // its latest calls, whichever rule found them
}

// admit reports whether a finding is news: another loop, or one that has gone on for
// callsToGoOn calls since any rule reported it. It fills in Reported.
func (t *toldOfLoops) admit(f *Finding) bool {
	if !f.isLoop() {
		return true
	}
	// A stall may span several loops that were told, and then goes on from the latest.
	i := len(*t) - 1
	for i >= 0 && !(*t)[i].includes(f) {
		i--
	}
	if i < 0 {
		*t = latest.Append(*t, toldLoop{}, maxToldLoops)
		i = len(*t) - 1
	}
	told, since := &(*t)[i], 0
	for _, e := range f.Evidence {
		told.seqs = latest.Append(told.seqs, e.Seq, maxToldCalls)
		if e.Seq > told.upTo {
			since++
		}
	}
	if told.reports > 0 && since < callsToGoOn {
		return false
	}
	f.Reported = told.reports
	told.reports++
	told.rule, told.upTo = f.Rule, f.Evidence[len(f.Evidence)-1].Seq
	return true
}

// includes reports whether a finding is of this loop. A live finding has only a part of
// its loop, so one call in common shows that. So do calls that alternate with the loop's
// and were found by the same rule, as when several files are read in turn.
func (told toldLoop) includes(f *Finding) bool {
	if f.Rule == told.rule && f.Evidence[0].Seq < told.upTo {
		return true
	}
	return slices.ContainsFunc(f.Evidence, func(e waymark.Evidence) bool { return slices.Contains(told.seqs, e.Seq) })
}

func (t *toldOfLoops) code(c *codec.Codec) {
	codec.Slice(c, (*[]toldLoop)(t), func(c *codec.Codec, told *toldLoop) {
		c.Strings(&told.rule)
		c.Ints(&told.upTo, &told.reports)
		codec.Slice(c, &told.seqs, codec.Number[int])
	})
}
