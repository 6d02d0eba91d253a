package attempt

import (
	"container/list"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/codec"
)

// Code saves or restores the sequence.
func (s *Sequence) Code(c *codec.Codec) {
	c.Ints(&s.seq, &s.turn)
	c.Bools(&s.subagent, &s.spoken)
}

// Code saves or restores a [Joiner.Lean] joiner, but not its settings.
func (j *Joiner) Code(c *codec.Codec) {
	c.Strings(&j.cwd)
	c.Ints(&j.response, &j.turn, &j.step)
	codec.Slice(c, &j.jobs, func(c *codec.Codec, job *job) { c.Strings(&job.id, &job.subject, &job.goal) })
	var calls []open
	for element := j.waiting.Front(); element != nil; element = element.Next() {
		calls = append(calls, *element.Value.(*open))
	}
	codec.Slice(c, &calls, codeOpen)
	if !c.Loading() {
		return
	}
	j.waiting.Init()
	j.held, j.byID = 0, map[string]*list.Element{}
	for i := range calls {
		j.hold(&calls[i])
	}
}

func codeOpen(c *codec.Codec, o *open) {
	call := &o.Call
	o.Outcome = waymark.Unresolved
	c.Ints(&call.Seq, &call.Turn, &call.Step, &call.Line, &o.Response, &o.size)
	codec.Time(c, &call.Time)
	c.Strings(&call.ID, &call.Tool, &call.Script, &call.Continues, &o.Subject, &o.Goal)
	c.Strings(&call.Agent)
	c.Ints(&call.Tokens, &call.Action.First, &call.Action.Last)
	codec.Text(c, &call.Action.Kind)
	if c.Loading() && call.Action.Kind == waymark.Shell {
		call.Action.Command = o.Subject // the arguments themselves are not saved
	}
	codec.Number(c, &o.question)
	c.Bools(&o.Wraps, &o.Changes, &o.Inspects, &o.Waits, &o.Idle, &o.background)
	codec.Slice(c, &o.Reads, func(c *codec.Codec, e *waymark.Excerpt) {
		c.Strings(&e.Path)
		c.Ints(&e.First, &e.Last)
	})
	codec.Slice(c, &o.Writes, codec.Text[string])
	codec.Slice(c, &o.Checks, func(c *codec.Codec, check *waymark.Check) {
		c.Strings(&check.Kind)
		c.Bools(&check.Hidden)
	})
	CodeFingerprints(c, &o.Fingerprints)
}

// CodeFingerprints saves or restores f. The text of its values is not saved, only what [Compare] needs.
func CodeFingerprints(c *codec.Codec, f *waymark.Fingerprints) {
	c.Hashes(&f.Exact, &f.Normalized, &f.Intent, &f.Target, &f.Output)
	codec.Slice(c, &f.Values, func(c *codec.Codec, v *waymark.Value) {
		c.Hashes(&v.Key, &v.Hash)
		if c.Loading() {
			c.Strings(&v.Text)
		} else {
			c.Strings(new(conceal(v.Text)))
		}
	})
}
