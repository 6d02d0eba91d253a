// Package atif reads trajectories in the Agent Trajectory Interchange Format, version 1.
package atif

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/format"
	"github.com/waymark/waymark/internal/format/dialog"
	"github.com/waymark/waymark/internal/jsonl"
	"github.com/waymark/waymark/internal/rawjson"
)

// maxDepth bounds the nesting of subagents, as each level may count its lines again.
const maxDepth = 32

// Format is a trajectory.
type Format struct{}

// Name implements [format.Format].
func (Format) Name() string { return "atif" }

// Recognize implements [format.Format].
func (Format) Recognize(record rawjson.Value) (waymark.Header, format.Match, error) {
	version, ok := strings.CutPrefix(record.Get("schema_version").Text(), "ATIF-v")
	if !ok {
		return waymark.Header{}, format.Foreign, nil
	}
	if major, _, _ := strings.Cut(version, "."); major != "1" {
		err := fmt.Errorf("ATIF version %.20q is not supported; this release reads version 1", version)
		return waymark.Header{}, format.Begins, err
	}
	header := waymark.Header{
		ID:  dialog.Field(record, "session_id", "trajectory_id").Text(),
		Cwd: record.Get("agent").Get("extra").Get("cwd").Text(),
	}
	for step := range record.Get("steps").Items() {
		header.Created = format.Time(step.Get("timestamp"))
		break
	}
	return header, format.Begins, nil
}

// NewReader implements [format.Format].
func (Format) NewReader(waymark.Header) format.Reader { return &reader{} }

type reader struct {
	out       *format.Output
	lines     dialog.Lines
	calls     dialog.Calls
	responses int
	subagents int
	done      bool
}

// Read implements [format.Reader].
func (r *reader) Read(record jsonl.Record, out *format.Output) {
	if r.done {
		out.Skip(record.Line, "only the first trajectory of a file is read; give them one at a time")
		return
	}
	r.out, r.lines, r.done = out, dialog.NewLines(record), true
	r.trajectory(record.Value, "", 0)
}

// End implements [format.Reader].
func (r *reader) End(out *format.Output) {
	if r.calls.Total() == 0 {
		out.Issue(0, dialog.NoCalls)
	}
}

// trajectory reads the steps of an agent, and then those of its subagents.
func (r *reader) trajectory(v rawjson.Value, agent string, depth int) {
	if depth > maxDepth {
		r.out.Skip(r.lines.Of(v), "subagents that are nested more than 32 deep")
		return
	}
	r.calls.NextResponse()
	for step := range v.Get("steps").Items() {
		r.step(step, agent)
	}
	if next := v.Get("continued_trajectory_ref"); next.Exists() {
		r.out.Issue(r.lines.Of(next), "the trajectory goes on in another file, which was not read")
	}
	for child := range v.Get("subagent_trajectories").Items() {
		r.subagents++
		r.trajectory(child, cmp.Or(child.Get("trajectory_id").Text(), "subagent-"+strconv.Itoa(r.subagents)), depth+1)
	}
}
