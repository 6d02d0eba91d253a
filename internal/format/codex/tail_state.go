package codex

import (
	"io"
	"slices"
	"time"

	"github.com/waymark/waymark/internal/codec"
	"github.com/waymark/waymark/internal/jsonl"
	"github.com/waymark/waymark/internal/latest"
)

// Bounds on what one run leaves for the next.
const (
	maxEndings  = 256 // calls whose hook may yet run
	maxLiveJobs = 16  // commands that run on
)

// Code saves or loads the tail. It holds no text of a call, which may have a secret
// in it: only hashes, and the places of the open calls in the transcript.
func (t *Tail) Code(c *codec.Codec) {
	t.endings = latest.Of(t.endings, maxEndings)
	t.jobs = latest.Of(t.jobs, maxLiveJobs)
	c.Bools(&t.stepEnded, &t.itemized, &t.reviewing)
	c.Hashes(&t.disowned)
	c.Strings(&t.thread)
	c.Ints(&t.step, &t.firstOwn)
	codeTime(c, &t.lastOutput)
	codec.Slice(c, &t.open, codeOpenCall)
	codec.Slice(c, &t.jobs, func(c *codec.Codec, j *job) {
		c.Strings(&j.call, &j.process, &j.cell)
		c.Hashes(&j.command)
	})
	codec.Slice(c, &t.offered, func(c *codec.Codec, option *uint64) { c.Hashes(option) })
	codec.Slice(c, &t.endings, func(c *codec.Codec, e *Ending) {
		c.Hashes(&e.id)
		c.Bools(&e.Observed)
		codec.Text(c, &e.Outcome)
	})
}

func codeOpenCall(c *codec.Codec, slot **openCall) {
	if c.Loading() {
		*slot = new(openCall)
	}
	call := *slot
	isScript := call.script != nil
	c.Strings(&call.id)
	c.Ints(&call.record.offset, &call.record.size)
	c.Bools(&call.failed, &isScript)
	codec.Number(c, &call.kind)
	if !isScript {
		return
	}
	if c.Loading() {
		call.script = &script{id: call.id}
	}
	s := call.script
	c.Ints(&s.step)
	c.Bools(&s.showsExit, &s.refused)
	codeTime(c, &s.notBefore)
	codec.Slice(c, &s.sites, func(c *codec.Codec, at *site) { c.Bools(&at.logged) })
}

func codeTime(c *codec.Codec, t *time.Time) {
	ms := uint64(t.UnixMilli())
	c.Hashes(&ms)
	*t = time.UnixMilli(int64(ms)).UTC()
}

// ReopenCalls reads the arguments of the open calls from the transcript again, and
// drops a call that is no longer there.
func (t *Tail) ReopenCalls(transcript io.ReaderAt) {
	t.open = slices.DeleteFunc(t.open, func(open *openCall) bool {
		line := io.NewSectionReader(transcript, int64(open.record.offset), int64(open.record.size))
		record, _ := jsonl.NewScanner(line).Next()
		call := callOf(record.Get("payload"))
		if call.ID != open.id {
			return true
		}
		if open.script == nil {
			call.Step = t.step
			t.classify(&call)
			t.direct = append(t.direct, call)
			return false
		}
		sites := findSites(call.Args)
		for i := range min(len(sites), len(open.script.sites)) {
			sites[i].logged = open.script.sites[i].logged
		}
		open.script.sites = sites
		return false
	})
}
