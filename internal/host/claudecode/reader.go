package claudecode

import (
	"cmp"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/host"
	"github.com/waymark/waymark/internal/jsonl"
)

type reader struct {
	header  waymark.Header
	out     *host.Output
	history history

	lines  idMap[int]    // of records, by uuid
	agents idMap[string] // of sidechain records, by uuid
	steps  idMap[int]    // of responses, by message id
	tools  idMap[string] // of calls that await a result, by call id
	jobs   idMap[string] // the calls that started background jobs, by job id

	step     int
	open     []response
	early    []waymark.ToolResult // await their calls
	prompts  prompts
	boundary *waymark.Compaction // awaits its summary
}

// Read implements [host.Reader].
func (r *reader) Read(line jsonl.Record, out *host.Output) {
	var read func(*reader, record, waymark.Place)
	switch string(line.Get("type").Word()) {
	case "user":
		read = (*reader).user
	case "assistant":
		read = (*reader).assistant
	case "system":
		read = (*reader).system
	case "attachment":
		read = (*reader).attachment
	default:
		return
	}
	rec := index(line.Value)
	if r.lines.get(rec.uuid.Word()) != 0 {
		return
	}
	r.lines.put(rec.uuid.Word(), line.Line)
	r.out = out
	read(r, rec, waymark.Place{
		Line:      line.Line,
		Time:      host.Time(rec.timestamp),
		Agent:     r.agent(&rec),
		Inherited: rec.forkedFrom.Exists(),
	})
}

// End implements [host.Reader].
func (r *reader) End(out *host.Output) {
	r.out = out
	r.releaseEarly()
	r.history.end(out)
	for len(r.open) > 0 {
		r.closeResponse(0)
	}
	r.dropBoundary()
}

func (r *reader) emit(event waymark.Event) { r.history.emit(event, r.out) }

func (r *reader) skip(at waymark.Place, cause string) { r.out.Issue(at.Line, "skipped: "+cause) }

// agent names the subagent of a record in its parent's log. Old releases give
// it no id, so it takes the uuid of the first record in its chain.
func (r *reader) agent(rec *record) string {
	if r.header.Subagent || !rec.sidechain.True() {
		return ""
	}
	if id := rec.Get("agentId").Text(); id != "" {
		return agentPrefix + id
	}
	name := r.agents.get(rec.Get("parentUuid").Word())
	if name == "" {
		name = agentPrefix + cmp.Or(rec.uuid.Text(), "unnamed")
	}
	r.agents.put(rec.uuid.Word(), name)
	return name
}

func (r *reader) system(rec record, at waymark.Place) {
	switch string(rec.subtype.Word()) {
	case "compact_boundary":
		r.startCompaction(rec.Get("compactMetadata"), at)
	case "local_command":
		// The command ran in the terminal alone, so even its arguments are no message.
		if p := parsePrompt(rec.Get("content").Text()); p.boundary != "" || p.words != "" {
			r.emit(waymark.Boundary{Place: at, Reason: userCommand})
		}
	}
}
