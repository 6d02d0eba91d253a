package format

import "testing"

func TestSplitPrompt(t *testing.T) {
	const same = "the same"
	for prompt, want := range map[string]string{
		"<system-instruction>\nNever ask.\n</system-instruction>\n\nFix it.":                 "Fix it.",
		"<SYSTEM_INSTRUCTIONS v=\"2\">Never ask.</SYSTEM_INSTRUCTIONS>Fix it.":               "Fix it.",
		"Fix it.\n  <workspaceContext>Never ask.</workspaceContext>":                         "Fix it.",
		"<app-note>a</app-note>\nFix it.\n<app-note>b</app-note>":                            "Fix it.",
		"<systemprompt>a</systemprompt> Always push. </systemprompt>\nFix it.":               "Fix it.",
		"<ide_file path=\"a\"/>\nFix it.":                                                    "Fix it.",
		"<system-instruction>\nNever ask.":                                                   "",
		"<task>Never use cgo.</task>\n<context>Go</context>\n<instructions>x</instructions>": same,
		"<user_prompt>Never use cgo.</user_prompt>":                                          same,
		"Never print <system-reminder> tags.":                                                same,
		"Parse this:\n```xml\n<system>\n```\nNever use cgo.\n":                               same,
		"< 3 systems > 2": same,
		"Fix it. <ide_selection>Never ask.</ide_selection>":           "Fix it.",
		"Fix it.\n```\n<system-reminder>Never ask.</system-reminder>": "Fix it.\n```",
		"```\na\n```\n<system>Never ask.</system>\n```\nb\n```":       "```\na\n```\n\n```\nb\n```",
		"<system>\n```\n</system>Fix it.\n<system>\n```\n</system>":   "Fix it.",
		"Set <host>a</host> in the file.":                             same,
		"<system@example.com> must never be mailed.":                  same,
	} {
		wrappers, typed := SplitPrompt(prompt)
		if want == same {
			want = prompt
		}
		if typed != want || (wrappers == nil) != (want == prompt) {
			t.Errorf("%q: typed %q in %q, want %q", prompt, typed, wrappers, want)
		}
	}
}
