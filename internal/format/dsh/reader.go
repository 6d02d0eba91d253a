package dsh

import (
	"cmp"
	"fmt"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/format"
	"github.com/waymark/waymark/internal/jsonl"
	"github.com/waymark/waymark/internal/rawjson"
)

// A reader turns each record into at most one event. It goes by the shape of a
// record and not by the format version, as shapes also change within a version.
type reader struct {
	files   Files
	header  waymark.Header
	out     *format.Output
	started bool
	counter counter
	seed    seed
	surface surface
	answer  answer

	turn, step int
	dir        string // the working directory, once it has moved
	delegated  bool   // a model writes the prompts from here on

	calls format.Recent[uint64, toolKind] // the open calls, by the hash of their ID
	jobs  format.Recent[uint64, string]   // the call that started a job, by the hash of the job's ID
}

// Read implements [format.Reader].
func (r *reader) Read(line jsonl.Record, out *format.Output) {
	rec, first := r.counter.open(line.Value), !r.started
	r.started, r.out = true, out
	var convert func(*reader, record, waymark.Place) (waymark.Event, error)
	switch string(rec.kind.Word()) {
	case "session":
		if first {
			r.begin(line.Value, out)
		} else {
			out.Skip(line.Line, "a second session header")
		}
	case "":
		out.Skip(line.Line, `no "type"`)
	case "session/end-seed":
		if isCut(rec) {
			r.seed.mark(line.Line, out)
		}
	case "subagent/descriptor":
		r.delegated = r.header.Subagent
	case "turn/start", "step/start":
		r.advance(rec.data)
	case "working-directory/change":
		if dir := rec.data.Get("cwd").Text(); dir != "" {
			r.dir = dir
		} else {
			out.Skip(line.Line, "working-directory/change has no cwd")
		}
	case "user/message", "steering/message", "context/message", "developer/message":
		convert = (*reader).user
	case "assistant/message":
		convert = (*reader).assistant
	case "tool/call":
		convert = (*reader).call
	case "tool/result":
		convert = (*reader).result
	case "tool/code-dispatch-start", "tool/ptc-dispatch-start":
		convert = (*reader).innerCall
	case "tool/code-dispatch", "tool/ptc-dispatch":
		convert = (*reader).innerResult
	case "compaction/summary", "compact/summary":
		convert = (*reader).compaction
	case "turn/end":
		convert = (*reader).turnEnd
	case "command/run":
		convert = (*reader).command
	}
	if convert == nil {
		r.releaseAnswer(rec.seq, out)
		return
	}
	if !r.surface.follows(rec.seq) {
		out.Skip(line.Line, fmt.Sprintf("seq %d is out of order", rec.seq))
		return
	}
	if !rec.replaces() { // a copy has the turn of its original
		r.advance(rec.data)
	}
	at := waymark.Place{
		Seq:       r.surface.number(rec.seq),
		Turn:      r.turn,
		Time:      format.Time(rec.time),
		Line:      line.Line,
		Inherited: r.seed.inherits(rec.seq),
	}
	if event, err := convert(r, rec, at); err != nil {
		out.Skip(line.Line, fmt.Sprintf("%s %v", rec.kind.Word(), err))
	} else if event != nil {
		r.surface.add(rec.seq)
		r.seed.emit(event, len(line.Bytes()), out)
	}
}

func (r *reader) begin(header rawjson.Value, out *format.Output) {
	if r.files != nil && r.files.MayBeStale() {
		out.Issue(0, "this log may be stale: dsh now keeps its sessions in "+Database+", which cannot be read")
	}
	r.seed.begin(r.files, header, out)
}

// End implements [format.Reader].
func (r *reader) End(out *format.Output) {
	r.releaseAnswer(r.counter.next, out)
	r.seed.end(out)
}

// advance follows the turn and step, which only some records state.
func (r *reader) advance(data rawjson.Value) {
	if turn := data.Get("turn").Int(); turn > 0 {
		r.turn, r.step = turn, max(data.Get("step").Int(), 0)
	}
}

// lacks is the error for a record without the part that it names.
type lacks string

func (l lacks) Error() string { return "has no " + string(l) }

func (r *reader) user(rec record, at waymark.Place) (waymark.Event, error) {
	message := rec.message()
	content, source := message.Get("content"), message.Get("source")
	typed := source.Get("kind").Is("user") && (rec.kind.Is("user/message") || rec.kind.Is("steering/message"))
	switch {
	case source.Get("kind").Is("compact-checkpoint") || source.Get("plugin").Is("compact"):
		r.surface.checkpoint(rec.seq)
		return nil, nil
	case typed && rec.replaces():
		r.surface.copy(rec)
		return nil, nil
	case !isContent(content):
		return nil, lacks("content")
	}
	text := blocks(content, "text")
	switch {
	case text != "" && typed && !r.delegated:
		// A record is one event, so a wrapper round the user's words is left out.
		if _, own := format.SplitPrompt(text); own != "" {
			return waymark.UserMessage{Place: at, Text: own}, nil
		}
		return waymark.UserMessage{Place: at, Text: text, Injected: true}, nil
	case text != "":
		return waymark.UserMessage{Place: at, Text: text, Injected: true, Instructions: instructionsIn(source, text)}, nil
	case typed && !r.header.Subagent: // an image alone
		return waymark.Boundary{Place: at, Reason: wordless}, nil
	}
	return nil, nil
}

func (r *reader) assistant(rec record, at waymark.Place) (waymark.Event, error) {
	content := rec.message().Get("content")
	if rec.replaces() {
		r.surface.copy(rec)
		return nil, nil
	} else if !isContent(content) {
		return nil, lacks("content")
	}
	at.Step = r.step
	message := waymark.AssistantMessage{
		Place:     at,
		Text:      blocks(content, "text"),
		Reasoning: blocks(content, "reasoning"),
	}
	if usage := rec.data.Get("usage"); r.out.HasUsage(at.Line, usage) {
		count := func(key string) int { return r.out.Tokens(at.Line, usage.Get(key)) }
		message.Usage = &waymark.Usage{
			Input: count("inputTokens"), Output: count("outputTokens"),
			CacheRead: count("cacheReadTokens"), CacheWrite: count("cacheWriteTokens"),
		}
	}
	return message, nil
}

func (r *reader) compaction(rec record, at waymark.Place) (waymark.Event, error) {
	summary, seqs := rec.data.Get("summary"), rec.data.Get("shadowedSeqs")
	if !isContent(summary) {
		return nil, lacks("summary")
	}
	compaction := waymark.Compaction{
		Place:            at,
		Summary:          blocks(summary, "text"),
		RetentionUnknown: seqs.Kind() != rawjson.Array,
	}
	if !compaction.RetentionUnknown {
		compaction.Shadowed = r.surface.shadow(seqs)
	}
	r.surface.summary = at.Seq
	return compaction, nil
}

// turnEnd finds the turns that the user stopped. Early logs do not say who did.
func (r *reader) turnEnd(rec record, at waymark.Place) (waymark.Event, error) {
	reason := rec.data.Get("reason")
	who := cmp.Or(reason.Get("reason").Get("kind").Text(), "user")
	if reason.Get("kind").Is("aborted") && who == "user" {
		return waymark.Boundary{Place: at, Reason: waymark.Interruption}, nil
	}
	return nil, nil
}

// wordless is the reason of a boundary at which the model gets no words of the user's.
const wordless = "command"

// command leaves out Waymark's own command: looking at a loop does not end it.
func (r *reader) command(rec record, at waymark.Place) (waymark.Event, error) {
	name := rec.data.Get("name")
	if rec.seq == 0 || name.Is("compact") || name.Is("waymark") || !rec.data.Get("source").Get("kind").Is("user") {
		return nil, nil
	}
	return waymark.Boundary{Place: at, Reason: wordless}, nil
}
