package dsh

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/corpus"
	"github.com/waymark/waymark/internal/host"
	"github.com/waymark/waymark/internal/host/hosttest"
)

// facts are the seqs of a session's events, inherited ones included.
type facts struct {
	Calls, Failures, Humans []int
	Other                   string // the other outcomes, interruptions and compactions
	Inherited               int    // the last
}

func factsOf(session waymark.Session) (f facts) {
	var other []string
	for _, event := range session.Events {
		at := event.Where()
		if at.Inherited {
			f.Inherited = at.Seq
		}
		switch e := event.(type) {
		case waymark.ToolCall:
			f.Calls = append(f.Calls, at.Seq)
		case waymark.ToolResult:
			if e.Outcome == waymark.Failure {
				f.Failures = append(f.Failures, at.Seq)
			} else if e.Outcome != waymark.Success {
				other = append(other, fmt.Sprint(at.Seq, " ", e.Outcome))
			}
		case waymark.UserMessage:
			if !e.Injected {
				f.Humans = append(f.Humans, at.Seq)
			}
		case waymark.Compaction:
			other = append(other, fmt.Sprint(at.Seq, " ", e.Shadowed))
		case waymark.Boundary:
			if e.Reason == waymark.Interruption {
				other = append(other, fmt.Sprint(at.Seq, " stop"))
			}
		}
	}
	f.Other = strings.Join(other, ", ")
	return f
}

func TestRecorded(t *testing.T) {
	type s = []int
	for id, want := range map[string]facts{
		"session-clean":          {s{31, 48, 62, 76}, nil, s{7}, "", 0},
		"session-fail-identical": {s{24, 40, 54, 71}, s{26, 41, 55, 72}, s{7}, "", 0},
		"session-fail-similar":   {s{25, 43, 58}, s{27, 44, 59}, s{7}, "", 0},
		"session-fail-parallel":  {s{38, 41, 43, 69, 70, 71}, s{40, 42, 44, 72, 73, 74}, s{7}, "", 0},
		// 150 fakes the marker, and the library clears grep's "no" at 165.
		"session-tool-errors": {
			s{24, 38, 53, 68, 83, 97, 108, 119, 134, 149, 164, 178}, s{26, 54, 69, 84, 98, 109, 120, 150, 165}, s{7}, "179 denied", 0,
		},
		"session-reread":      {s{22, 36, 49, 62}, nil, s{7}, "", 0},
		"session-reread-edit": {s{22, 39, 51, 63}, nil, s{7}, "", 0},
		"session-reread-sed":  {s{22, 39, 51, 63}, nil, s{7}, "", 0},
		"session-big-output":  {s{24, 38, 52, 66}, s{67}, s{7}, "", 0},
		"session-correction":  {s{22, 38, 66, 107, 134}, nil, s{7, 54, 82, 95, 123, 140}, "", 0},
		"session-interrupted": {
			s{26, 42, 58, 72, 87, 122, 124}, nil, s{7, 103, 132, 144},
			"28 interrupted, 43 interrupted, 59 unknown, 88 unknown, 123 interrupted, 125 interrupted, 127 stop, 139 stop", 0,
		},
		"session-code-mode":      {s{38, 40, 42, 44, 46, 48}, s{41, 43, 45, 49}, s{7}, "", 0},
		"session-minimal-preset": {s{20, 36, 53, 67}, s{22}, s{7}, "", 0},
		"session-crash-open":     {s{24}, nil, s{7}, "", 0},
		"session-crash-resumed":  {s{24}, nil, s{7, 34}, "26 unknown", 0},
		"session-fork-parent":    {s{24, 40}, s{26, 41}, s{7}, "", 0},
		"session-14cb4d0b*":      {s{24, 40, 69}, s{26, 41, 70}, s{7, 57}, "", 49},
		"session-subagent":       {s{22, 42, 71}, nil, s{7, 58}, "", 0},
		"a687ba33*":              {s{23, 37, 51}, s{24, 38, 52}, nil, "", 0},
		"9b14dd20*":              {s{22, 42, 73}, nil, s{7}, "", 51},
		"session-3e6fd001*":      {s{24}, s{26}, s{7}, "", 0},
		"session-compact-drop":   {s{22, 37}, nil, s{7, 59}, "51 [7 8 9 21 24 36 38]", 0},
		"session-compact-twice":  {s{23, 59}, nil, s{7, 47, 81}, "39 [7 8 9 22 25], 73 [39 34 47 48 49 58 60]", 0},
		"session-compact-auto":   {s{24, 38, 58}, nil, s{7}, "46 [7 8 9 23 26]", 0},
		"session-ab79cb9f*":      {s{23, 37, 50}, nil, s{7}, "54 [7 8 9 22 25 36 38]", 0},
	} {
		session, issues := hosttest.File(t, Format{}, corpus.Glob(t, "corpus/recorded/dsh/sessions", "*/"+id+"/*")[0])
		check(t, id, want, factsOf(session))
		check(t, id, nil, issues)
	}
}

func TestRecordedDenials(t *testing.T) {
	for id, want := range map[string]string{"session-plugin-web": "60 denied, 82 [", "session-a8b330fd*": "57 denied, 79 ["} {
		session, _ := hosttest.File(t, Format{}, corpus.Glob(t, "corpus/recorded/dsh/sessions", "*/"+id+"/*")[0])
		if got := factsOf(session); !strings.HasPrefix(got.Other, want) || len(got.Failures) != 2 {
			t.Errorf("%s: %+v", id, got)
		}
	}
}

func TestRecordedHome(t *testing.T) {
	paths, err := Format{}.Logs(corpus.Path(t, "corpus/recorded/dsh"), host.Query{Cwd: "/home/dev/project"})
	if len(paths) != 28 {
		t.Fatal(len(paths), err)
	}
	for _, path := range paths {
		log, err := host.Open(path, Format{})
		if check(t, path, strings.Contains(path, "session-archived"), errors.Is(err, host.ErrArchived)); err == nil {
			log.Close()
		}
	}
}

func TestSnapshots(t *testing.T) {
	type s = []int
	for pattern, want := range map[string]facts{
		"compaction-recovery": {s{14}, nil, s{8}, "20 [8 9]", 0},
		"parallel-tool-calls": {s{14, 15}, nil, s{8}, "", 0},
		"cancel-tool-calls":   {s{14, 18}, nil, s{8}, "17 interrupted, 19 interrupted, 21 stop", 0},
		"subagent-fork*":      {nil, nil, s{8}, "", 13},
	} {
		session, issues := hosttest.File(t, Format{}, corpus.Glob(t, "corpus/recorded/dsh-v4", pattern+"/*.jsonl")[0])
		check(t, pattern, want, factsOf(session))
		check(t, pattern, nil, issues)
	}
	for _, path := range corpus.Glob(t, "corpus/recorded/dsh-v0", "*/*.jsonl") {
		session, issues := hosttest.File(t, Format{}, path)
		check(t, path, nil, issues)
		check(t, path, len(factsOf(session).Calls), len(hosttest.Only[waymark.ToolResult](session)))
	}
}

func TestPublished(t *testing.T) {
	logs := 0
	for _, fact := range corpus.Facts(t) {
		if !strings.HasPrefix(fact.Name, "dsh/") {
			continue
		}
		logs++
		session, issues := hosttest.File(t, Format{}, fact.Path)
		f, results := factsOf(session), hosttest.Only[waymark.ToolResult](session)
		got := map[string]int{
			"tool_calls": len(f.Calls), "tool_results": len(results), "human_messages": len(f.Humans), "bad_lines": len(issues),
			"compactions": len(hosttest.Only[waymark.Compaction](session)), "error_results": 0, "nonzero_exits": 0,
		}
		for _, result := range results {
			if result.ExitCode != nil && *result.ExitCode != 0 {
				got["nonzero_exits"]++
			} else if result.Outcome == waymark.Failure {
				got["error_results"]++
			}
		}
		for _, reply := range hosttest.Only[waymark.AssistantMessage](session) {
			if u := reply.Usage; u != nil {
				got["input_tokens"] += u.Input
				got["output_tokens"] += u.Output
				got["cache_read_tokens"] += u.CacheRead
				got["cache_write_tokens"] += u.CacheWrite
			}
		}
		check(t, fact.Name, fact.Counts, got)
	}
	check(t, "logs", 6, logs)
}

// BenchmarkRead reads the published logs. Both rates are of unpacked bytes.
func BenchmarkRead(b *testing.B) {
	logs, size := map[string][][]byte{}, 0
	for _, path := range corpus.Glob(b, "corpus/public/dsh", "*.zstd") {
		packed, err := os.ReadFile(path)
		if err != nil {
			b.Fatal(err)
		}
		decoder, err := zstd.NewReader(bytes.NewReader(packed))
		if err != nil {
			b.Fatal(err)
		}
		plain, err := io.ReadAll(decoder)
		if decoder.Close(); err != nil {
			b.Fatal(err)
		}
		logs["zstd"], logs["plain"], size = append(logs["zstd"], packed), append(logs["plain"], plain), size+len(plain)
	}
	for _, form := range []string{"plain", "zstd"} {
		b.Run(form, func(b *testing.B) {
			b.SetBytes(int64(size))
			for b.Loop() {
				for _, text := range logs[form] {
					log, err := host.OpenStream(bytes.NewReader(text), Format{})
					if err != nil {
						b.Fatal(err)
					}
					for _, err := range log.Events() {
						if err != nil {
							b.Fatal(err)
						}
					}
					log.Close()
				}
			}
		})
	}
}
