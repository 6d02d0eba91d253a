package retro_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/retro"
	rt "github.com/waymark/waymark/retro/retrotest"
)

func used(u waymark.Usage) rt.Step { return rt.Events(waymark.AssistantMessage{Usage: &u}) }

func allRules(c *retro.Config) { c.Rules = retro.DefaultRules() }

// Whichever side of its calls a host logs a request's usage on, the repeats cost 2 + 4.
func TestUsageBelongsToItsRequest(t *testing.T) {
	for _, order := range []string{"usage call result", "call usage result", "call result usage"} {
		var events []waymark.Event
		for i := range 3 {
			id := fmt.Sprint(i)
			for part := range strings.FieldsSeq(order) {
				events = append(events, map[string]waymark.Event{
					"usage":  waymark.AssistantMessage{Usage: &waymark.Usage{Input: 1 << i}},
					"call":   waymark.ToolCall{ID: id, Tool: "bash", Args: `{"command":"make"}`},
					"result": waymark.ToolResult{ID: id, Outcome: waymark.Failure, Text: "no rule"},
				}[part])
			}
		}
		report := analyze(t, waymark.Session{Events: events})
		equal(t, retro.Cost{Requests: 2, InputTokens: 6, WeightedTokens: 6, Share: 0.8571}, report.Findings[0].Cost)
		equal(t, 3, report.Cost.Requests)
	}
}

func TestWeightsAndMoney(t *testing.T) {
	session := rt.Session(used(waymark.Usage{Input: 1000, Output: 100, CacheRead: 50_000, CacheWrite: 400}))
	for _, test := range []struct {
		prices   retro.Prices
		weighted int
		money    float64
	}{
		{retro.Prices{}, 7000, 0},
		{retro.Prices{Input: 3}, 7000, 0.021},
		{retro.Prices{Input: 2, Output: 16, CacheRead: 1, CacheWrite: 2}, 27_200, 0.0544},
	} {
		cost := analyze(t, session, func(c *retro.Config) { c.Prices = test.prices }).Cost
		equal(t, retro.Cost{Requests: 1, InputTokens: 51_400, OutputTokens: 100, WeightedTokens: test.weighted, Share: 1, Money: test.money}, cost)
	}
	cfg := retro.DefaultConfig()
	cfg.Prices.Output = 15
	if err := cfg.Validate(); err == nil || !strings.Contains(err.Error(), "prices.input") {
		t.Errorf("a price with none for input: got %v", err)
	}
}

func TestWithoutUsageTheContextIsEstimated(t *testing.T) {
	call := sized(rt.Shell("ls"), 990)
	cost := analyze(t, rt.Session(call, call, call, rt.Compaction("1234"), call)).Cost
	equal(t, "4 3001 true", fmt.Sprint(cost.Requests, cost.InputTokens, cost.Estimated))
}

func TestAnOutputIsChargedUpToTheCompaction(t *testing.T) {
	later := seq(used(waymark.Usage{CacheRead: 20_000}), rt.Shell("ls"))
	first := seq(used(waymark.Usage{Input: 100}), sized(rt.Shell("git log -p"), 9000))
	session := rt.Session(first, rt.Times(10, later), rt.Compaction("So far."), later)
	report := analyze(t, session, func(c *retro.Config) { c.Rules = append(c.Rules, retro.CarriedOutput()) })
	costs := map[string]string{}
	for _, f := range report.Findings {
		costs[f.ID] = fmt.Sprint(f.Cost.InputTokens, f.Cost.WeightedTokens, f.Under)
	}
	equal(t, "90000 9000", costs["R13-1"])
	equal(t, "0 0R13-1", costs["R3-1"])
	for _, c := range report.Commands {
		costs[c.Command] = fmt.Sprint(c.Cost.InputTokens)
	}
	equal(t, "90000", costs["git log"])
}

func TestAnOutputCostsNoMoreThanTheContextGrew(t *testing.T) {
	first := seq(used(waymark.Usage{CacheRead: 20_000}), sized(rt.Shell("git log -p"), 9000))
	later := seq(used(waymark.Usage{CacheRead: 23_000}), rt.Shell("ls"))
	report := analyze(t, rt.Session(first, rt.Times(10, later)), func(c *retro.Config) {
		c.Rules = []retro.Rule{retro.CarriedOutput()}
	})
	equal(t, 30_000, report.Findings[0].Cost.InputTokens)
	if got := report.Findings[0].Summary; !strings.HasSuffix(got, "only about 3,000 of those tokens reached the model.") {
		t.Errorf("got %q", got)
	}
}

func TestRequestsWithNoUsageAreNotCalledFree(t *testing.T) {
	loop := rt.Times(3, rt.Shell("make").Fails("no rule"))
	text := render(t, analyze(t, rt.Session(used(waymark.Usage{Input: 1}), loop)))["txt"]
	for _, want := range []string{"2 requests, with no usage logged", "3 requests, 1 input token\n"} {
		if !strings.Contains(text, want) {
			t.Errorf("want %q in:\n%s", want, text)
		}
	}
}

func TestALostCacheIsChargedItsSurcharge(t *testing.T) {
	cost := analyze(t, rt.Session(cacheLostOverLunch()), allRules).Findings[0].Cost
	equal(t, [2]int{160_000, 184_000}, [2]int{cost.InputTokens, cost.WeightedTokens})
}

func TestTheUsersTimeIsNotCounted(t *testing.T) {
	at := func(second int) waymark.Place { return waymark.Place{Time: time.Unix(int64(second), 0)} }
	report := analyze(t, rt.Session(rt.Events(
		waymark.UserMessage{Place: at(1), Text: "Go."},
		waymark.ToolCall{Place: at(3), ID: "a", Tool: "bash"}, waymark.ToolResult{Place: at(33), ID: "a"},
		waymark.ToolCall{Place: at(34), ID: "b", Tool: "ask_user"}, waymark.ToolResult{Place: at(900), ID: "b"},
		waymark.UserMessage{Place: at(5000), Text: "More."}, waymark.AssistantMessage{Place: at(5004), Text: "Done."},
	)))
	equal(t, 2+30+1+4, report.Cost.Seconds)
}

func TestALoopIsFoldedUnderItsEpisode(t *testing.T) {
	report := analyze(t, rt.Session(
		rt.Human("Run the tests."), rt.Times(3, rt.Shell("npm test").Fails("Missing script")), rt.Shell("npm run test:unit"),
	), allRules)
	var got []string
	for _, f := range report.Findings {
		got = append(got, fmt.Sprintf("%s under %q, %d requests", f.ID, f.Under, f.Cost.Requests))
	}
	equal(t, []string{`R7-1 under "", 3 requests`, `R1-1 under "R7-1", 0 requests`}, got)
	equal(t, report.Findings[0].Cost, report.Waste)
}

func TestASlipDoesNotLead(t *testing.T) {
	report := analyze(t, rt.Session(rt.Shell("git push").Fails("no upstream"), rt.Shell("git push -u origin tax")), allRules)
	equal(t, true, report.Findings[0].Weak)
	if text := render(t, report)["txt"]; !strings.Contains(text, "No clear waste") {
		t.Errorf("want a clean headline:\n%s", text)
	}
}

func TestNoCommandPaysForACacheMiss(t *testing.T) {
	costOfLast := func(last waymark.Usage) int {
		session := rt.Session(used(waymark.Usage{CacheWrite: 40_000}), rt.Shell("ls"), used(last), rt.Shell("git push"))
		return analyze(t, session, allRules).Commands[0].Cost.WeightedTokens
	}
	const warm = 40_000/10 + 800*5/4
	equal(t, warm, costOfLast(waymark.Usage{CacheRead: 40_000, CacheWrite: 800}))
	equal(t, warm, costOfLast(waymark.Usage{CacheRead: 5000, CacheWrite: 35_800}))
}

func TestNoEpisodePaysForACacheMiss(t *testing.T) {
	edit := rt.Edit("tax.go", "a", "b")
	cached := used(waymark.Usage{CacheWrite: 40_000})
	report := analyze(t, rt.Session(cached, edit, rt.Human("Lint fails in CI."), cached, edit), allRules)
	equal(t, 40_000/10, report.Findings[0].Cost.WeightedTokens)
}

func TestAnEpisodeThatAnotherHasToldIsFolded(t *testing.T) {
	stale := func(file, old string) rt.Call {
		return rt.Edit(file, old, "b").Fails("String to replace not found in file.")
	}
	other := seq(rt.Edit("a.go", "a", "b").Prints(""), rt.Edit("b.go", "a", "b").Prints(""), rt.Shell("make").Prints(""))
	report := analyze(t, rt.Session(
		rt.Human("Fix the cart."), stale("cart.go", "a"), rt.Read("cart.go").Prints("c"), stale("cart.go", "x y z"),
		rt.Read("cart.go").Prints("c"), rt.Edit("cart.go", "c", "b").Prints(""), other, stale("tax.go", "a"),
	), allRules)
	var got []string
	for _, f := range report.Findings {
		got = append(got, fmt.Sprintf("%s under %q", f.ID, f.Under))
	}
	equal(t, []string{`R7-1 under ""`, `R16-1 under "R7-1"`}, got)
}
