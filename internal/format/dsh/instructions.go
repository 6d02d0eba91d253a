package dsh

import (
	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/format"
	"github.com/waymark/waymark/internal/rawjson"
)

// instructionsIn says whether the source of a message is an instruction file or a skill.
func instructionsIn(source rawjson.Value, text string) waymark.Instructions {
	switch string(source.Get("kind").Word()) {
	case "agent-instructions":
		return waymark.Instructions{Kind: waymark.InstructionFile, Name: "AGENTS.md", Reattached: true}
	case "skill-invocation":
		body := format.Between(text, "<skill_instructions>", "</skill_instructions>")
		return waymark.Instructions{Kind: waymark.Skill, Name: source.Get("name").Text(), Text: body}
	}
	return waymark.Instructions{}
}
