package codex

import (
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/format"
)

// instructionsIn says whether a part that Codex has put in a user message is AGENTS.md or
// a skill. The releases that label AGENTS.md all give it again after a compaction.
func instructionsIn(p part) waymark.Instructions {
	file := waymark.Instructions{Kind: waymark.InstructionFile, Name: "AGENTS.md"}
	file.Reattached = p.label == "agents_md.instructions"
	switch text := strings.TrimSpace(p.text); {
	case file.Reattached, strings.HasPrefix(text, "# AGENTS.md instructions"):
		file.Text = format.Between(text, "<INSTRUCTIONS>", "</INSTRUCTIONS>")
		return file
	case strings.HasPrefix(text, "<user_instructions>"):
		file.Text = format.Between(text, "<user_instructions>", "</user_instructions>")
		return file
	case strings.HasPrefix(text, "<skill>"):
		head, body, _ := strings.Cut(format.Between(text, "<skill>", "</skill>"), "</path>")
		name := format.Between(head, "<name>", "</name>")
		return waymark.Instructions{Kind: waymark.Skill, Name: name, Text: strings.TrimSpace(body)}
	}
	return waymark.Instructions{}
}
