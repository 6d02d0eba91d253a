package sturdy

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/host"
	"github.com/waymark/waymark/internal/host/sessions"
	"github.com/waymark/waymark/retro"
)

// recorded returns a small log of each host, by the host's name.
func recorded(tb testing.TB) map[string][]byte {
	tb.Helper()
	logs := map[string][]byte{}
	for _, name := range []string{"claude-code", "codex", "dsh", "neutral"} {
		data, err := os.ReadFile(filepath.Join("testdata", name+".jsonl"))
		must(tb, err)
		logs[name] = data
	}
	return logs
}

func gzipped(data []byte) []byte {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = w.Write(data) // a buffer takes everything
	_ = w.Close()
	return out.Bytes()
}

func zstdFrame(data []byte) []byte { return zstd.EncodeTo(nil, data) }

var packings = map[string]func([]byte) []byte{"gzip": gzipped, "zstd": zstdFrame}

func says(report *retro.Report, words string) bool {
	return slices.ContainsFunc(report.Issues, func(issue waymark.Issue) bool { return strings.Contains(issue.Message, words) })
}

// checkCuts cuts a log at every byte. wholeAt says where a cut leaves a whole, shorter log.
func checkCuts(t *testing.T, log []byte, wholeAt func(cut int) bool) {
	t.Helper()
	whole, err := analyze(bytes.NewReader(log), retro.DefaultConfig())
	must(t, err)
	if whole.Counts.ToolCalls == 0 || says(whole, "cut off") {
		t.Fatalf("the whole log has %d calls and the issues %v", whole.Counts.ToolCalls, whole.Issues)
	}
	calls, opened := 0, false
	for cut := range len(log) {
		report, err := analyze(bytes.NewReader(log[:cut]), retro.DefaultConfig())
		switch {
		case err != nil && opened:
			t.Fatalf("refused at %d bytes, but read at fewer: %v", cut, err)
		case err != nil:
			if cause := err.Error(); cut >= 4 && !strings.Contains(cause, "cut off") && !strings.Contains(cause, "unexpected EOF") {
				t.Fatalf("the refusal at %d bytes does not name the cause: %v", cut, err)
			}
			continue
		case says(report, "cut off") == wholeAt(cut):
			t.Fatalf("at %d of %d bytes (whole: %t) the issues are %v", cut, len(log), wholeAt(cut), report.Issues)
		case report.Counts.ToolCalls < calls || report.Counts.ToolCalls > whole.Counts.ToolCalls:
			t.Fatalf("%d calls at %d bytes, after %d and of %d", report.Counts.ToolCalls, cut, calls, whole.Counts.ToolCalls)
		}
		calls, opened = report.Counts.ToolCalls, true
	}
	if calls != whole.Counts.ToolCalls {
		t.Errorf("without its last byte the log has %d of %d calls", calls, whole.Counts.ToolCalls)
	}
}

func TestCutAtEveryByte(t *testing.T) {
	for name, log := range recorded(t) {
		t.Run(name, func(t *testing.T) {
			checkCuts(t, log, func(cut int) bool { return log[cut] == '\n' || log[cut-1] == '\n' })
		})
		for packing, pack := range packings {
			t.Run(name+" "+packing, func(t *testing.T) { checkCuts(t, pack(log), func(int) bool { return false }) })
		}
	}
}

// dsh appends a frame each time that it writes.
func TestCutBetweenFrames(t *testing.T) {
	var log []byte
	ends := map[int]bool{}
	for line := range bytes.Lines(recorded(t)["dsh"]) {
		log = append(log, zstdFrame(line)...)
		ends[len(log)] = true
	}
	checkCuts(t, log, func(cut int) bool { return ends[cut] })
}

func TestLogThatArrivesByteByByte(t *testing.T) {
	for name, log := range recorded(t) {
		want, err := analyze(bytes.NewReader(log), retro.DefaultConfig())
		must(t, err)
		for _, data := range [][]byte{log, gzipped(log), zstdFrame(log)} {
			got, err := analyze(iotest.OneByteReader(bytes.NewReader(data)), retro.DefaultConfig())
			must(t, err)
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("%s (-at once +slowly):\n%s", name, diff)
			}
		}
	}
}

// The host finishes its line, and writes more, after the log has been opened.
func TestLogThatGrowsWhileItIsRead(t *testing.T) {
	for name, data := range recorded(t) {
		whole, err := analyze(bytes.NewReader(data), retro.DefaultConfig())
		must(t, err)
		for cut := len(data) / 2; cut < len(data); cut += 97 {
			file, err := os.Create(filepath.Join(t.TempDir(), "log.jsonl"))
			must(t, err)
			rest := bytes.NewReader(data)
			_, err = io.CopyN(file, rest, int64(cut))
			must(t, err)
			log, err := host.Open(file.Name(), sessions.Formats()...)
			must(t, err)
			_, err = io.Copy(file, rest)
			must(t, err)
			must(t, file.Close())
			got, err := retro.AnalyzeStream(log.Header, log.Events(), retro.DefaultConfig())
			log.Close()
			must(t, err)
			before, err := analyze(bytes.NewReader(data[:cut]), retro.DefaultConfig())
			must(t, err)
			if diff := cmp.Diff(whole, got); diff != "" && !cmp.Equal(before, got) {
				t.Fatalf("%s, opened at %d bytes, is neither the old log nor the new (-new +got):\n%s", name, cut, diff)
			}
		}
	}
}
