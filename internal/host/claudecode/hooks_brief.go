package claudecode

import (
	"slices"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/format/claudecode"
	"github.com/waymark/waymark/internal/host/hook"
	"github.com/waymark/waymark/internal/host/live"
)

// The hooks of a compaction come in this order:
//
//  1. PreCompact, whose output joins the summarizer's prompt.
//  2. SubagentStop for the summarizer, which has the summary and must not answer.
//  3. SessionStart, whose answer is in the very next request, and which has no summary.
//  4. PostCompact, which has the summary and cannot answer.
//
// So the second works out what the third says. It is only a forecast, as other agents of
// the host's own stop in the same way: the audit and the ledger wait for the fourth.

// A forecast is what is known of an automatic compaction that is under way.
type forecast struct {
	expected    bool     // the summarizer has started
	restoration string   // what its summary calls for, until that is said
	keys        []uint64 // of the constraints in that
	said        bool
}

// A retelling is the transcript read into a session of its own. The agent's session is
// left alone, since the compaction may yet fail.
type retelling struct {
	*live.Session
	recollection
}

// retell returns the agent's own session if there is no transcript to ask.
func (m *hookMemory) retell(call *hook.Call) retelling {
	log := openTranscript(call)
	if log == nil {
		return retelling{Session: call.Session}
	}
	defer log.Close()
	blank, err := call.Session.Blank()
	if err != nil {
		panic(err) // the agent's session was made from the same settings
	}
	r := retelling{Session: blank}
	blank.Recall(func(yield func(waymark.Event, error) bool) {
		for event := range withTurns(log, func() {}) {
			r.note(event)
			if !yield(event, nil) {
				return
			}
		}
		// The transcript lags, and a compaction of a moment ago may not be in it.
		if r.compactions < m.compactions {
			yield(waymark.Compaction{Opaque: true}, nil)
		}
	})
	return r
}

// brief returns what the summarizer should be told.
func (m *hookMemory) brief(call *hook.Call) string {
	isAutomatic := call.Payload.Get("trigger").Is("auto")
	m.forecast = forecast{expected: isAutomatic}
	switch {
	case !call.Session.Restores():
		return ""
	case isAutomatic:
		return m.retell(call).Guard().Brief()
	case canRewind(call):
		// Any prompt may just have been rewound, even one from before a compaction, and
		// nothing shows that yet. A lost rule is still put back before the next request.
		return ""
	}
	return m.retell(call).Guard().SureBrief() // the agent is shown this one too
}

// canRewind reports whether the session has a front end, as the terminal is.
func canRewind(call *hook.Call) bool { return call.Getenv(entrypoint) != "" && !isHeadless(call) }

// foresee judges the summary of an automatic compaction before the host has taken it.
func (m *hookMemory) foresee(call *hook.Call) {
	summary := call.Payload.Get("last_assistant_message").Text()
	if !m.forecast.expected || summary == "" || !call.Session.Restores() {
		return
	}
	past := m.retell(call)
	m.forecast.restoration, m.forecast.keys = past.Foresee(waymark.Compaction{
		Summary:  claudecode.StripSummary(summary),
		Retained: slices.Concat(m.unanswered, past.unanswered),
	})
}

// resume puts back what the summary is about to lose, in time for the next request.
func (m *hookMemory) resume(call *hook.Call) {
	m.unannounced = !m.forecast.expected
	if m.forecast.restoration == "" {
		return
	}
	call.Session.Reinstate(m.forecast.restoration)
	m.forecast = forecast{keys: m.forecast.keys, said: true}
}
