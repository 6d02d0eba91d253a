package codex

import (
	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/codec"
	"github.com/waymark/waymark/internal/format/codex"
	"github.com/waymark/waymark/internal/host/hook"
)

const memoryName = "codex 4"

// A watcher lives on from one run of the hook to the next. What it saves holds no
// text of a call or a prompt, which may have a secret in it.
type watcher struct {
	*codex.Tail
	run    *hook.Call
	header waymark.Header

	started    bool
	transcript uint64 // the hash of its path
	offset     int    // where its first unread line starts
	escalated  bool   // the latest script asks to leave the sandbox
	heard      []heardPrompt
	checked    []uint64 // the latest payloads that asked whether a call may run
	stop       uint64   // for [hook.Call.Stopped]
}

func restoreWatcher(run *hook.Call) *watcher {
	header := waymark.Header{Cwd: run.Payload.Get("cwd").Text(), Subagent: Hooks{}.Agent(run.Payload) != ""}
	blank := func() *watcher { return &watcher{Tail: codex.NewTail(header), run: run, header: header} }
	if w := blank(); codec.Load(memoryName, run.Memory, w.code) == nil {
		return w
	}
	return blank()
}

func (w *watcher) save() []byte { return codec.Save(memoryName, w.code) }

func (w *watcher) code(c *codec.Codec) {
	c.Bools(&w.started, &w.escalated)
	c.Hashes(&w.transcript, &w.stop)
	c.Ints(&w.offset)
	codec.Slice(c, &w.heard, func(c *codec.Codec, p *heardPrompt) { c.Hashes(&p.text, &p.turn) })
	codec.Slice(c, &w.checked, func(c *codec.Codec, hash *uint64) { c.Hashes(hash) })
	w.Code(c)
}
