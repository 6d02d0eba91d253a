package guard_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/guard"
	"github.com/waymark/waymark/retro"
	rt "github.com/waymark/waymark/retro/retrotest"
)

// anySessions mixes random work, laps of random steps, and the scenarios.
func anySessions(t *testing.T) *rapid.Generator[waymark.Session] {
	laps := rapid.Custom(func(t *rapid.T) rt.Step {
		return rt.Times(rapid.IntRange(1, 7).Draw(t, "laps"), rapid.SliceOfN(rt.Steps(), 1, 3).Draw(t, "lap")...)
	})
	all := scenarios(t, "loops")
	return rapid.OneOf(
		rt.Sessions(),
		rapid.Map(rapid.SliceOfN(laps, 1, 6), func(steps []rt.Step) waymark.Session { return rt.Session(steps...) }),
		rapid.Map(rapid.IntRange(0, len(all)-1), func(i int) waymark.Session { return all[i].session() }),
	)
}

func TestLiveAgreesWithRetro(t *testing.T) {
	loopRules := []retro.Rule{retro.RepeatedFailure(), retro.RepeatedRead(), retro.NoProgress()}
	generator := anySessions(t)
	rapid.Check(t, func(t *rapid.T) {
		session, cfg := generator.Draw(t, "session"), retro.DefaultConfig()
		session.Header.Cwd = "/p"
		cfg.FailLoopMin, cfg.RereadMin = rapid.IntRange(3, 4).Draw(t, "failures"), rapid.IntRange(2, 4).Draw(t, "reads")
		// Between rules, the first to speak has a loop live, and the first in the list has it saved.
		cfg.Rules = []retro.Rule{rapid.SampledFrom(loopRules).Draw(t, "rule")}
		report, err := retro.Analyze(session, cfg)
		if err != nil {
			t.Fatal(err)
		}
		var saved, live [][]waymark.Evidence
		for _, f := range report.Findings {
			if isLoop(f.Rule) {
				saved = append(saved, f.Evidence)
			}
		}
		engine, err := retro.NewEngine(session.Header, cfg)
		if err != nil {
			t.Fatal(err)
		}
		for _, event := range session.Events {
			placed, err := engine.Place(event)
			if err != nil {
				t.Fatal(err)
			}
			for _, f := range engine.Run(placed) {
				live = append(live, f.Evidence)
			}
		}
		if missing := unmatched(saved, live); missing != nil {
			t.Errorf("no notice for the finding at %v", missing)
		}
		if missing := unmatched(live, saved); missing != nil {
			t.Errorf("no finding for the notice at %v", missing)
		}
	})
}

// unmatched returns the first loop whose calls lie apart from those of all the others.
func unmatched(loops, others [][]waymark.Evidence) []waymark.Evidence {
	for _, loop := range loops {
		overlaps := func(other []waymark.Evidence) bool {
			return loop[0].Seq <= other[len(other)-1].Seq && other[0].Seq <= loop[len(loop)-1].Seq
		}
		if !slices.ContainsFunc(others, overlaps) {
			return loop
		}
	}
	return nil
}

// step is all that a guard says about one event.
func step(t fataler, g *guard.Guard, event waymark.Event) (d guard.Decision, notices []guard.Notice) {
	if call, ok := event.(waymark.ToolCall); ok {
		d = g.Check(call)
	}
	return d, observe(t, g, event)
}

func save(t fataler, g *guard.Guard) []byte {
	data, err := g.MarshalBinary()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestSavingChangesNothing(t *testing.T) {
	generator := anySessions(t)
	rapid.Check(t, func(t *rapid.T) {
		kept, restored := newGuard(t, guard.Block), newGuard(t, guard.Block)
		for i, event := range generator.Draw(t, "session").Events {
			data := save(t, restored)
			restored = new(guard.Guard)
			if err := restored.UnmarshalBinary(data); err != nil {
				t.Fatal(err)
			}
			d1, n1 := step(t, kept, event)
			d2, n2 := step(t, restored, event)
			if diff := cmp.Diff(d1, d2) + cmp.Diff(n1, n2); diff != "" {
				t.Fatalf("event %d: %s", i, diff)
			}
		}
		data := save(t, kept)
		if !bytes.Equal(data, save(t, restored)) || !cmp.Equal(kept.Status(), restored.Status()) {
			t.Error("the states differ")
		}
		damaged := slices.Clone(data)
		damaged[rapid.IntRange(0, len(data)-1).Draw(t, "byte")] ^= 1
		if kept.UnmarshalBinary(damaged) == nil || kept.UnmarshalBinary(data[:len(data)/2]) == nil || !bytes.Equal(data, save(t, kept)) {
			t.Error("damaged state must be refused and change nothing")
		}
	})
}

func TestBudgetsHoldAndOutputStaysOut(t *testing.T) {
	const secret = "OUTPUT"
	generator := anySessions(t)
	rapid.Check(t, func(t *rapid.T) {
		most, chars := rapid.IntRange(1, 4).Draw(t, "most"), rapid.IntRange(150, 220).Draw(t, "chars")
		mode := rapid.SampledFrom([]guard.Mode{guard.Off, guard.Observe, guard.Warn, guard.Block}).Draw(t, "mode")
		language := rapid.SampledFrom([]retro.Language{retro.English, retro.Chinese}).Draw(t, "language")
		g := newGuard(t, mode, func(c *guard.Config) { c.Live.MaxPerSession, c.Live.MaxChars, c.Language = most, chars, language })
		turns, sent := map[int]bool{}, 0
		for _, event := range generator.Draw(t, "session").Events {
			if result, ok := event.(waymark.ToolResult); ok {
				result.Text = secret + result.Text
				event = result
			}
			d, notices := step(t, g, event)
			if d.Deny && mode != guard.Block || strings.Contains(d.Reason, secret) {
				t.Errorf("in mode %s: %+v", mode, d)
			}
			for _, notice := range notices {
				if notice.Rule == "R6" && (mode == guard.Warn || mode == guard.Block) {
					continue // it has a cap of its own
				}
				turn := notice.Evidence[len(notice.Evidence)-1].Turn
				if sent++; sent > most || turns[turn] && !isLoop(notice.Rule) || mode == guard.Off || mode == guard.Observe ||
					utf8.RuneCountInString(notice.Text) > chars || strings.Contains(notice.Text, secret) {
					t.Errorf("in mode %s, notice %d: %+v", mode, sent, notice)
				}
				turns[turn] = isLoop(notice.Rule)
			}
		}
		if bytes.Contains(save(t, g), []byte(secret)) {
			t.Error("the state holds output")
		}
	})
}
