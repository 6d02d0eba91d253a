package sturdy

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

// build returns the path of a fresh retro command.
func build(tb testing.TB) string {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), "retro")
	if out, err := exec.CommandContext(tb.Context(), "go", "build", "-o", path, "../../../examples/retro").CombinedOutput(); err != nil {
		tb.Fatalf("%v: %s", err, out)
	}
	return path
}

// A run is how the command ended.
type run struct {
	code    int
	output  string // both streams
	peakMiB float64
}

// runRetro gives a log to the command, and kills it if it hangs or runs away with the memory.
func runRetro(tb testing.TB, binary string, log []byte, args ...string) run {
	tb.Helper()
	ctx, kill := context.WithTimeout(tb.Context(), 2*time.Minute)
	defer kill()
	cmd := exec.CommandContext(ctx, binary, append(args, "log")...)
	var output bytes.Buffer
	cmd.Dir, cmd.Stdout, cmd.Stderr = tb.TempDir(), &output, &output
	cmd.Env = []string{"HOME=" + cmd.Dir}
	must(tb, os.WriteFile(filepath.Join(cmd.Dir, "log"), log, 0o600))
	must(tb, cmd.Start())
	// The peak in the exit status includes that of this process, from before the exec.
	peak := make(chan float64)
	go func() {
		most := 0.0
		for ; ctx.Err() == nil; time.Sleep(5 * time.Millisecond) {
			if most = max(most, highWaterMiB(cmd.Process.Pid)); most > 1024 {
				kill()
			}
		}
		peak <- most
	}()
	_ = cmd.Wait() // the exit code says it
	kill()
	return run{cmd.ProcessState.ExitCode(), output.String(), <-peak}
}

// highWaterMiB returns 0 for a process that has ended.
func highWaterMiB(pid int) float64 {
	status, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/status")
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	rest, _, _ = strings.Cut(rest, "kB")
	kiB, _ := strconv.ParseFloat(strings.TrimSpace(rest), 64)
	return kiB / 1024
}

// BenchmarkMemory reports the command's peak resident memory on 100,000 calls, and fails
// above 100 MiB. The page holds all that the other formats of a session do, and more.
// Choose a shape and a format with -bench 'Memory/many_loops/html'.
func BenchmarkMemory(b *testing.B) {
	binary := build(b)
	for _, shape := range longSessions {
		log := sync.OnceValue(func() []byte { return logOf("/p", func(s *script) { shape.write(s, 100_000) }) })
		for _, mode := range []string{"--html", "project"} {
			b.Run(shape.name+"/"+strings.TrimPrefix(mode, "--"), func(b *testing.B) {
				for b.Loop() {
					got := runRetro(b, binary, log(), mode)
					b.ReportMetric(got.peakMiB, "MiB")
					if got.code != 0 || got.peakMiB > 100 {
						b.Errorf("exit %d at %.0f MiB", got.code, got.peakMiB)
					}
				}
				b.ReportMetric(0, "ns/op")
			})
		}
	}
}
