package known

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/format"
)

func TestInstructions(t *testing.T) {
	type given = waymark.Instructions
	const file, skill, rule = waymark.InstructionFile, waymark.Skill, "Never skip a step."
	claude := func(marks, text string) string {
		return `{"type":"user","sessionId":"s",` + marks + `"message":{"content":"` + text + `"}}` + "\n"
	}
	command := claude(`"uuid":"a",`, "<command-name>/check</command-name>")
	attachment := func(fields string) string { return command + `{"type":"attachment","attachment":{` + fields + `}}` }
	codex := func(label, text string) string {
		return `{"type":"session_meta","payload":{"id":"s"}}` + "\n" +
			`{"type":"response_item","payload":{"type":"message","role":"user","content":[{"type":"input_text","text":"` + text +
			`"}],"internal_chat_message_metadata_passthrough":{"content_item_kinds":[` + label + `]}}}`
	}
	dsh := func(source, text string) string {
		return `{"type":"session","version":0,"id":"s","createdAt":1}` + "\n" +
			`{"type":"user/message","seq":0,"time":1,"data":{"source":{` + source + `},"content":[{"type":"text","text":"` + text + `"}]}}`
	}
	const opened = `Base directory for this skill: /p/skills/tour\n\n` + rule
	const agents = `# AGENTS.md instructions for /p\n\n<INSTRUCTIONS>\n` + rule + `\n</INSTRUCTIONS>`
	for _, test := range []struct {
		log  string
		want given
	}{
		{claude(`"isMeta":true,`, opened), given{Kind: skill, Name: "tour", Text: rule}},
		{claude(`"isMeta":true,`, opened+`\n\nARGUMENTS: src`), given{Kind: skill, Name: "tour", Text: rule}},
		{claude("", opened), given{}},
		{command + claude(`"parentUuid":"a","isMeta":true,`, rule), given{Kind: skill, Name: "check"}},
		{command + claude(`"parentUuid":"a",`, rule), given{}},
		{command + claude(`"parentUuid":"b","isMeta":true,`, rule), given{}},
		{
			attachment(`"type":"invoked_skills","skills":[{"name":"check","content":"` + rule + `"}]`),
			given{Kind: skill, Name: "check", Reattached: true},
		},
		{
			attachment(`"type":"nested_memory","path":"web/CLAUDE.md","content":{"content":"` + rule + `"}`),
			given{Kind: file, Name: "web/CLAUDE.md"},
		},
		{codex("", agents), given{Kind: file, Name: "AGENTS.md", Text: rule}},
		{codex(`"agents_md.instructions"`, agents), given{Kind: file, Name: "AGENTS.md", Text: rule, Reattached: true}},
		{codex(`"user.text"`, agents), given{}},
		{codex("", `<skill>\n<name>tour</name>\n<path>/p</path>\n`+rule+`\n</skill>`), given{Kind: skill, Name: "tour", Text: rule}},
		{dsh(`"kind":"agent-instructions"`, rule), given{Kind: file, Name: "AGENTS.md", Reattached: true}},
		{
			dsh(`"kind":"skill-invocation","name":"tour"`, "<skill_instructions>"+rule+"</skill_instructions>"),
			given{Kind: skill, Name: "tour", Text: rule},
		},
		{dsh(`"kind":"user"`, agents), given{}},
		{
			`{"type":"session","waymark":1}` + "\n" + `{"type":"user","text":"x","injected":true,"instructions":{"kind":"skill","name":"tour"}}`,
			given{Kind: skill, Name: "tour"},
		},
	} {
		log, err := format.Open(strings.NewReader(test.log+"\n"), Formats()...)
		if err != nil {
			t.Fatalf("%s: %v", test.log, err)
		}
		var last waymark.UserMessage
		for event, err := range log.Events() {
			if err != nil {
				t.Errorf("%s: %v", test.log, err)
			}
			if message, ok := event.(waymark.UserMessage); ok {
				last = message
			}
		}
		if diff := cmp.Diff(test.want, last.Instructions); diff != "" || test.want.Kind != "" && !last.Injected {
			t.Errorf("%s: injected is %t\n%s", test.log, last.Injected, diff)
		}
	}
}
