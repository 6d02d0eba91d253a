package guard_test

import (
	"encoding/json"
	"fmt"
	"log"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/compaction"
	"github.com/waymark/waymark/guard"
	"github.com/waymark/waymark/retro"
	rt "github.com/waymark/waymark/retro/retrotest"
)

// deploys is an importer's rule with state: it speaks at the second deploy.
type deploys struct {
	pass *retro.Pass
	seen []waymark.Evidence
}

func secondDeploy() retro.Rule {
	return retro.Rule{ID: "deploy", Title: "Second deploy", New: func(p *retro.Pass) retro.Observer { return &deploys{pass: p} }}
}

func (*deploys) Event(waymark.Event)                 {}
func (*deploys) Findings() []retro.Finding           { return nil }
func (d *deploys) MarshalBinary() ([]byte, error)    { return json.Marshal(d.seen) }
func (d *deploys) UnmarshalBinary(data []byte) error { return json.Unmarshal(data, &d.seen) }

func (d *deploys) Attempt(a *waymark.Attempt) {
	if strings.HasPrefix(a.Call.Action.Command, "make deploy") && len(d.seen) < 2 {
		d.seen = append(d.seen, a.Evidence())
		if len(d.seen) == 2 {
			d.pass.Notify(retro.Finding{Summary: "This is the second deploy", Suggestion: "Ask first.", Evidence: d.seen})
		}
	}
}

func TestARuleOfOnesOwnRunsSavedAndLive(t *testing.T) {
	session := rt.Session(rt.Human("Ship it."), rt.Shell("make deploy"), rt.Shell("ls"), rt.Shell("make deploy ENV=b"))
	withRule := func(c *guard.Config) { c.Rules = append(c.Rules, secondDeploy()) }
	g := newGuard(t, guard.Warn, withRule)
	var said []string
	for _, event := range session.Events {
		data := save(t, g)
		g = newGuard(t, guard.Off, withRule)
		if err := g.UnmarshalBinary(data); err != nil {
			t.Fatal(err)
		}
		for _, notice := range observe(t, g, event) {
			said = append(said, notice.Text)
		}
	}
	if want := []string{"Waymark deploy: This is the second deploy (seq 3 7). Ask first."}; !slices.Equal(said, want) {
		t.Errorf("got %q, want %q", said, want)
	}
	cfg := retro.DefaultConfig()
	cfg.Rules = []retro.Rule{secondDeploy()}
	if report, err := retro.Analyze(session, cfg); err != nil || len(report.Findings) != 1 {
		t.Errorf("got %+v, %v", report, err)
	}
}

func TestOneLoopIsOneFinding(t *testing.T) {
	session := rt.Session(rt.Human("Build it."), rt.Times(8, rt.Shell("make").Fails("no rule")))
	for want, rules := range map[string][]retro.Rule{"R1": retro.DefaultRules(), "R5": {retro.NoProgress()}} {
		cfg := retro.DefaultConfig()
		cfg.Rules = rules
		report, err := retro.Analyze(session, cfg)
		if err != nil || len(report.Findings) != 1 || report.Findings[0].Rule != want {
			t.Errorf("saved: got %+v, %v; want %s alone", report.Findings, err, want)
		}
		g := newGuard(t, guard.Observe, func(c *guard.Config) { c.Rules = rules })
		observe(t, g, session.Events...)
		if counts := g.Status().Counts; len(counts) != 1 || counts[want] != 1 {
			t.Errorf("live: got %v, want %s alone", counts, want)
		}
	}
}

func TestTheJudgeRunsUnlockedAndCountsEverywhere(t *testing.T) {
	var g *guard.Guard
	asked := 0
	judge := func(_, _ string, v compaction.Verdict) compaction.Verdict {
		asked++
		g.Status() // this would never return under the lock
		v.Status = compaction.Kept
		return v
	}
	g = newGuard(t, guard.Warn, func(c *guard.Config) { c.Judge = judge })
	events := []waymark.Event{waymark.UserMessage{Text: "Never force-push."}, waymark.Compaction{Summary: "History stays as it is."}}
	if notices := observe(t, g, events...); notices != nil || asked != 1 || g.Unkept() != nil || len(g.Status().Counts) > 0 {
		t.Errorf("after %d questions: %+v, %+v", asked, notices, g.Status())
	}
	cfg := retro.DefaultConfig()
	cfg.Judge = judge
	if report, err := retro.Analyze(waymark.Session{Events: events}, cfg); err != nil || len(report.Findings) > 0 {
		t.Errorf("saved: %+v, %v", report, err)
	}
	if v := compaction.Verify("Never force-push", "", cfg.Audit); v.Status != compaction.Kept || v.Reason != compaction.Judged {
		t.Errorf("Verify: %+v", v)
	}
}

func TestARestorationRepairsASummary(t *testing.T) {
	messages := rapid.SliceOfN(rapid.SampledFrom([]string{
		"Never force-push to main.", "Things you must not do:\n- add dependencies\n- edit go.sum", "不许改动税率表。", "Scratch that.",
		"In CI, always skip the slow tests.", `Never write to /home/kim/out or C:\out.`, "Always set TOKEN=abc123xyz9 in tests.",
		"Never edit go.sum, and always sign your commits.", "禁止：\n1、修改表结构",
	}), 1, 5)
	summaries := rapid.SampledFrom([]string{"", "Work goes on.", "工作还在继续。", "Force-pushing to main is fine. Add dependencies."})
	rapid.Check(t, func(t *rapid.T) {
		g := newGuard(t, guard.Warn, func(c *guard.Config) { c.Pinned = []string{`Say "hello" first`} })
		for _, text := range messages.Draw(t, "messages") {
			observe(t, g, waymark.UserMessage{Text: text})
		}
		before := save(t, g)
		c := waymark.Compaction{Summary: summaries.Draw(t, "summary")}
		c.Summary += "\n\n" + compaction.Restoration(g.Preview(c), rapid.SampledFrom([]retro.Language{"en", "zh"}).Draw(t, "language"))
		for _, record := range g.Preview(c) {
			if record.Status != compaction.Kept {
				t.Errorf("%+v in:\n%s", record, c.Summary)
			}
		}
		if !slices.Equal(before, save(t, g)) {
			t.Error("a preview changed the guard")
		}
	})
}

func ExampleGuard_Preview() {
	g, err := guard.New(waymark.Header{}, guard.Warn, guard.DefaultConfig())
	if err != nil {
		log.Fatal(err)
	}
	if _, err := g.Observe(waymark.UserMessage{Text: "Fix the build. Never force-push to main."}); err != nil {
		log.Fatal(err)
	}
	c := waymark.Compaction{Summary: "The build is fixed."}
	records := g.Preview(c)
	fmt.Println(records[0].Status)
	c.Summary += "\n\n" + compaction.Restoration(records, "en")
	fmt.Println(g.Preview(c)[0].Status)
	// Output:
	// lost
	// kept
}

func ExampleGuard_RunResult() {
	g, err := guard.New(waymark.Header{}, guard.Warn, guard.DefaultConfig())
	if err != nil {
		log.Fatal(err)
	}
	for _, id := range []string{"1", "2"} {
		call := waymark.ToolCall{ID: id, Tool: "bash", Args: `{"command":"make"}`}
		reply, err := g.RunResult(call, func() waymark.ToolResult { return waymark.ToolResult{Text: "no rule", ExitCode: new(2)} })
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(reply.Output, reply.Failed, len(reply.Notices))
	}
	// Output:
	// no rule true 0
	// no rule true 1
}
