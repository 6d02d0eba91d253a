package guard_test

import (
	"encoding/csv"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/guard"
	"github.com/waymark/waymark/internal/corpus"
	"github.com/waymark/waymark/internal/host"
	"github.com/waymark/waymark/internal/host/sessions"
)

const (
	// graceCalls is how long after a watcher would be sure a notice is still in time.
	graceCalls = 2
	// The aims, in percent.
	leastCaught, mostFalseAlarms = 85, 5
)

// setAside are the harnesses of the two repositories that the rule was first tuned without.
var setAside = []string{"openhands", "repairagent", "mini-swe-agent"}

// A labelledRun is a recorded run of an agent. If it has a loop, that goes from call
// first to call last, and a watcher would be sure of it by call by.
type labelledRun struct {
	file, kind      string
	isLoop          bool
	first, by, last int
}

func labelledRuns(t *testing.T) (runs []labelledRun) {
	file, err := os.Open(corpus.Path(t, "corpus/runs/labels.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	table := csv.NewReader(file)
	table.Comma = '\t'
	rows, err := table.ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range rows[1:] {
		cell := func(column string) string { return row[slices.Index(rows[0], column)] }
		run := labelledRun{file: cell("file"), kind: cell("kind"), isLoop: cell("label") == "loop"}
		run.first, _ = strconv.Atoi(cell("first")) // empty for a healthy run
		run.by, _ = strconv.Atoi(cell("by"))
		run.last, _ = strconv.Atoi(cell("last"))
		runs = append(runs, run)
	}
	return runs
}

// noticedAt returns the numbers of the calls at which a loop is noticed, and the rules.
func (r labelledRun) noticedAt(t *testing.T) (calls []int, rules []string) {
	log, err := host.Open(corpus.Path(t, "corpus/runs/"+r.file), sessions.Formats()...)
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	g, call := newGuard(t, guard.Warn, unbudgeted), 0
	for event, err := range log.Events() {
		if err != nil {
			t.Fatal(err)
		}
		if _, ok := event.(waymark.ToolCall); ok {
			call++
		}
		for _, notice := range observe(t, g, event) {
			if isLoop(notice.Rule) {
				calls, rules = append(calls, call), append(rules, notice.Rule)
			}
		}
	}
	return calls, rules
}

type score struct{ loops, inTime, byEnd, healthy, falseAlarms int }

func (s score) String() string {
	return fmt.Sprintf("%d of %d loops in time, %d by their end, false alarms in %d of %d healthy runs",
		s.inTime, s.loops, s.byEnd, s.falseAlarms, s.healthy)
}

func (s *score) add(t *testing.T, run labelledRun) {
	calls, rules := run.noticedAt(t)
	noticedBy := func(last int) bool {
		return slices.ContainsFunc(calls, func(call int) bool { return run.first <= call && call <= last })
	}
	if !run.isLoop {
		s.healthy++
		if calls != nil {
			s.falseAlarms++
			t.Logf("false alarm: %s at %v %v", run.file, calls, rules)
		}
		return
	}
	s.loops++
	if noticedBy(max(run.last, run.by+graceCalls)) {
		s.byEnd++
	}
	if noticedBy(run.by + graceCalls) {
		s.inTime++
	} else {
		t.Logf("not in time: %s (%s from %d, by %d) at %v", run.file, run.kind, run.first, run.by, calls)
	}
}

func TestRecordedRuns(t *testing.T) {
	runs := labelledRuns(t)
	for name, isSetAside := range map[string]bool{"tuned": false, "set aside": true} {
		t.Run(name, func(t *testing.T) {
			var s score
			for _, run := range runs {
				harness := run.file[:strings.LastIndexByte(run.file, '-')]
				if slices.Contains(setAside, harness) == isSetAside {
					s.add(t, run)
				}
			}
			t.Log(s)
			if s.inTime*100 < s.loops*leastCaught || s.falseAlarms*100 > s.healthy*mostFalseAlarms {
				t.Error("the aim is missed")
			}
		})
	}
}
