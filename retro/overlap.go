package retro

import "slices"

// maxTold is how many calls of reported loops a live engine remembers.
const maxTold = 128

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

// oneFindingForEachLoop drops a loop of which an earlier rule has reported half or more.
// The findings are in the order of their rules.
func oneFindingForEachLoop(findings []Finding) []Finding {
	reportedBy := map[int]string{}
	return slices.DeleteFunc(findings, func(f Finding) bool {
		if !f.isLoop() {
			return false
		}
		if f.isMostlyReported(func(seq int) string { return reportedBy[seq] }) {
			return true
		}
		for _, e := range f.Evidence {
			reportedBy[e.Seq] = f.Rule
		}
		return false
	})
}

func (f *Finding) isLoop() bool { return f.Repeated > 0 }

func (f *Finding) isMostlyReported(reportedBy func(seq int) string) bool {
	n := 0
	for _, e := range f.Evidence {
		if rule := reportedBy(e.Seq); rule != "" && rule != f.Rule {
			n++
		}
	}
	return 2*n >= len(f.Evidence)
}

// toldOfLoops holds the latest calls that a live engine has reported as part of a loop.
type toldOfLoops []toldCall

type toldCall struct {
	seq  int
	rule string
}

// admit reports whether a finding is news. A live finding has only the start of its
// loop, so one call in common with another rule's shows that they are the same.
func (t *toldOfLoops) admit(f Finding) bool {
	if !f.isLoop() {
		return true
	}
	for _, e := range f.Evidence {
		if slices.ContainsFunc(*t, func(c toldCall) bool { return c.seq == e.Seq && c.rule != f.Rule }) {
			return false
		}
	}
	for _, e := range f.Evidence {
		*t = append((*t)[max(len(*t)-maxTold+1, 0):], toldCall{e.Seq, f.Rule})
	}
	return true
}
