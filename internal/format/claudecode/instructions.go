package claudecode

import (
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/anyof"
	"github.com/waymark/waymark/internal/digest"
	"github.com/waymark/waymark/internal/rawjson"
)

// skillOpening starts the line that the host puts before the body of a skill.
const skillOpening = "Base directory for this skill:"

// A slashCommand is the latest one. If it has a body, that is in a child of its record.
type slashCommand struct {
	record uint64
	name   string
}

func (r *reader) noteCommand(rec *record, blocks []string) {
	if len(blocks) > 0 && anyof.Starts(blocks[0], "<command-name>", "<command-message>") {
		r.command = slashCommand{digest.OfBytes(rec.uuid.Word()), strings.TrimPrefix(element(blocks[0], "command-name"), "/")}
	}
}

// skill reports whether a user record is the body of a skill or of a custom command.
func (r *reader) skill(rec *record, blocks []string) (waymark.Instructions, bool) {
	if len(blocks) == 0 {
		return waymark.Instructions{}, false
	}
	rest, isOpened := strings.CutPrefix(blocks[0], skillOpening)
	parent := rec.parent.Word()
	followsCommand := r.command.name != "" && len(parent) > 0 && digest.OfBytes(parent) == r.command.record
	isBody := isOpened || followsCommand && startsTurn(blocks)
	if !isBody || !rec.Get("isMeta").True() {
		return waymark.Instructions{}, false
	}
	if !isOpened {
		return waymark.Instructions{Kind: waymark.Skill, Name: r.command.name}, true
	}
	folder, body, _ := strings.Cut(rest, "\n")
	body, _, _ = strings.Cut(body, "\nARGUMENTS: ") // those are not the skill's words
	folder = strings.TrimRight(strings.TrimSpace(folder), `/\`)
	name := folder[strings.LastIndexAny(folder, `/\`)+1:]
	return waymark.Instructions{Kind: waymark.Skill, Name: name, Text: strings.TrimSpace(body)}, true
}

// attachedInstructions returns the files or the skills in an attachment, if it has any.
func (r *reader) attachedInstructions(a rawjson.Value) waymark.Instructions {
	switch string(a.Get("type").Word()) {
	case "instructions":
		return reattached(waymark.InstructionFile, a.Get("files"), "path")
	case "invoked_skills":
		skills := reattached(waymark.Skill, a.Get("skills"), "name")
		// At an automatic compaction they are logged before the summary.
		if r.boundary != nil {
			r.boundary.Retained = append(r.boundary.Retained, skills.Text)
		}
		return skills
	case "nested_memory": // it comes back only when a file beside it is read again
		text := plain(a.Get("content").Get("content"))
		return waymark.Instructions{Kind: waymark.InstructionFile, Name: a.Get("path").Text(), Text: text}
	}
	return waymark.Instructions{}
}

func reattached(kind waymark.InstructionsKind, list rawjson.Value, nameKey string) waymark.Instructions {
	var names, contents []string
	for item := range list.Items() {
		names = append(names, item.Get(nameKey).Text())
		contents = append(contents, item.Get("content").Text())
	}
	return waymark.Instructions{
		Kind: kind, Name: strings.Join(names, ", "), Text: strings.Join(contents, "\n\n"), Reattached: true,
	}
}

func (r *reader) instructAll(blocks []string, given waymark.Instructions, at waymark.Place) {
	for _, text := range blocks {
		r.instruct(text, given, at)
		given.Text = "" // only the first has an opening
	}
}

func (r *reader) instruct(text string, given waymark.Instructions, at waymark.Place) {
	if text != "" {
		r.emit(waymark.UserMessage{Place: at, Text: text, Injected: true, Instructions: given})
	}
}
