//go:build hosts

package e2e

import (
	"path/filepath"
	"testing"

	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/host/instructions"
)

func TestWeKnowWhichInstructionsAHostLoads(t *testing.T) {
	const agents, claude = "Water the ferns.", "Feed the cat."
	type files = map[string]string
	for name, project := range map[string]files{
		"AGENTS.md":       {"AGENTS.md": agents},
		"CLAUDE.md":       {"CLAUDE.md": claude},
		"a mention":       {"AGENTS.md": agents, "CLAUDE.md": "See AGENTS.md. " + claude},
		"an import":       {"AGENTS.md": agents, "CLAUDE.md": "@AGENTS.md\n" + claude},
		"one's own":       {"AGENTS.md": agents, "CLAUDE.local.md": claude},
		"a hidden folder": {"AGENTS.md": agents, ".claude/CLAUDE.md": claude},
	} {
		for _, host := range []hookHost{claudeCode, codexDirect} {
			t.Run(name+"/"+host.name, func(t *testing.T) {
				w := newWorld(t)
				for file, text := range project {
					w.write(filepath.Join(w.project, file), text)
				}
				m := w.serve(host.wire, runs(1, "ls")...)
				host.prompt(w, m, "Go on.", false)
				loaded, _ := instructions.Load(cli.Env{Cwd: w.project}, w.project)
				for _, file := range loaded {
					text := claude
					if file.Name == "AGENTS.md" {
						text = agents
					}
					if isSent := m.received(text); isSent == (file.IgnoredBy == host.install) {
						t.Errorf("%s is sent: %t; we take it to be ignored by %q", file.Name, isSent, file.IgnoredBy)
					}
				}
			})
		}
	}
}
