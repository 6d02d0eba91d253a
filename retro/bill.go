package retro

import (
	"cmp"
	"math"
	"time"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/tries"
)

// A bill lists the requests that a session made of the model, and what each one cost.
type bill struct {
	prices   Prices
	weights  weights
	accounts []*account // in order of appearance
	byAgent  map[string]*account
	bySeq    map[int]requestRef // of each call, and of each message that has usage
	commands map[string]*commandCalls
	clock    time.Time // the latest time seen
	hasUsage bool
	total    amount // known once the bill is closed
}

// An account is the requests of one agent.
type account struct {
	requests []request
	context  int // the tokens of text since the latest compaction
	sent     int // how many of them the latest request had
	era      int // counts the compactions

	// What is known of the latest request, by which the next one is told from it.
	step, turn                   int
	hasUsage, hasCalls, answered bool
}

type request struct {
	usage    waymark.Usage
	estimate waymark.Usage // stands in for the usage if the session has none
	seconds  float64
	era      int
	calls    int

	lost  amount // what it paid for a lost cache
	left  amount // what no finding has been charged
	owner *claim // the finding that is charged all of it
}

type requestRef struct {
	*account
	index int
}

func (r requestRef) request() *request { return &r.requests[r.index] }

func newBill(prices Prices) *bill {
	return &bill{
		prices: prices, weights: prices.weights(),
		byAgent: map[string]*account{}, bySeq: map[int]requestRef{}, commands: map[string]*commandCalls{},
	}
}

func (b *bill) account(agent string) *account {
	a := b.byAgent[agent]
	if a == nil {
		a = &account{}
		b.byAgent[agent] = a
		b.accounts = append(b.accounts, a)
	}
	return a
}

// event takes an event with the size of its text, unless it is a call or a result.
func (b *bill) event(event waymark.Event, tokens int) {
	at := event.Where()
	a := b.account(at.Agent)
	isWork := false // the time up to this event was the model's or a tool's
	switch e := event.(type) {
	case waymark.AssistantMessage:
		b.respond(a, e, tokens)
		isWork = true
	case waymark.ToolCall:
		b.call(a, e)
		isWork = true
	case waymark.ToolResult:
		a.answered = true
		isWork = !e.ByUser
	case waymark.UserMessage:
		a.answered = a.answered || !e.Injected
	case waymark.Compaction:
		a.answered = true
		a.context, a.sent = 0, 0
		a.era++
	}
	a.context += tokens
	if at.Time.After(b.clock) {
		if isWork && !b.clock.IsZero() && len(a.requests) > 0 {
			a.latest().request().seconds += at.Time.Sub(b.clock).Seconds()
		}
		b.clock = at.Time
	}
}

// respond finds the request of a message. Hosts log the usage of a response before its
// calls, after them, or after their results.
func (b *bill) respond(a *account, m waymark.AssistantMessage, tokens int) {
	hasUsage := m.Usage != nil && *m.Usage != (waymark.Usage{})
	continues := !a.answered
	switch {
	case hasUsage && a.hasUsage:
		continues = false
	case m.Step != 0 && a.step != 0:
		continues = m.Step == a.step && (m.Turn == a.turn || tokens == 0)
	case tokens == 0:
		continues = true
	}
	a.enter(m.Place, continues)
	r := a.latest().request()
	r.estimate.Output += tokens
	if hasUsage {
		r.usage = bounded(*m.Usage)
		a.hasUsage, b.hasUsage = true, true
		b.bySeq[m.Seq] = a.latest()
	}
}

func bounded(u waymark.Usage) waymark.Usage {
	return waymark.Usage{
		Input: min(u.Input, maxTokens), Output: min(u.Output, maxTokens),
		CacheRead: min(u.CacheRead, maxTokens), CacheWrite: min(u.CacheWrite, maxTokens),
	}
}

func (b *bill) call(a *account, call waymark.ToolCall) {
	continues := !a.hasCalls && !a.answered
	switch {
	case call.Script != "":
		continues = true
	case call.Step != 0 && a.step != 0:
		continues = call.Step == a.step && call.Turn == a.turn
	}
	a.enter(call.Place, continues)
	a.hasCalls = true
	b.bySeq[call.Seq] = a.latest()
}

// enter begins a request, unless the event continues the latest one. The estimate takes
// the text that the request before it had to be cached.
func (a *account) enter(at waymark.Place, continues bool) {
	if continues && len(a.requests) > 0 {
		a.step = cmp.Or(a.step, at.Step)
		return
	}
	a.requests = append(a.requests, request{era: a.era, estimate: waymark.Usage{Input: a.context - a.sent, CacheRead: a.sent}})
	a.sent = a.context
	a.step, a.turn = at.Step, at.Turn
	a.hasUsage, a.hasCalls, a.answered = false, false, false
}

func (a *account) latest() requestRef { return requestRef{a, len(a.requests) - 1} }

// attempt takes a call with the sizes of its arguments and of its result.
func (b *bill) attempt(a *waymark.Attempt, arguments, result int) {
	ref, ok := b.bySeq[a.Call.Seq]
	if !ok {
		return
	}
	r := ref.request()
	r.estimate.Output += arguments
	ref.context += arguments + result
	if tries.AsksUser(a) && !a.Result.ByUser && !a.Call.Time.IsZero() && a.Result.Time.After(a.Call.Time) {
		r.seconds = max(r.seconds-a.Result.Time.Sub(a.Call.Time).Seconds(), 0)
	}
	b.count(a, ref, result)
}

// close prices each request. If the log has any usage, a request without costs nothing,
// so that no cost exceeds what was logged.
func (b *bill) close() {
	for _, a := range b.accounts {
		for i := range a.requests {
			a.requests[i].left = b.price(&a.requests[i])
			b.total.add(a.requests[i].left, 1)
		}
	}
}

func (b *bill) price(r *request) amount {
	u := r.estimate
	if b.hasUsage {
		u = r.usage
	}
	return amount{
		requests:    1,
		input:       float64(u.Input) + float64(u.CacheRead) + float64(u.CacheWrite),
		output:      float64(u.Output),
		inputWeight: float64(u.Input) + float64(u.CacheRead)*b.weights.cacheRead + float64(u.CacheWrite)*b.weights.cacheWrite,
		seconds:     r.seconds,
	}
}

// cost rounds an amount down, so that parts never add up to more than their whole.
func (b *bill) cost(a amount) Cost {
	down := func(x float64) int { return int(x + 1e-6) } // 1e-6 makes up for rounding in sums
	c := Cost{
		Requests: down(a.requests), InputTokens: down(a.input), OutputTokens: down(a.output),
		WeightedTokens: down(b.weights.of(a)), Seconds: down(a.seconds),
	}
	c.Estimated = !b.hasUsage && c.WeightedTokens > 0
	if whole := b.weights.of(b.total); whole > 0 {
		c.Share = float64(down(b.weights.of(a)/whole*1e4)) / 1e4
	}
	c.Money = math.Floor(min(b.weights.of(a)*b.prices.Input, math.MaxInt64)/100) / 1e4
	return c
}
