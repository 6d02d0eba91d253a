package retrotest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/google/go-cmp/cmp"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/retro"
)

// Deterministic is the law that the same events give the same report: in memory,
// again as a stream, and after a trip through the neutral log.
func Deterministic(rule retro.Rule, session waymark.Session) error {
	session = numbered(session, 0)
	cfg := only(rule)
	want, err := retro.Analyze(session, cfg)
	if err != nil {
		return err
	}
	log, err := neutralLog(session)
	if err != nil {
		return err
	}
	header, events, err := waymark.ReadLog(bytes.NewReader(log))
	if err != nil {
		return err
	}
	logged, logErr := retro.AnalyzeStream(header, events, cfg)
	streamed, streamErr := retro.AnalyzeStream(session.Header, session.All(), cfg)
	return errors.Join(logErr, streamErr,
		same("a second run, as a stream, changed the report", want, streamed),
		same("the neutral log changed the report", want, logged))
}

// RealEvidence is the law that evidence names events of the session that are not
// inherited, with their own lines, and that a CallSeq names a call.
func RealEvidence(rule retro.Rule, session waymark.Session) error {
	session = numbered(session, 0)
	report, err := retro.Analyze(session, only(rule))
	if err != nil {
		return err
	}
	own := map[int]waymark.Event{}
	for _, event := range session.Events {
		if at := event.Where(); !at.Inherited {
			own[at.Seq] = event
		}
	}
	for _, f := range report.Findings {
		for _, e := range f.Evidence {
			if event := own[e.Seq]; event == nil || event.Where().Line != e.Line || e.Turn < 1 {
				return fmt.Errorf("the evidence %+v of %s names no event", e, f.ID)
			}
			if _, ok := own[e.CallSeq].(waymark.ToolCall); !ok && e.CallSeq != 0 {
				return fmt.Errorf("the evidence %+v of %s names no call", e, f.ID)
			}
		}
	}
	return nil
}

// BoundedWaste is the law that no finding has more avoidable tokens than the
// whole report, nor the report more than the session has content.
func BoundedWaste(rule retro.Rule, session waymark.Session) error {
	report, err := retro.Analyze(session, only(rule))
	if err != nil {
		return err
	}
	total := report.Content.AvoidableTokens
	if total < 0 || total > report.Content.Tokens {
		return fmt.Errorf("%d of %d tokens are avoidable", total, report.Content.Tokens)
	}
	for _, f := range report.Findings {
		if f.AvoidableTokens > total {
			return fmt.Errorf("%s counts a call twice: it has %d of the %d avoidable tokens", f.ID, f.AvoidableTokens, total)
		}
	}
	return nil
}

// Monotonic is the law that raising FailLoopMin, RereadMin or BigOutputTokens
// never adds a repeated call. SimilarityThreshold is exempt: raising it can split
// a run, and the new first call may be like calls that the old one was not.
func Monotonic(rule retro.Rule, session waymark.Session) error {
	const lowest, highest, tokensPerStep = 2, 5, 2000
	var lower []int
	for n := lowest; n <= highest; n++ {
		cfg := only(rule)
		cfg.FailLoopMin, cfg.RereadMin, cfg.BigOutputTokens = n, n, float64(n-lowest)*tokensPerStep
		report, err := retro.Analyze(session, cfg)
		if err != nil {
			return err
		}
		calls := repeatedCalls(report)
		for _, seq := range calls {
			if _, found := slices.BinarySearch(lower, seq); n > lowest && !found {
				return fmt.Errorf("the call at seq %d is repeated at a threshold of %d but not of %d", seq, n, n-1)
			}
		}
		lower = calls
	}
	return nil
}

// IgnoresInjected is the law that an injected message after every event changes
// no finding. None is put after a reply, since replies that keep being sent back are a loop.
func IgnoresInjected(rule retro.Rule, session waymark.Session) error {
	session = numbered(session, 0)
	return sameFindings("injected messages", rule, session, withInjected(session))
}

// IgnoresKeyOrder is the law that the order of the keys in arguments changes no
// finding. It reorders those of every other call.
func IgnoresKeyOrder(rule retro.Rule, session waymark.Session) error {
	return sameFindings("the order of keys", rule, session, withKeysReordered(session))
}

// IgnoresInherited is the law that a fork has the same findings whatever calls
// and corrections it inherited, although its turns start later.
func IgnoresInherited(rule retro.Rule, session waymark.Session) error {
	history := inherited(session)
	session = numbered(session, len(history))
	fork := waymark.Session{Header: session.Header, Events: slices.Concat(history, session.Events)}
	fork.Header.Fork = true
	return sameFindings("inherited events", rule, session, fork)
}

// FindsLoop returns a law for a rule that claims to find loops. When the calls
// come one by one after any session, some of them are repeated. When they are
// issued together, or by one script, none is. Choose calls that the session does
// not make itself.
func FindsLoop(calls ...Call) Law {
	var apart []Step
	for _, call := range calls {
		apart = append(apart, call)
	}
	return func(rule retro.Rule, session waymark.Session) error {
		for _, loop := range []struct {
			how   string
			step  Step
			found bool
		}{
			{"one by one", Times(1, apart...), true},
			{"together", Together(calls...), false},
			{"by one script", Script("done", calls...), false},
		} {
			planted, start := plant(session, loop.step)
			report, err := retro.Analyze(planted, only(rule))
			if err != nil {
				return err
			}
			found := slices.ContainsFunc(repeatedCalls(report), func(seq int) bool { return seq >= start })
			if found != loop.found {
				return fmt.Errorf("calls issued %s: found a loop = %t, want %t", loop.how, found, loop.found)
			}
		}
		return nil
	}
}

func only(rule retro.Rule) retro.Config {
	cfg := retro.DefaultConfig()
	cfg.Rules = []retro.Rule{rule}
	return cfg
}

// repeatedCalls returns the seqs of the avoidable calls, in order.
func repeatedCalls(report *retro.Report) (seqs []int) {
	for _, f := range report.Findings {
		for _, e := range f.Evidence[len(f.Evidence)-f.Repeated:] {
			seqs = append(seqs, e.CallSeq)
		}
	}
	slices.Sort(seqs)
	return seqs
}

// sameFindings leaves out what may fairly shift: turns, avoidable tokens, costs, and the
// ranking that follows from them.
func sameFindings(change string, rule retro.Rule, before, after waymark.Session) error {
	var found [2]map[string]retro.Finding
	for i, session := range []waymark.Session{before, after} {
		report, err := retro.Analyze(session, only(rule))
		if err != nil {
			return err
		}
		found[i] = map[string]retro.Finding{}
		for _, f := range report.Findings {
			f.AvoidableTokens, f.Evidence = 0, slices.Clone(f.Evidence)
			f.Cost, f.Weak, f.Under = retro.Cost{}, false, ""
			for j := range f.Evidence {
				f.Evidence[j].Turn = 0
			}
			found[i][f.ID] = f
		}
	}
	return same(change+" changed the findings", found[0], found[1])
}

func same[T any](complaint string, before, after T) error {
	if diff := cmp.Diff(before, after); diff != "" {
		return fmt.Errorf("%s (-before +after):\n%s", complaint, diff)
	}
	return nil
}

func neutralLog(session waymark.Session) ([]byte, error) {
	var log bytes.Buffer
	encoder := json.NewEncoder(&log)
	err := encoder.Encode(session.Header)
	for _, event := range session.Events {
		err = errors.Join(err, encoder.Encode(event))
	}
	return log.Bytes(), err
}
