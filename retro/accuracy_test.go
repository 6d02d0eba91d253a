package retro_test

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"
	"strings"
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

// isSetAside picks the repositories of four owners, which were set aside for the first run.
func isSetAside(file string) bool {
	repositories := []string{"context-evaluator", "oh-my-posh", "agentv", "session-share"}
	return slices.ContainsFunc(repositories, func(name string) bool { return strings.Contains(file, name) })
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

type score struct{ major, found, shown, right int }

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
			s.shown++
		}
		if best < 0 {
			continue
		}
		earned[best] = true
		if rank < 3 {
			s.right++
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

func labelledWaste(t *testing.T) (sessions [][]episode) {
	t.Helper()
	data, err := os.ReadFile(corpus.Path(t, "eval/waste.jsonl"))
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

// TestWasteAccuracy holds recall (major episodes among the first five findings) and
// precision (of the first three) to a little under what was measured.
func TestWasteAccuracy(t *testing.T) {
	for _, set := range []struct {
		name              string
		aside             bool
		recall, precision float64
	}{{"tuned", false, 0.67, 0.73}, {"aside", true, 0.69, 0.52}} {
		t.Run(set.name, func(t *testing.T) {
			var s score
			for _, episodes := range labelledWaste(t) {
				if file := episodes[0].File; isSetAside(file) == set.aside {
					s.add(t, episodes, reportOf(t, corpus.Unpack(t, corpus.Path(t, "corpus/"+file))).Findings)
				}
			}
			t.Logf("recall %d of %d, precision %d of %d", s.found, s.major, s.right, s.shown)
			if float64(s.found) < set.recall*float64(s.major) || float64(s.right) < set.precision*float64(s.shown) {
				t.Errorf("want recall %v and precision %v", set.recall, set.precision)
			}
		})
	}
}
