package claudecode

import (
	"errors"
	"iter"
	"os"
	"slices"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/attempt"
	"github.com/waymark/waymark/internal/digest"
	"github.com/waymark/waymark/internal/format/claudecode"
	"github.com/waymark/waymark/internal/host"
	"github.com/waymark/waymark/internal/host/hook"
	"github.com/waymark/waymark/internal/redact"
)

// No payload says who wrote a prompt, what the user rewound or what a compaction
// kept. So at each compaction the hook drops the constraints that it has heard, and
// takes them from the transcript with the reader of saved logs.

// maxTranscript is the size that can be read well within the hook's time.
const maxTranscript = 256 << 20

// openTranscript returns nil if there is none to ask, and then the payloads stand.
// A subagent's payloads name its parent's transcript.
func openTranscript(call *hook.Call) *host.Log {
	path := call.Payload.Get("transcript_path").Text()
	isSubagent := Hooks{}.Agent(call.Payload) != ""
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() > maxTranscript || isSubagent {
		return nil
	}
	log, err := host.Open(path, Format{})
	if err != nil {
		return nil
	}
	return log
}

// compacted audits the compaction that has just happened, or leaves it to the next
// run if only its record can tell what it kept.
func (m *hookMemory) compacted(call *hook.Call) {
	summary := call.Payload.Get("compact_summary")
	announced := waymark.Compaction{Summary: claudecode.StripSummary(summary.Text()), Opaque: !summary.Exists()}
	announced.Prompted = !call.Payload.Get("trigger").Is("auto")
	m.withheld = ""
	past := m.recall(call, func(logged waymark.Compaction) bool {
		return slices.Equal(strings.Fields(logged.Summary), strings.Fields(announced.Summary))
	})
	switch {
	case past.due != nil:
		m.audit(call, *past.due)
	case call.Payload.Get("trigger").Is("auto"):
		// The host keeps its last response and what came after it.
		announced.Retained = slices.Concat(m.unanswered, past.unanswered)
		m.audit(call, announced)
	case past.prompts > 1 && !announced.Opaque && !isHeadless(call):
		// The rewind menu can summarize some of the turns, or undo some first.
		m.awaiting = true
		m.summary = redact.Project{}.Text(announced.Summary)
	default:
		m.audit(call, announced)
	}
}

// entrypoint is the variable in which the host says what started it.
const entrypoint = "CLAUDE_CODE_ENTRYPOINT"

func isHeadless(call *hook.Call) bool { return call.Getenv(entrypoint) == "sdk-cli" }

// auditAwaited audits a compaction whose record was not yet in the transcript.
func (m *hookMemory) auditAwaited(call *hook.Call) {
	wasMissed := m.unannounced && call.Event != "PostCompact"
	m.unannounced = false
	if !m.awaiting && !wasMissed {
		return
	}
	past := m.recall(call, func(waymark.Compaction) bool { return true })
	switch {
	case past.due != nil:
		m.audit(call, *past.due)
	case m.awaiting:
		m.audit(call, waymark.Compaction{Summary: m.summary, Prompted: true})
	}
	m.awaiting, m.summary = false, ""
}

func (m *hookMemory) audit(call *hook.Call, c waymark.Compaction) {
	m.compactions++
	call.Session.Observe(c)
}

// A recollection is what the transcript shows besides the constraints.
type recollection struct {
	due         *waymark.Compaction // the one to audit, if it is there yet
	compactions int                 // before that
	prompts     int
	unanswered  []string // the user's words since the last response
	responded   bool
}

// recall replaces the session's constraints with those of the transcript, up to
// the first new compaction that isDue accepts.
func (m *hookMemory) recall(call *hook.Call, isDue func(waymark.Compaction) bool) (past recollection) {
	log := openTranscript(call)
	if log == nil {
		call.Session.Guard().Missed() // payloads leave out answers, and what came before a resume
		return past
	}
	defer log.Close()
	call.Session.Forget()
	call.Session.Recall(func(yield func(waymark.Event, error) bool) {
		for event := range withTurns(log, call.Session.Guard().Missed) {
			c, compacts := event.(waymark.Compaction)
			isNew := compacts && c.Agent == "" && !c.Inherited && past.compactions >= m.compactions
			if isNew && isDue(c) {
				past.due = &c
				return
			}
			past.note(event)
			if !yield(event, nil) {
				return
			}
		}
	})
	m.compactions = past.compactions
	return past
}

func (r *recollection) note(event waymark.Event) {
	if event.Where().Agent != "" {
		return
	}
	switch e := event.(type) {
	case waymark.Compaction:
		r.compactions++
	case waymark.ToolCall:
		r.responded, r.unanswered = true, nil
	case waymark.AssistantMessage:
		if e.Usage == nil { // the usage comes after later events
			r.responded, r.unanswered = true, nil
		}
	case waymark.UserMessage:
		if e.Injected {
			return
		}
		r.prompts++
		if r.responded {
			r.unanswered = append(r.unanswered, e.Text)
		}
	}
}

// withTurns yields the events of a log with the turns that a report gives them.
// The session would count on from those that it has already seen. It calls skipped
// for each line that cannot be read.
func withTurns(log *host.Log, skipped func()) iter.Seq[waymark.Event] {
	return func(yield func(waymark.Event) bool) {
		sequence := attempt.NewSequence(log.Header)
		for event, err := range log.Events() {
			if err == nil {
				event, err = sequence.Next(event)
			}
			if err != nil {
				if issue, ok := errors.AsType[waymark.Issue](err); !ok || issue.Skipped {
					skipped()
				}
				continue
			}
			at := event.Where()
			at.Seq = 0
			if !yield(event.At(at)) {
				return
			}
		}
	}
}

// An origin is what the transcript says of a prompt.
type origin int

const (
	notLogged origin = iota
	fromUser
	fromOther
)

// startDoubt keeps a restoration that a prompt has revised, until the transcript
// shows who wrote that prompt. It gets there only after its own hook.
func (m *hookMemory) startDoubt(call *hook.Call, words, restoration string) {
	m.doubted, m.withheld = digest.Of(words), restoration
	if originOf(call, m.doubted) != notLogged {
		m.settleDoubt(call)
	}
}

// settleDoubt undoes the revision, unless the prompt has proved to be the user's.
func (m *hookMemory) settleDoubt(call *hook.Call) {
	if m.withheld != "" && originOf(call, m.doubted) != fromUser {
		call.Session.Reinstate(m.withheld)
	}
	m.withheld = ""
}

// originOf looks up the latest prompt whose words have a hash.
func originOf(call *hook.Call, words uint64) origin {
	log := openTranscript(call)
	if log == nil {
		return fromUser
	}
	defer log.Close()
	found := notLogged
	for event := range withTurns(log, func() {}) {
		message, ok := event.(waymark.UserMessage)
		if !ok || message.Agent != "" || digest.Of(claudecode.TypedWords(message.Text)) != words {
			continue
		}
		found = fromUser
		if message.Injected {
			found = fromOther
		}
	}
	return found
}
