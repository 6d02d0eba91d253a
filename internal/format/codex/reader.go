package codex

import (
	"strconv"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/format"
	"github.com/waymark/waymark/internal/jsonl"
	"github.com/waymark/waymark/internal/rawjson"
)

// batchingRelease is a minor version by which Codex logs all the calls of a
// response before their outputs. Earlier releases may alternate the two.
const batchingRelease = 100

// A reader follows one file.
type reader struct {
	header waymark.Header
	chain  []File // the files that continue this one, then itself; none for a stream
	out    *format.Output
	line   int
	stamp  rawjson.Value // the time of the current record
	inner  rawjson.Parser

	thread      string // the id in the file's header
	begun       bool
	bare        bool // records have no envelope
	alternating bool // an output does not end its response
	itemized    bool // commands and patches are logged as items
	firstOwn    int  // the ordinal after a subagent's copy of its parent
	copied      copiedHistory
	imported    importedTurns
	replays     replays
	emitted     int // the seq of the latest event

	step      int
	stepEnded bool

	prompts
	meter
	calls
}

func newReader(header waymark.Header, chain []File) *reader {
	return &reader{header: header, chain: chain, stepEnded: true}
}

// Read implements [format.Reader].
func (r *reader) Read(record jsonl.Record, out *format.Output) {
	r.out, r.line, r.stamp = out, record.Line, record.Get("timestamp")
	kind, payload := record.Get("type"), record.Get("payload")
	if !r.begun {
		r.begun = true
		r.begin(record.Value)
		if r.bare || kind.Is("session_meta") {
			return
		}
	}
	if r.firstOwn > 0 && record.Get("ordinal").Exists() && record.Get("ordinal").Int() < r.firstOwn {
		return
	}
	if r.replays.repeats(r.stamp, record.Value) {
		return
	}
	r.copied.follow(r.header, kind, payload, r.stamp)
	switch string(kind.Word()) {
	case "response_item":
		r.responseItem(payload)
	case "event_msg":
		r.event(payload)
	case "token_usage_record":
		r.stepEnded = true
		r.usageRecord(payload)
	case "compacted":
		r.compaction(payload)
	case "":
		r.stepEnded = r.stepEnded || record.Get("record_type").Is("state")
	default:
		if r.bare && !payload.Exists() {
			r.responseItem(record.Value)
		}
	}
}

// End implements [format.Reader].
func (r *reader) End(out *format.Output) {
	r.out = out
	r.settlePrompt()
	r.abandonCalls()
}

func (r *reader) begin(record rawjson.Value) {
	r.bare = isBareHeader(record)
	if r.bare {
		r.alternating = true
		return
	}
	if !record.Get("type").Is("session_meta") {
		r.out.Issue(r.line, "the log has no session header, so its id and directory are unknown")
		return
	}
	meta := record.Get("payload")
	r.adopt(meta)
	if rest, ok := strings.CutPrefix(meta.Get("cli_version").Text(), "0."); ok {
		minor, _, _ := strings.Cut(rest, ".")
		release, _ := strconv.Atoi(minor)
		r.alternating = 0 < release && release < batchingRelease // 0 is a build from source
	}
	if base := meta.Get("history_base"); base.Exists() {
		r.readBase(base.Get("thread_id").Text(), base.Get("end_ordinal_exclusive").Int())
	} else {
		r.copied.possible = r.firstOwn == 0 && meta.Get("forked_from_id").Exists()
	}
}

// adopt takes from the header what is needed to read any part of the file.
func (r *reader) adopt(meta rawjson.Value) {
	r.thread = meta.Get("id").Text()
	r.itemized = meta.Get("history_mode").Is("paginated")
	r.firstOwn = meta.Get("subagent_history_start_ordinal").Int()
}

func (r *reader) responseItem(item rawjson.Value) {
	r.requested = true
	switch string(item.Get("type").Word()) {
	case "message":
		r.message(item)
	case "reasoning":
		r.reasoning(item)
	case "agent_message":
		r.inject(partsText(item.Get("content")))
	case "function_call", "custom_tool_call", "local_shell_call":
		r.call(item)
	case "function_call_output", "custom_tool_call_output", "local_shell_call_output":
		r.output(item)
	case "":
		r.skip("a response item without a type")
	}
}

func (r *reader) event(event rawjson.Value) {
	switch string(event.Get("type").Word()) {
	case "item_completed":
		switch item := event.Get("item"); string(item.Get("type").Word()) {
		case "UserMessage":
			// A reviewer's prompt is copied into the log of the thread that started it.
			thread := event.Get("thread_id")
			isForeign := thread.Exists() && r.thread != "" && !thread.Is(r.thread) && !r.copied.active
			if !isForeign {
				r.prompt(item.Get("content"))
			}
		case "EnteredReviewMode":
			r.enterReview()
		case "ExitedReviewMode":
			r.reviewing = false
		case "CommandExecution":
			r.itemized = true
			r.commandItem(item, item.Get("id"), event.Get("started_at_ms"))
		case "FileChange":
			r.patchItem(item, item.Get("id"), event.Get("started_at_ms"))
		case "McpToolCall":
			r.flagError(item.Get("id"), item.Get("status").Is("failed"))
		}
	case "mcp_tool_call_end":
		result := event.Get("result")
		r.flagError(event.Get("call_id"), result.Get("Err").Exists() || result.Get("Ok").Get("isError").True())
	case "exec_command_end":
		// The output of a direct call says all that these two events do.
		if id := event.Get("call_id"); r.find(id) == nil {
			r.commandItem(event, id, rawjson.Value{})
		}
	case "patch_apply_end":
		if id := event.Get("call_id"); r.find(id) == nil {
			r.patchItem(event, id, rawjson.Value{})
		}
	case "user_message":
		r.prompt(event.Get("message"))
	case "entered_review_mode":
		r.enterReview()
	case "exited_review_mode", "task_complete":
		r.reviewing = false
	case "token_count":
		r.stepEnded = r.stepEnded || r.alternating
		r.tokenCount(event.Get("info"))
	case "task_started", "turn_started":
		r.settlePrompt()
		r.abandonCalls()
		r.stepEnded = true
		r.imported.follow(r, event.Get("turn_id"))
	case "turn_aborted":
		r.reviewing = false
		if reason := event.Get("reason"); reason.Is("interrupted") || !reason.Exists() {
			r.boundary(waymark.Interruption)
		}
	case "thread_rolled_back":
		r.rollBack(event.Get("num_turns").Int())
	}
}

func (r *reader) emit(event waymark.Event) {
	r.emitted++
	r.out.Emit(event)
}

func (r *reader) place() waymark.Place {
	return waymark.Place{Line: r.line, Time: format.Time(r.stamp), Inherited: r.copied.active || r.imported.inherited}
}

func (r *reader) boundary(reason string) {
	r.settlePrompt()
	r.stepEnded = true
	r.emit(waymark.Boundary{Place: r.place(), Reason: reason})
}

func (r *reader) skip(what string) { r.out.Skip(r.line, what) }

// partsText returns a string, or the texts of a list of parts on separate lines.
func partsText(content rawjson.Value) string { return strings.Join(parts(content), "\n") }

func parts(content rawjson.Value) (texts []string) {
	if content.Kind() == rawjson.String {
		return []string{content.Text()}
	}
	for part := range content.Items() {
		if text := part.Get("text"); text.Kind() == rawjson.String {
			texts = append(texts, text.Text())
		}
	}
	return texts
}
