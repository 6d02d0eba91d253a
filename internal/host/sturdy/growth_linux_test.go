package sturdy

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// BenchmarkCommandGrowth reports the command's user CPU time at ten times a size over
// that at the size. Unlike [BenchmarkGrowth], it includes the files and the collector's pace.
func BenchmarkCommandGrowth(b *testing.B) {
	binary := build(b)
	oneSession := func(write func(*script, int)) func(int) [][]byte {
		return func(n int) [][]byte { return [][]byte{logOf("/p", func(s *script) { write(s, n) })} }
	}
	for _, test := range []struct {
		name string
		n    int
		logs func(n int) [][]byte
		args []string
	}{
		{"calls", 10_000, oneSession(longSessions[0].write), []string{"--json", "0.jsonl"}},
		{"sessions", 2_000, manySessions, []string{"project", "--json", "."}},
		{"text", 10_000, oneSession(largeTexts()[1].write), []string{"--json", "0.jsonl"}},
	} {
		b.Run(test.name, func(b *testing.B) {
			smallDir, largeDir := folderOf(b, test.logs(test.n)), folderOf(b, test.logs(10*test.n))
			var small, large float64
			for b.Loop() {
				const smallRuns = 3 // a short run's time is coarse
				for range smallRuns {
					small += userSeconds(b, smallDir, binary, test.args) / smallRuns
				}
				large += userSeconds(b, largeDir, binary, test.args)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(large/float64(b.N), "s@10N")
			b.ReportMetric(large/small, "10N/N")
		})
	}
}

func folderOf(tb testing.TB, logs [][]byte) string {
	dir := tb.TempDir()
	for i, log := range logs {
		must(tb, os.WriteFile(filepath.Join(dir, fmt.Sprint(i, ".jsonl")), log, 0o600))
	}
	return dir
}

func userSeconds(tb testing.TB, dir, binary string, args []string) float64 {
	cmd := exec.CommandContext(tb.Context(), binary, args...)
	cmd.Dir, cmd.Env = dir, []string{"HOME=" + dir}
	must(tb, cmd.Run())
	return cmd.ProcessState.UserTime().Seconds()
}
