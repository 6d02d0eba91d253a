package claudecode

import (
	"cmp"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/rawjson"
)

func (r *reader) attachment(rec *record, at waymark.Place) {
	a := rec.attachment
	switch rendered := rec.Get("rendered"); {
	case a.Kind() != rawjson.Object:
		r.skip(at, "an attachment record has no attachment")
	case a.Get("type").Is("queued_command"):
		r.queued(rec, at)
	case rendered.Exists():
		given := r.attachedInstructions(a)
		for message := range rendered.Items() {
			r.instruct(plain(message.Get("content")), given, at)
			given = waymark.Instructions{} // the first has it all
		}
	default:
		given := r.attachedInstructions(a)
		text := cmp.Or(plain(attachedText(a)), given.Text)
		given.Text = ""
		r.instruct(text, given, at)
	}
}

// queued reads what arrived in mid-turn, for which no user record follows.
func (r *reader) queued(rec *record, at waymark.Place) {
	prompt := rec.attachment.Get("prompt")
	if !isContent(prompt) {
		r.skip(at, "a queued command has no prompt")
		return
	}
	blocks := texts(prompt)
	isHuman := !rec.sidechain.True() && mayBeHuman(rec.attachment) && !r.wasScheduled(blocks, rec.attachment)
	r.prompt(blocks, isHuman, at)
}

// attachedText returns what the model saw of an attachment, in the releases that
// do not log its rendering.
func attachedText(a rawjson.Value) rawjson.Value {
	content := a.Get("content")
	switch string(a.Get("type").Word()) {
	case "hook_additional_context", "skill_listing", "directory":
		return content
	case "hook_success":
		if event := a.Get("hookEvent"); event.Is("SessionStart") || event.Is("UserPromptSubmit") {
			return content
		}
	case "hook_blocking_error":
		return a.Get("blockingError").Get("blockingError")
	case "edited_text_file":
		return a.Get("snippet")
	case "file":
		return content.Get("file").Get("content")
	}
	return rawjson.Value{}
}
