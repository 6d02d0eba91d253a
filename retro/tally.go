package retro

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/redact"
)

const (
	maxIssues      = 100
	maxHeaderField = 1000 // in characters
	// maxTokens bounds a reported count, so that no sum of them overflows.
	maxTokens = 1 << 30
)

// A tally counts and measures a session.
type tally struct {
	pass  *Pass
	meter *meter

	counts  Counts
	usage   Usage
	content Content
	checks  checks
	bill    *bill
	began   time.Time // of the first event that has a time
	turn    int
	top     []Output
	sorted  bool // the first TopN of top are in order

	costs   []callCost            // in the order of their results, until they are charged
	scripts map[string]*scriptRun // by ID, until their results

	issues     []waymark.Issue
	moreIssues int
}

// A callCost is the tokens of a call and its result.
type callCost struct{ seq, tokens int }

func (c callCost) compare(seq int) int { return cmp.Compare(c.seq, seq) }

// A scriptRun is the calls that a script has made so far.
type scriptRun struct {
	seqs, bytes []int
	failed      bool
}

func newTally(pass *Pass, meter *meter) *tally {
	t := &tally{pass: pass, meter: meter, scripts: map[string]*scriptRun{}}
	t.bill = newBill(pass.Config.Prices)
	t.content.Estimator = meter.estimator
	t.counts.Tools = map[string]int{}
	t.counts.Outcomes = map[waymark.Outcome]int{
		waymark.Success: 0, waymark.Failure: 0, waymark.Interrupted: 0, waymark.Denied: 0, waymark.Unknown: 0, waymark.Unresolved: 0,
	}
	return t
}

func (t *tally) event(event waymark.Event) {
	at := event.Where()
	if at.Inherited {
		t.counts.Inherited++
		return
	}
	if t.began.IsZero() {
		t.began = at.Time
	}
	active, before := true, t.content.Tokens
	switch e := event.(type) {
	case waymark.UserMessage:
		active = !e.Injected
		if active {
			t.counts.HumanMessages++
		}
		t.content.Tokens += t.meter.size(e.Tokens, e.Text)
	case waymark.AssistantMessage:
		t.content.Tokens += t.meter.size(e.Tokens, e.Text, e.Reasoning)
		if u := e.Usage; u != nil && *u != (waymark.Usage{}) {
			t.usage.Input += min(u.Input, maxTokens)
			t.usage.Output += min(u.Output, maxTokens)
			t.usage.CacheRead += min(u.CacheRead, maxTokens)
			t.usage.CacheWrite += min(u.CacheWrite, maxTokens)
			t.usage.Responses++
		}
	case waymark.Compaction:
		t.counts.Compactions++
		t.content.Tokens += t.meter.size(0, e.Summary)
		active = false
	case waymark.ToolCall:
	default:
		active = false
	}
	t.bill.event(event, t.content.Tokens-before)
	if active && at.Turn != t.turn {
		t.turn = at.Turn
		t.counts.Turns++
	}
}

func (t *tally) attempt(a *waymark.Attempt) {
	t.checks.attempt(a)
	if a.Call.Script != "" {
		t.counts.ScriptCalls++
		t.bill.attempt(a, 0, 0)
		run := t.scripts[a.Call.Script]
		if run == nil {
			run = &scriptRun{}
			t.scripts[a.Call.Script] = run
		}
		run.seqs, run.bytes = append(run.seqs, a.Call.Seq), append(run.bytes, len(a.Call.Args)+len(a.Result.Text)+1)
		run.failed = run.failed || a.Outcome == waymark.Failure
		return
	}
	output := t.pass.ResultTokens(a)
	cost := t.meter.size(a.Call.Tokens, a.Call.Args) + output
	t.content.Tokens += cost
	t.bill.attempt(a, cost-output, output)
	outcome := a.Outcome
	if run := t.scripts[a.Call.ID]; run != nil {
		delete(t.scripts, a.Call.ID)
		t.divide(cost, run)
		if run.failed && outcome == waymark.Success {
			outcome = waymark.Failure
		}
	} else {
		t.costs = append(t.costs, callCost{a.Call.Seq, cost})
	}
	t.counts.ToolCalls++
	t.counts.Outcomes[outcome]++
	t.counts.Tools[a.Call.Tool]++
	t.rankOutput(a, output)
}

// divide shares the cost of a script among its calls, by their text.
func (t *tally) divide(cost int, run *scriptRun) {
	total := 0
	for _, n := range run.bytes {
		total += n
	}
	for i, seq := range run.seqs {
		t.costs = append(t.costs, callCost{seq, cost * run.bytes[i] / total})
	}
}

// rankOutput keeps a result if it may be among the largest. Sorting only now and
// then keeps a large TopN from costing more than its share.
func (t *tally) rankOutput(a *waymark.Attempt, size int) {
	n := t.pass.Config.TopN
	if size == 0 || len(t.top) >= n && size <= t.top[n-1].Tokens && t.sorted {
		return
	}
	t.top = append(t.top, Output{Evidence: a.Evidence(), Tool: a.Call.Tool, Subject: a.Name(), Tokens: size, Reported: a.Result.Tokens > 0})
	if len(t.top)/2 >= n {
		t.trimOutputs()
	}
}

func (t *tally) trimOutputs() {
	slices.SortStableFunc(t.top, func(a, b Output) int { return b.Tokens - a.Tokens })
	t.top, t.sorted = t.top[:min(len(t.top), t.pass.Config.TopN)], true
}

func (t *tally) orphan(result waymark.ToolResult) {
	t.content.Tokens += t.meter.size(result.Tokens, result.Seen())
	t.issue(waymark.Issue{Line: result.Line, Message: fmt.Sprintf("the result at seq %d answers no open call", result.Seq)})
}

func (t *tally) issue(issue waymark.Issue) {
	if len(t.issues) == maxIssues {
		t.moreIssues++
		return
	}
	issue.Message = t.pass.project.Excerpt(issue.Message, 300)
	t.issues = append(t.issues, issue)
}

// charge fills in what each finding could have saved, and returns the total with
// each call counted once.
func (t *tally) charge(findings []Finding) (total int) {
	costs := t.costs
	t.costs = nil
	slices.SortFunc(costs, func(a, b callCost) int { return a.compare(b.seq) })
	charged := make([]bool, len(costs))
	for i := range findings {
		f := &findings[i]
		f.AvoidableTokens = 0
		for _, e := range f.repeated() {
			call, ok := slices.BinarySearchFunc(costs, e.CallSeq, callCost.compare)
			if !ok {
				continue
			}
			f.AvoidableTokens += costs[call].tokens
			if !charged[call] {
				charged[call] = true
				total += costs[call].tokens
			}
		}
	}
	return total
}

func (t *tally) report() *Report {
	h := t.pass.Header
	mask := func(text string) string {
		return redact.Project{Home: t.pass.Config.Home}.Excerpt(text, maxHeaderField)
	}
	r := &Report{
		SchemaVersion: SchemaVersion,
		Language:      cmp.Or(t.pass.Config.Language, English),
		Session:       Session{ID: mask(h.ID), Host: mask(h.Host), Cwd: mask(h.Cwd), Subagent: h.Subagent, Fork: h.Fork, Parent: mask(h.Parent)},
		Counts:        t.counts,
		TopOutputs:    []Output{},
		Content:       t.content,
		Cost:          t.bill.cost(t.bill.total),
		Commands:      t.bill.byCommand(t.pass),
		Currency:      t.pass.excerpt(t.pass.Config.Prices.Currency),
		Usage:         t.usage,
		Verification:  t.checks.list(t.pass),
		Issues:        append([]waymark.Issue{}, t.issues...),
	}
	if !h.Created.IsZero() {
		r.Session.Created = h.Created.UTC().Format(time.RFC3339)
	}
	r.Counts.Tools = map[string]int{}
	for tool, n := range t.counts.Tools {
		r.Counts.Tools[t.pass.excerpt(tool)] += n
	}
	t.trimOutputs()
	for _, output := range t.top {
		output.Tool, output.Subject = t.pass.excerpt(output.Tool), t.pass.excerpt(output.Subject)
		output.Share = share(output.Tokens, t.content.Tokens)
		r.TopOutputs = append(r.TopOutputs, output)
	}
	r.Content.Method = t.meter.method()
	if t.moreIssues > 0 {
		r.Issues = append(r.Issues, waymark.Issue{Message: fmt.Sprintf("%d more issues are not listed", t.moreIssues)})
	}
	return r
}

// share returns part of whole, to four decimal places.
func share(part, whole int) float64 {
	if whole == 0 {
		return 0
	}
	return math.Round(float64(part)/float64(whole)*1e4) / 1e4
}
