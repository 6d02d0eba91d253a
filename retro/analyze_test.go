package retro_test

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/retro"
	rt "github.com/waymark/waymark/retro/retrotest"
)

func TestInvalidEvents(t *testing.T) {
	for name, event := range map[string]waymark.Event{
		"nil":                   nil,
		"nil pointer":           (*waymark.ToolCall)(nil),
		"a call without an id":  waymark.ToolCall{Tool: "bash"},
		"a call without a tool": waymark.ToolCall{ID: "c"},
		"an unknown action":     waymark.ToolCall{ID: "c", Tool: "x", Action: waymark.Action{Kind: "fly"}},
		"a result without id":   waymark.ToolResult{},
		"an unknown outcome":    waymark.ToolResult{ID: "c", Outcome: "ok"},
		"negative tokens":       waymark.UserMessage{Tokens: -1},
		"negative usage":        waymark.AssistantMessage{Usage: &waymark.Usage{Output: -1}},
		"a repeated seq":        waymark.Boundary{Place: waymark.Place{Seq: 1}},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := retro.Analyze(rt.Session(rt.Human("Go."), rt.Events(event)), retro.DefaultConfig())
			if err == nil || !strings.Contains(err.Error(), "event 2") {
				t.Errorf("got %v, want an error about event 2", err)
			}
		})
	}
}

func TestPointersAreEvents(t *testing.T) {
	equal(t, analyze(t, rt.Session(rt.Human("Go."))), analyze(t, rt.Session(rt.Events(&waymark.UserMessage{Text: "Go."}))))
}

// errorsThenMessage streams some errors and then one human message.
func errorsThenMessage(errs ...error) iter.Seq2[waymark.Event, error] {
	return func(yield func(waymark.Event, error) bool) {
		for _, err := range errs {
			if !yield(nil, err) {
				return
			}
		}
		yield(waymark.UserMessage{Text: "Go."}, nil)
	}
}

func TestStreamErrors(t *testing.T) {
	cfg := retro.DefaultConfig()
	if _, err := retro.AnalyzeStream(waymark.Header{}, nil, cfg); err == nil {
		t.Error("a nil stream gave no error")
	}
	if _, err := retro.AnalyzeStream(waymark.Header{}, errorsThenMessage(io.ErrClosedPipe), cfg); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v, want the stream's error", err)
	}
	torn := waymark.Issue{Line: 3, Message: "torn"}
	report, err := retro.AnalyzeStream(waymark.Header{}, errorsThenMessage(slices.Repeat([]error{torn}, 130)...), cfg)
	if err != nil {
		t.Fatal(err)
	}
	equal(t, 1, report.Counts.HumanMessages)
	equal(t, append(slices.Repeat([]waymark.Issue{torn}, 100), waymark.Issue{Message: "30 more issues are not listed"}), report.Issues)
}

func TestIssuesOfEvents(t *testing.T) {
	report := analyze(t, rt.Session(rt.Events(
		waymark.ToolCall{Place: waymark.Place{Line: 7}},
		waymark.ToolResult{Place: waymark.Place{Line: 8}, ID: "lost"},
	)))
	equal(t, []waymark.Issue{
		{Line: 7, Message: "skipped: a call needs an id and a tool", Skipped: true},
		{Line: 8, Message: "the result at seq 1 answers no open call"},
	}, report.Issues)
}

func TestAgentsInOneLogAreKeptApart(t *testing.T) {
	session := rt.Session(rt.Times(4, rt.Shell("make").Fails("no rule")))
	equal(t, 1, len(analyze(t, session).Findings))
	for i, event := range session.Events[4:] {
		at := event.Where()
		at.Agent = "child"
		session.Events[4+i] = event.At(at)
	}
	equal(t, 0, len(analyze(t, session).Findings))
}

func TestConfigValidation(t *testing.T) {
	for key, spoilers := range map[string][]option{
		"failLoopMin": {func(c *retro.Config) { c.FailLoopMin = 1 }, func(c *retro.Config) { *c = retro.Config{} }},
		"rereadMin":   {func(c *retro.Config) { c.RereadMin = 1 }},
		"topN":        {func(c *retro.Config) { c.TopN = 0 }},
		"similarityThreshold": {
			func(c *retro.Config) { c.SimilarityThreshold = 0 },
			func(c *retro.Config) { c.SimilarityThreshold = 1.01 },
			func(c *retro.Config) { c.SimilarityThreshold = math.NaN() },
		},
		"bigOutputTokens": {
			func(c *retro.Config) { c.BigOutputTokens = -1 },
			func(c *retro.Config) { c.BigOutputTokens = math.Inf(1) },
			func(c *retro.Config) { c.BigOutputTokens = math.NaN() },
		},
		"volatileArgumentKeys":  {func(c *retro.Config) { c.VolatileArgumentKeys = []string{""} }},
		"temporaryPathPrefixes": {func(c *retro.Config) { c.TemporaryPathPrefixes = []string{""} }},
		"correctionKeywords":    {func(c *retro.Config) { c.CorrectionKeywords = []string{""} }, func(c *retro.Config) { c.CorrectionKeywords = []string{" "} }},
		"tokenEstimator":        {func(c *retro.Config) { c.TokenEstimator = "words" }},
		`"R1"`:                  {func(c *retro.Config) { c.Rules = append(c.Rules, retro.RepeatedFailure()) }},
		`"mine"`:                {func(c *retro.Config) { c.Rules = []retro.Rule{{ID: "mine"}} }},
	} {
		for i, spoil := range spoilers {
			cfg := retro.DefaultConfig()
			spoil(&cfg)
			if _, err := retro.Analyze(waymark.Session{}, cfg); err == nil || !strings.Contains(err.Error(), key) {
				t.Errorf("case %d: got %v, want an error that names %s", i, err, key)
			}
		}
	}
}

// The time per call should not grow with the length of the session.
func BenchmarkAnalyze(b *testing.B) {
	source := strings.Repeat("func add(a, b int) int { return a + b }\n", 100)
	for _, calls := range []int{1000, 10000} {
		var steps []rt.Step
		for i := range calls / 5 {
			file := fmt.Sprintf("pkg/file%d.go", i)
			steps = append(steps, rt.Human("Fix "+file), rt.Read(file).Prints(source), rt.Edit(file, "a + b", "b + a"),
				rt.Times(3, rt.Shell("go test ./...").Fails("--- FAIL: TestAdd (0.01s)")))
		}
		session, cfg := rt.Session(steps...), retro.DefaultConfig()
		b.Run(fmt.Sprintf("calls=%d", calls), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := retro.Analyze(session, cfg); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*calls), "ns/call")
		})
	}
}
