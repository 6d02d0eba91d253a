package guard

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/digest"
)

const (
	failuresToDeny = 3
	denialsIgnored = 2
	maxDeniedCalls = 16
)

// A Decision says whether a call may run. The zero value lets it.
type Decision struct {
	Deny bool
	// ID names the denial for [Guard.Allow].
	ID string
	// Reason is for the model, in place of the call's output. Observe that as a
	// result like any other: the guard does not count it as a failure.
	Reason string
	// UserText tells the user what was denied and how to lift it.
	UserText string
	// HandBack asks the host to stop and let the user speak, because the model
	// has ignored two denials.
	HandBack bool
}

// A streak is the latest call, if it failed, and how often it has done so in a row.
type streak struct {
	exact, output  uint64
	failures       int
	response, step int // of the latest failure

	denial              int // its number in the session, or 0
	denials, deniedStep int
	allowed             bool
	deniedIDs           []uint64 // calls whose results are the guard's own words
}

// Check says whether a call may run. It denies only in [Block] mode, and only the
// exact call that has just failed the same way three times running. Any other
// call, a human message or [Guard.Allow] lifts that.
func (g *Guard) Check(call waymark.ToolCall) Decision {
	g.mu.Lock()
	defer g.mu.Unlock()
	s := &g.streak
	if g.mode != Block || s.failures == 0 {
		return Decision{}
	}
	// A host may tell of a call only once its whole batch is over.
	if g.joiner.Identify(call) != s.exact {
		if call.Action.Kind != waymark.Script {
			s.lift()
		}
		return Decision{}
	}
	if s.failures < max(failuresToDeny, g.failures.Asked()) || call.Step != 0 && call.Step == s.step {
		return Decision{}
	}
	if s.allowed {
		s.allowed, s.denials = false, 0
		return Decision{}
	}
	if call.Step == 0 || call.Step != s.deniedStep {
		s.denials, s.deniedStep = s.denials+1, call.Step
	}
	if g.record.denials++; s.denial == 0 {
		s.denial = g.record.denials
	}
	s.deniedIDs = append(s.deniedIDs[max(len(s.deniedIDs)-maxDeniedCalls+1, 0):], digest.Of(call.ID))
	return g.deny()
}

func (g *Guard) deny() Decision {
	s, l := &g.streak, g.cfg.Language
	d := Decision{Deny: true, ID: s.id(), HandBack: s.denials > denialsIgnored}
	why := l.Sprintf("This call was not run: it has just failed the same way %d times, and nothing has changed.",
		"此调用未执行：它刚刚以相同方式失败了 %d 次，期间没有任何改动。", s.failures)
	d.UserText = l.Sprintf("%s: %s A message from the user lifts this, and `guard allow %s` lifts it once.",
		"%s：%s用户发送消息即可解除，`guard allow %s` 可放行一次。", mark, why, d.ID)
	next := l.Pick(" Change something first, or ask the user.", "请先做出改动，或询问用户。")
	if d.HandBack {
		next = l.Pick(" Stop and ask the user how to go on.", "请停下来，询问用户如何继续。")
	}
	if d.Reason = d.UserText + next; g.delivery == ToUser {
		d.Reason = why + next
	}
	return d
}

// Allow lets the call of the denial with this ID run once.
func (g *Guard) Allow(id string) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.streak.denial == 0 || id != g.streak.id() {
		return fmt.Errorf("no denial %.40q is in force", id)
	}
	g.streak.allowed = true
	return nil
}

func (s *streak) id() string { return "d" + strconv.Itoa(s.denial) }

func (s *streak) lift() { *s = streak{deniedIDs: s.deniedIDs} }

// called lifts the streak as soon as another call is made, as that may change
// something before its result is in.
func (s *streak) called(a *waymark.Attempt) {
	if a.Exact != s.exact && a.Call.Action.Kind != waymark.Script {
		s.lift()
	}
}

func (s *streak) wasDenied(result waymark.ToolResult) bool {
	if i := slices.Index(s.deniedIDs, digest.Of(result.ID)); i >= 0 {
		s.deniedIDs = slices.Delete(s.deniedIDs, i, i+1)
		return true
	}
	return s.denial != 0 && strings.HasPrefix(result.Text, mark)
}

func (s *streak) ended(a *waymark.Attempt) {
	switch {
	case a.Wraps, a.Outcome == waymark.Denied && (a.Exact == s.exact || a.Call.Action.Kind == waymark.Script):
	case a.Outcome != waymark.Failure || a.Waits:
		s.lift()
	case a.Exact != s.exact || a.Output != s.output:
		s.lift()
		s.exact, s.output, s.failures, s.response, s.step = a.Exact, a.Output, 1, a.Response, a.Call.Step
	case a.Response != s.response:
		s.failures, s.response, s.step = s.failures+1, a.Response, a.Call.Step
	}
}
