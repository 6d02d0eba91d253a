package codex

import (
	"io"
	"slices"
	"time"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/codec"
	"github.com/waymark/waymark/internal/digest"
	"github.com/waymark/waymark/internal/host/hook"
	"github.com/waymark/waymark/internal/jsonl"
)

const (
	memoryName = "codex 2"

	maxEndings  = 256 // calls whose hook may yet run
	maxLiveJobs = 16  // commands that run on
)

// A watcher is a reader that lives on from one run of the hook to the next. What it
// saves holds no text of a call, which may have a secret in it: only hashes, and the
// places of the open calls in the transcript.
type watcher struct {
	Format
	*reader
	run *hook.Call

	started    bool
	transcript uint64 // the hash of its path
	offset     int    // where its first unread line starts
	escalated  bool   // the latest script asks to leave the sandbox
	endings    []ending
	heard      []heardPrompt

	// These last for one run.
	direct []waymark.ToolCall
	lines  []span // of the new part of the transcript
}

// A span is the place of a line in the transcript.
type span struct{ offset, size int }

// An ending joins the two reports of a call's end, its item and its hook, which
// come in either order and need not both come.
type ending struct {
	id       uint64
	outcome  waymark.Outcome
	observed bool // the session has the result
}

func restoreWatcher(run *hook.Call) *watcher {
	header := waymark.Header{Cwd: run.Payload.Get("cwd").Text(), Subagent: Hooks{}.Agent(run.Payload) != ""}
	blank := func() *watcher {
		r := newReader(header, nil)
		r.begun, r.hasEvents = true, true // every release that has hooks logs an event for a prompt
		return &watcher{reader: r, run: run}
	}
	if w := blank(); codec.Load(memoryName, run.Memory, w.code) == nil {
		return w
	}
	return blank()
}

func (w *watcher) save() []byte {
	w.endings, w.jobs = latest(w.endings, maxEndings), latest(w.jobs, maxLiveJobs)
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
	c.Bools(&w.started, &w.escalated, &w.stepEnded, &w.itemized, &w.reviewing)
	c.Hashes(&w.transcript, &w.disowned)
	c.Strings(&w.thread)
	c.Ints(&w.offset, &w.step, &w.firstOwn)
	codeTime(c, &w.lastOutput)
	codec.Slice(c, &w.open, codeOpenCall)
	codec.Slice(c, &w.jobs, func(c *codec.Codec, j *job) {
		c.Strings(&j.call, &j.process, &j.cell)
		c.Hashes(&j.command)
	})
	codec.Slice(c, &w.heard, func(c *codec.Codec, p *heardPrompt) { c.Hashes(&p.text, &p.turn) })
	codec.Slice(c, &w.offered, func(c *codec.Codec, option *uint64) { c.Hashes(option) })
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
	c.Ints(&call.record.offset, &call.record.size)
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
	codec.Slice(c, &s.sites, func(c *codec.Codec, at *site) { c.Bools(&at.logged) })
}

// reopenCalls reads the arguments of the open calls from the transcript again, and
// drops a call that is no longer there.
func (w *watcher) reopenCalls(transcript io.ReaderAt) {
	w.open = slices.DeleteFunc(w.open, func(open *openCall) bool {
		line := io.NewSectionReader(transcript, int64(open.record.offset), int64(open.record.size))
		record, _ := jsonl.NewScanner(line).Next()
		call := callOf(record.Get("payload"))
		if call.ID != open.id {
			return true
		}
		if open.script == nil {
			call.Step = w.step
			w.classify(&call)
			w.direct = append(w.direct, call)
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

func codeTime(c *codec.Codec, t *time.Time) {
	ms := uint64(t.UnixMilli())
	c.Hashes(&ms)
	*t = time.UnixMilli(int64(ms)).UTC()
}
