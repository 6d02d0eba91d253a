package retro_test

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"
	"testing"

	"github.com/waymark/waymark/internal/corpus"
	"github.com/waymark/waymark/retro"
	"github.com/waymark/waymark/retro/retrotest"
	"github.com/waymark/waymark/retro/transcript"
)

// An episode is waste that a model labelled in a real session.
type episode struct {
	File, Kind, Weight string
	Lines              [][2]int
}

func (e episode) has(line int) bool {
	const slack = 3
	return slices.ContainsFunc(e.Lines, func(r [2]int) bool { return r[0]-slack <= line && line <= r[1]+slack })
}

// overlap counts the lines of a finding that lie in the episode. It is 0 unless they are
// half of its lines, and two of its places where the kind of episode has several.
func (e episode) overlap(f retro.Finding) int {
	lines, inside, places := 0, 0, 0
	for _, evidence := range f.Evidence {
		before := inside
		for _, line := range []int{evidence.Line, evidence.CallLine} {
			if line > 0 {
				lines++
			}
			if line > 0 && e.has(line) {
				inside++
			}
		}
		places += min(inside-before, 1)
	}
	isOnePlace := slices.Contains([]string{"bulk-output", "cache-miss", "correction", "stall", "unverified"}, e.Kind)
	if 2*inside < lines || places < 2 && !isOnePlace {
		return 0
	}
	return inside
}

type score struct {
	major, found int
	shown, right int // among the first three
	// Of those, the ones that the text report shows in full.
	leading, leadingRight int
}

// count takes one of the first three findings.
func (s *score) count(f retro.Finding, isRight bool) {
	leads := !f.Weak && f.Under == ""
	s.shown++
	if leads {
		s.leading++
	}
	if isRight {
		s.right++
	}
	if leads && isRight {
		s.leadingRight++
	}
}

func (s *score) add(t *testing.T, episodes []episode, findings []retro.Finding) {
	t.Helper()
	earned := map[int]bool{}
	for rank, f := range findings[:min(len(findings), 5)] {
		best, most := -1, 0
		for i, e := range episodes {
			if n := e.overlap(f); n > most {
				best, most = i, n
			}
		}
		t.Logf("%s #%d %s %s weak=%t under=%q share=%.3f episode=%d", episodes[0].File, rank+1, f.ID, f.Confidence, f.Weak, f.Under, f.Cost.Share, best)
		if earned[best] {
			continue
		}
		if rank < 3 {
			s.count(f, best >= 0)
		}
		if best >= 0 {
			earned[best] = true
		}
	}
	for i, e := range episodes {
		if e.Weight == "major" {
			s.major++
		}
		if e.Weight == "major" && earned[i] {
			s.found++
		} else if e.Weight == "major" {
			t.Logf("%s missed %s %v", e.File, e.Kind, e.Lines)
		}
	}
}

func labelledWaste(t *testing.T, labels string) (sessions [][]episode) {
	t.Helper()
	data, err := os.ReadFile(labels)
	if err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(data) {
		var e episode
		if err := json.Unmarshal(line, &e); err != nil {
			t.Fatal(err)
		}
		i := slices.IndexFunc(sessions, func(s []episode) bool { return s[0].File == e.File })
		if i < 0 {
			i, sessions = len(sessions), append(sessions, nil)
		}
		sessions[i] = append(sessions[i], e)
	}
	return sessions
}

func reportOf(t *testing.T, log []byte) *retro.Report {
	t.Helper()
	header, events, err := transcript.Read(bytes.NewReader(log))
	if err != nil {
		t.Fatal(err)
	}
	report, err := retro.AnalyzeStream(header, events, retro.DefaultConfig())
	if err != nil {
		t.Fatal(err)
	}
	if err := retrotest.CheckCosts(report); err != nil {
		t.Error(err)
	}
	return report
}

func scoreOf(t *testing.T, sessions [][]episode) (s score) {
	t.Helper()
	for _, episodes := range sessions {
		log := corpus.Unpack(t, corpus.Path(t, "corpus/"+episodes[0].File))
		s.add(t, episodes, reportOf(t, log).Findings)
	}
	t.Logf("recall %d of %d, precision %d of %d; of those that lead, %d of %d",
		s.found, s.major, s.right, s.shown, s.leadingRight, s.leading)
	return s
}

// TestWasteAccuracy holds recall (major episodes among the first five findings) and
// precision (of the first three) to a little under what was measured. If WAYMARK_WASTE_LABELS
// names another file of labels, it only reports the score on those.
func TestWasteAccuracy(t *testing.T) {
	if labels := os.Getenv("WAYMARK_WASTE_LABELS"); labels != "" {
		scoreOf(t, labelledWaste(t, labels))
		return
	}
	const recall, precision = 0.72, 0.69
	s := scoreOf(t, labelledWaste(t, corpus.Path(t, "eval/waste.jsonl")))
	if float64(s.found) < recall*float64(s.major) || float64(s.right) < precision*float64(s.shown) {
		t.Errorf("want recall %v and precision %v", recall, precision)
	}
}
