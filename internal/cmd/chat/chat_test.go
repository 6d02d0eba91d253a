package chat

import (
	"testing"

	"github.com/waymark/waymark/internal/host/cli"
)

func TestCommandsAndSentences(t *testing.T) {
	for prompt, isCommand := range map[string]bool{
		"waymark retro":                               true,
		" waymark  retro last --json\n":               true,
		"waymark retro show 9b364d94 R1-1":            true,
		"waymark retro show last 25":                  true,
		"waymark retro project --since 7d --rules":    true,
		"waymark retro --export=review.md":            true,
		"waymark retro logs/a.jsonl":                  true,
		"waymark guard feedback n1 unnecessary":       true,
		"waymark guard mode warn --default":           true,
		`waymark compaction --pin "Never force-push"`: true,
		"waymark doctor":                              true,
		"waymark help":                                true,
		"/waymark":                                    true,
		"/waymark list --all":                         true,
		"/waymark retor":                              true,
		"/waymark guard install codex":                true,

		"waymark":                             false,
		"waymark project":                     false,
		"waymark retro crashes":               false,
		"waymark retro fails on 2 logs":       false,
		"waymark retro v2?":                   false,
		"waymark retro 跑了3次都失败":               false,
		"waymark guard mode broken":           false,
		"waymark guard status is wrong":       false,
		"waymark help needs a rewrite":        false,
		"waymark doctor, then fix it":         false,
		"waymark guard install codex":         false,
		"waymark retro\nand then fix it":      false,
		"Waymark retro":                       false,
		"run waymark retro":                   false,
		"`waymark retro`":                     false,
		"waymarks retro":                      false,
		"/waymark is where the sources are":   false,
		"/waymark retro is slow, look at why": false,
		"/waymark/README.md":                  false,
	} {
		if got := (Chat{}).Command(cli.Env{}, prompt) != nil; got != isCommand {
			t.Errorf("%q: a command: %v, want %v", prompt, got, isCommand)
		}
	}
}
