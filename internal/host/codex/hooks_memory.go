package codex

import (
	"slices"
	"time"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/codec"
	"github.com/waymark/waymark/internal/digest"
	"github.com/waymark/waymark/internal/host/hook"
)

const (
	memoryName = "codex 1"

	maxEndings  = 256      // calls whose hook may yet run
	maxLiveJobs = 16       // commands that run on
	maxKeptText = 16 << 10 // of one call's arguments
)

// A watcher is a reader that lives on from one run of the hook to the next.
type watcher struct {
	Format
	*reader
	run *hook.Call

	started    bool
	transcript uint64 // the hash of its path
	offset     int    // where its first unread line starts
	escalated  bool   // the latest script asks to leave the sandbox
	direct     []waymark.ToolCall
	endings    []ending
}

// An ending joins the two reports of a call's end, its item and its hook, which
// come in either order and need not both come.
type ending struct {
	id       uint64
	outcome  waymark.Outcome
	observed bool // the session has the result
}

func restoreWatcher(run *hook.Call) *watcher {
	blank := func() *watcher {
		r := newReader(waymark.Header{Cwd: run.Payload.Get("cwd").Text()}, nil)
		r.begun = true
		return &watcher{reader: r, run: run}
	}
	if w := blank(); codec.Load(memoryName, run.Memory, w.code) == nil {
		return w
	}
	return blank()
}

func (w *watcher) save() []byte {
	w.endings, w.jobs = latest(w.endings, maxEndings), latest(w.jobs, maxLiveJobs)
	w.direct = slices.DeleteFunc(w.direct, func(call waymark.ToolCall) bool {
		return len(call.Args) > maxKeptText || !slices.ContainsFunc(w.open, func(c *openCall) bool { return c.id == call.ID })
	})
	return codec.Save(memoryName, w.code)
}

func latest[T any](list []T, n int) []T { return list[max(len(list)-n, 0):] }

// ending returns the entry of a call, which is valid until the next is asked for.
func (w *watcher) ending(id string) *ending {
	hash := digest.Of(id)
	i := slices.IndexFunc(w.endings, func(e ending) bool { return e.id == hash })
	if i < 0 {
		i, w.endings = len(w.endings), append(w.endings, ending{id: hash})
	}
	return &w.endings[i]
}

func (w *watcher) code(c *codec.Codec) {
	c.Bools(&w.started, &w.escalated, &w.stepEnded, &w.itemized)
	c.Hashes(&w.transcript)
	c.Ints(&w.offset, &w.step, &w.firstOwn)
	codeTime(c, &w.lastOutput)
	codec.Slice(c, &w.open, codeOpenCall)
	codec.Slice(c, &w.jobs, func(c *codec.Codec, j *job) { c.Strings(&j.call, &j.process, &j.cell, &j.command) })
	codec.Slice(c, &w.direct, func(c *codec.Codec, call *waymark.ToolCall) {
		c.Strings(&call.ID, &call.Tool, &call.Args)
		c.Ints(&call.Step)
		codec.Text(c, &call.Action.Kind)
	})
	codec.Slice(c, &w.endings, func(c *codec.Codec, e *ending) {
		c.Hashes(&e.id)
		c.Bools(&e.observed)
		codec.Text(c, &e.outcome)
	})
}

func codeOpenCall(c *codec.Codec, slot **openCall) {
	if c.Loading() {
		*slot = new(openCall)
	}
	call := *slot
	isScript := call.script != nil
	c.Strings(&call.id)
	c.Bools(&call.failed, &isScript)
	if codec.Number(c, &call.kind); !isScript {
		return
	}
	if c.Loading() {
		call.script = &script{id: call.id}
	}
	s := call.script
	c.Ints(&s.step)
	c.Bools(&s.showsExit, &s.refused)
	codeTime(c, &s.notBefore)
	codec.Slice(c, &s.sites, func(c *codec.Codec, at *site) {
		if len(at.text) > maxKeptText {
			at.text, at.literal = "", false
		}
		c.Strings(&at.tool, &at.text, &at.dir)
		c.Bools(&at.literal, &at.conditional, &at.logged)
	})
}

func codeTime(c *codec.Codec, t *time.Time) {
	ms := uint64(t.UnixMilli())
	c.Hashes(&ms)
	*t = time.UnixMilli(int64(ms)).UTC()
}
