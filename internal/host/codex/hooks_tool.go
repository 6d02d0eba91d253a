package codex

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/guard"
	"github.com/waymark/waymark/internal/digest"
	"github.com/waymark/waymark/internal/format"
	"github.com/waymark/waymark/internal/format/codex"
	"github.com/waymark/waymark/internal/latest"
)

// check asks whether the payload's call may run. The transcript will show a denial.
func (w *watcher) check() guard.Decision {
	if codex.IsInnerPatch(w.run.Payload) {
		return guard.Decision{} // it has been checked as the shell command that holds it
	}
	call, isDirect := w.PayloadCall(w.run.Payload, w.absolute)
	if !isDirect && w.escalated {
		return guard.Decision{} // outside the sandbox, the same command is another call
	}
	if w.isRepeat() {
		return guard.Decision{} // the first copy's answer stands
	}
	return w.run.Session.Check(call)
}

// maxChecked is more than the calls that run at once.
const maxChecked = 64

// isRepeat reports whether another copy of the hook has checked this call. A second check
// would count its denial twice, or deny what the user has allowed once.
func (w *watcher) isRepeat() bool {
	if w.run.Session.Guard().Status().Mode != guard.Block {
		return false
	}
	key := digest.Of(w.run.Payload.Raw())
	if slices.Contains(w.checked, key) {
		return true
	}
	w.checked = latest.Append(w.checked, key, maxChecked)
	return false
}

// finish observes the payload's call and result, if the transcript has not shown them.
func (w *watcher) finish() {
	call, isDirect := w.PayloadCall(w.run.Payload, w.absolute)
	if call.ID == "" || call.Tool == "" {
		return
	}
	end := w.Ending(call.ID)
	if end.Observed {
		return
	}
	if w.AwaitsOutput(w.run.Payload.Get("tool_use_id")) && end.Outcome == "" {
		return // such a tool has no item, and its output record will say more
	}
	end.Observed = true
	if !isDirect {
		call.Script = w.ClaimScript(call)
		w.run.Session.Observe(call)
	}
	w.run.Session.Observe(waymark.ToolResult{
		ID:      call.ID,
		Outcome: cmp.Or(end.Outcome, waymark.Unknown),
		Text:    codex.ResponseText(w.run.Payload.Get("tool_response")),
		Images:  format.Images(w.run.Payload.Get("tool_response").Get("content")),
	})
}

// absolute resolves the directory that a script names, if it names one.
func (w *watcher) absolute(dir string) string {
	if dir == "" || filepath.IsAbs(dir) {
		return dir
	}
	return filepath.Join(w.header.Cwd, dir)
}
