package retro

import (
	"cmp"
	"slices"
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
	seqs     []seqEntry          // in order
	lost     map[*request]amount // what was paid for lost caches
	commands commandList
	clock    time.Time // the latest time seen
	hasUsage bool
	total    amount // known once the bill is closed
}

// An account is the requests of one agent.
type account struct {
	number   int32
	requests []request
	context  int   // the tokens of text since the latest compaction
	sent     int   // how many of them the latest request had
	era      int32 // counts the compactions
	caches   bool  // the provider has been seen to cache

	// What is known of the latest request, by which the next one is told from it.
	step, turn                   int
	hasUsage, hasCalls, answered bool
}

// A request is small, since a long session has millions.
type request struct {
	// The tokens are its usage if that was logged, and otherwise an estimate.
	input, output, cacheRead, cacheWrite int32
	era, calls                           int32
	seconds                              float32
	logged                               bool
	owner                                *claim // the finding that is charged all of it
}

// context returns all the input tokens of a request.
func (r *request) context() float64 {
	return float64(r.input) + float64(r.cacheRead) + float64(r.cacheWrite)
}

type requestRef struct {
	*account
	index int
}

func (r requestRef) request() *request { return &r.requests[r.index] }

// A seqEntry says which request an event belongs to.
type seqEntry struct {
	seq            int
	account, index int32
}

// remember files an event under the latest request of an account.
func (b *bill) remember(seq int, a *account) {
	b.seqs = append(b.seqs, seqEntry{seq, a.number, int32(len(a.requests) - 1)})
}

// find returns the request of a call, or of a message that has usage.
func (b *bill) find(seq int) (requestRef, bool) {
	i, ok := slices.BinarySearchFunc(b.seqs, seq, func(e seqEntry, seq int) int { return cmp.Compare(e.seq, seq) })
	if !ok {
		return requestRef{}, false
	}
	return requestRef{b.accounts[b.seqs[i].account], int(b.seqs[i].index)}, true
}

// small fits a count of tokens into a field of a request.
func small(tokens int) int32 { return int32(min(max(tokens, 0), maxTokens)) }

// write adds to the estimate of a request's output.
func (r *request) write(tokens int) {
	if !r.logged {
		r.output = small(int(r.output) + tokens)
	}
}

func newBill(prices Prices) *bill {
	return &bill{
		prices: prices, weights: prices.weights(),
		byAgent: map[string]*account{}, lost: map[*request]amount{},
		commands: commandList{chains: map[string]chain{}},
	}
}

func (b *bill) account(agent string) *account {
	a := b.byAgent[agent]
	if a == nil {
		a = &account{number: int32(len(b.accounts))}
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
			a.latest().request().seconds += float32(at.Time.Sub(b.clock).Seconds())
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
	r.write(tokens)
	if hasUsage {
		r.input, r.output = small(m.Usage.Input), small(m.Usage.Output)
		r.cacheRead, r.cacheWrite = small(m.Usage.CacheRead), small(m.Usage.CacheWrite)
		r.logged = true
		a.caches = a.caches || r.cacheRead > 0 || r.cacheWrite > 0
		a.hasUsage, b.hasUsage = true, true
		b.remember(m.Seq, a)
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
	b.remember(call.Seq, a)
}

// enter begins a request, unless the event continues the latest one. The estimate takes
// the text that the request before it had to be cached.
func (a *account) enter(at waymark.Place, continues bool) {
	if continues && len(a.requests) > 0 {
		a.step = cmp.Or(a.step, at.Step)
		return
	}
	a.requests = append(a.requests, request{era: a.era, input: small(a.context - a.sent), cacheRead: small(a.sent)})
	a.sent = a.context
	a.step, a.turn = at.Step, at.Turn
	a.hasUsage, a.hasCalls, a.answered = false, false, false
}

func (a *account) latest() requestRef { return requestRef{a, len(a.requests) - 1} }

// attempt takes a call with the sizes of its arguments and of its result.
func (b *bill) attempt(a *waymark.Attempt, arguments, result int) {
	ref, ok := b.find(a.Call.Seq)
	if !ok {
		return
	}
	r := ref.request()
	r.write(arguments)
	ref.context += arguments + result
	if tries.WaitedForUser(a) && !a.Result.ByUser {
		r.seconds = max(r.seconds-float32(tries.Took(a).Seconds()), 0)
	}
	b.count(a, ref, result)
}
