package claudecode

import (
	"bytes"
	"cmp"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/format"
	"github.com/waymark/waymark/internal/jsonl"
)

type reader struct {
	header  waymark.Header
	out     *format.Output
	history history

	nodes  idMap[node]   // of records, by uuid
	agents idMap[string] // of sidechain records, by uuid
	steps  idMap[int]    // of responses, by message id
	tools  idMap[string] // of calls that await a result, by call id
	jobs   idMap[string] // the calls that started background jobs, by job id

	offered   idMap[[]string]             // the answers that open questions offer, by call id
	scheduled idMap[bool]                 // the prompts that the model has scheduled, by their text
	warmUps   format.Recent[string, bool] // the subagents that only warm the cache, by name

	seq    int // of the latest event, as the library will number it
	branch branch
	copies copies

	step     int
	open     []response
	counted  countedUsage
	early    []waymark.ToolResult // await their calls
	prompts  prompts
	typed    prompts // since the last compaction, whether or not they became messages
	command  slashCommand
	boundary *waymark.Compaction // awaits its summary
}

// Read implements [format.Reader].
func (r *reader) Read(line jsonl.Record, out *format.Output) {
	kind := string(line.Get("type").Word())
	switch kind {
	case "user", "assistant", "system", "attachment":
	case "progress":
		r.progress(line)
		return
	case "queue-operation":
		r.noteTyped(line.Get("content").Text(), line.Line)
		return
	default:
		return
	}
	rec := index(line.Value)
	if r.nodes.get(rec.uuid.Word()).line != 0 {
		return
	}
	rec.prompt = r.promptBefore(rec.parent)
	r.out = out
	at := waymark.Place{
		Line:      line.Line,
		Time:      format.Time(rec.timestamp),
		Agent:     r.agent(&rec),
		Inherited: rec.forkedFrom.Exists(),
	}
	switch kind {
	case "user":
		r.user(&rec, at)
	case "assistant":
		r.assistant(&rec, at)
	case "system":
		r.system(&rec, at)
	case "attachment":
		r.attachment(&rec, at)
	}
	r.nodes.put(rec.uuid.Word(), node{line: int32(line.Line), prompt: int32(rec.prompt)})
}

// progress notes a record that holds no event, but may be the parent of one that does.
func (r *reader) progress(line jsonl.Record) {
	rec := index(line.Value)
	if r.nodes.get(rec.uuid.Word()).line == 0 {
		r.agent(&rec)
		r.nodes.put(rec.uuid.Word(), node{line: int32(line.Line), prompt: int32(r.promptBefore(rec.parent))})
	}
}

// End implements [format.Reader].
func (r *reader) End(out *format.Output) {
	r.out = out
	r.releaseEarly()
	r.history.end(out)
	for len(r.open) > 0 {
		r.closeResponse(0)
	}
	r.dropBoundary()
}

func (r *reader) emit(event waymark.Event) {
	if r.copies.isMessage(event) {
		return
	}
	if r.branch.starting {
		r.startPrompt(event.Where())
	}
	r.seq++
	r.history.emit(event, r.out)
}

func (r *reader) skip(at waymark.Place, cause string) { r.out.Skip(at.Line, cause) }

// agent names the subagent of a record in its parent's log. Old releases give
// it no id, so it takes the uuid of the first record in its chain.
func (r *reader) agent(rec *record) string {
	if r.header.Subagent || !rec.sidechain.True() {
		return ""
	}
	if id := rec.Get("agentId").Text(); id != "" {
		return AgentPrefix + id
	}
	name := r.agents.get(rec.Get("parentUuid").Word())
	if name == "" {
		name = AgentPrefix + cmp.Or(rec.uuid.Text(), "unnamed")
	}
	r.agents.put(rec.uuid.Word(), name)
	return name
}

func (r *reader) system(rec *record, at waymark.Place) {
	switch string(rec.subtype.Word()) {
	case "compact_boundary":
		r.followCompaction(rec, at)
		r.startCompaction(rec.Get("compactMetadata"), at)
	case "scheduled_task_fire":
		r.scheduled.put(bytes.TrimSpace([]byte(rec.Get("prompt").Text())), true)
	case "local_command":
		// The command ran in the terminal alone, so even its arguments are no message.
		if p := parsePrompt(rec.Get("content").Text()); p.boundary != "" || p.words != "" {
			r.emit(waymark.Boundary{Place: at, Reason: userCommand})
		}
	}
}
