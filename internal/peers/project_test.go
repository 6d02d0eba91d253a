package peers

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/waymark/waymark/internal/corpus"
)

// unpack lays logs of Claude Code and Codex out in a home, as the hosts do.
func unpack(b *testing.B, home string, logs []string) (size int64) {
	for i, path := range logs {
		text := corpus.Unpack(b, path)
		name := fmt.Sprintf("00000000-0000-4000-8000-%012d.jsonl", i)
		if first, _, _ := strings.Cut(string(text), "\n"); strings.Contains(first, `"session_meta"`) {
			name = filepath.Join(home, ".codex/sessions/2026/01/01", "rollout-2026-01-01T00-00-00-"+name)
		} else {
			name = filepath.Join(home, ".claude/projects/P", name)
		}
		if os.MkdirAll(filepath.Dir(name), 0o700) != nil || os.WriteFile(name, text, 0o600) != nil {
			b.Fatal("cannot unpack", path)
		}
		size += int64(len(text))
	}
	return size
}

// BenchmarkProject runs retro project, with every rule on, in turn with two tools that
// read the same logs, and reports the ratios of the median wall times. WAYMARK_PEERS
// names a folder in which this was run, with Node 22 or later on PATH:
//
//	npm install ccusage@20.0.24 @ccusage/ccusage-linux-x64@20.0.24 codeburn@0.9.15
func BenchmarkProject(b *testing.B) {
	b.Run("public", func(b *testing.B) { compare(b, corpus.Glob(b, "corpus/public", "c*/*.gz")) })
	b.Run("projects", func(b *testing.B) { compare(b, corpus.Glob(b, "corpus/projects", "*/*.gz")) })
}

func compare(b *testing.B, logs []string) {
	modules := filepath.Join(os.Getenv("WAYMARK_PEERS"), "node_modules")
	ccusage := filepath.Join(modules, "@ccusage/ccusage-linux-x64/bin/ccusage")
	if err := os.Chmod(ccusage, 0o755); err != nil {
		b.Skip("the peers are not installed: ", err)
	}
	home, retro := b.TempDir(), filepath.Join(b.TempDir(), "retro")
	size := unpack(b, home, logs)
	if out, err := exec.Command("go", "build", "-C", "../..", "-o", retro, "./examples/retro").CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, out)
	}
	commands := [][]string{
		{retro, "project", "--json", ".claude", ".codex"},
		{ccusage, "session", "--offline", "--json"},
		{"node", filepath.Join(modules, "codeburn/dist/cli.js"), "optimize", "--period", "all"},
	}
	times := make([][]time.Duration, len(commands))
	for b.Loop() {
		for i, command := range commands {
			// Each runs with no network, and finds no cache of an earlier run.
			cmd := exec.Command("unshare", append([]string{"-rn"}, command...)...)
			cmd.Dir, cmd.Env = home, []string{"HOME=" + home, "PATH=" + os.Getenv("PATH")}
			os.RemoveAll(filepath.Join(home, ".cache"))
			start := time.Now()
			out, err := cmd.CombinedOutput()
			if times[i] = append(times[i], time.Since(start)); err != nil || len(out) < 500 {
				b.Fatalf("%s: %v: %s", command[0], err, out)
			}
		}
	}
	median := func(i int) float64 { return slices.Sorted(slices.Values(times[i]))[len(times[i])/2].Seconds() }
	b.Logf("%d MB: retro %.3f s, ccusage %.3f s, codeburn %.3f s", size/1e6, median(0), median(1), median(2))
	b.ReportMetric(median(0)/median(1), "retro/ccusage")
	b.ReportMetric(median(2)/median(0), "codeburn/retro")
}
