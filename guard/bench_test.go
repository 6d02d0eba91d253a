package guard_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/guard"
)

// work returns call number i of a session that reads, searches, edits and tests.
func work(i int, output string) (waymark.ToolCall, waymark.ToolResult) {
	call := [...]waymark.ToolCall{
		{Tool: "read", Args: `{"file_path":"internal/store/file%d.go"}`},
		{Tool: "bash", Args: `{"command":"grep -rn handler%d internal","description":"Find the callers"}`},
		{Tool: "edit", Args: `{"file_path":"internal/store/file%d.go","old_string":"return nil","new_string":"return err"}`},
		{Tool: "bash", Args: `{"command":"go test ./internal/p%d/..."}`},
	}[i%4]
	call.ID, call.Args = fmt.Sprint("call_", i), fmt.Sprintf(call.Args, i)
	result := waymark.ToolResult{ID: call.ID, Outcome: waymark.Success, Text: output}
	if i%16 == 3 {
		result.Outcome = waymark.Failure
	}
	return call, result
}

// BenchmarkCallAndResult measures healthy work, whose every line is new, and a loop without end.
func BenchmarkCallAndResult(b *testing.B) {
	for _, size := range []int{1 << 10, 32 << 10, 1 << 20} {
		b.Run(fmt.Sprint("healthy/", size), func(b *testing.B) { benchmarkOutputs(b, outputs(size, (4<<20)/size)) })
		b.Run(fmt.Sprint("loop/", size), func(b *testing.B) { benchmarkOutputs(b, outputs(size, 1)) })
	}
}

// outputs returns n texts of one size, of which no two lines have the same words.
func outputs(size, n int) (texts []string) {
	for line := 0; len(texts) < n; {
		var text strings.Builder
		for ; text.Len() < size; line++ {
			name := strings.Map(func(digit rune) rune { return digit - '0' + 'a' }, fmt.Sprint(line))
			fmt.Fprintf(&text, "store/file.go:128:\tif err := s.%s(ctx, batch); err != nil {\n", name)
		}
		texts = append(texts, text.String()[:size])
	}
	return texts
}

func benchmarkOutputs(b *testing.B, texts []string) {
	var calls [4096]waymark.ToolCall
	var results [4096]waymark.ToolResult
	for i := range calls {
		calls[i], results[i] = work(i, texts[i%len(texts)])
	}
	g := newGuard(b, guard.Block)
	b.SetBytes(int64(len(texts[0])))
	b.ReportAllocs()
	for i := 0; b.Loop(); i = (i + 1) % len(calls) {
		g.Check(calls[i])
		observe(b, g, calls[i], results[i])
	}
}

func TestStateIsBounded(t *testing.T) {
	g, largest := newGuard(t, guard.Block, unbudgeted), 0
	long := strings.Repeat("x", 3000)
	for i, events := 0, 0; events < 1_000_000; i++ {
		call, result := work(i, "output")
		switch phase := i / 5000 % 4; {
		case phase == 1: // many ranges of many files, each read twice
			call.Tool, call.Args = "read", fmt.Sprintf(`{"file_path":"f%d.go","offset":%d}`, i/16, i/2%8+1)
		case phase == 2 && i%10 == 0: // long calls that never end
			call.Args, result.ID = fmt.Sprintf(`{"command":"%s %d"}`, long, i), "lost"
		case phase == 3: // one loop after another
			call, _ = work(i/8*4+3, "")
			result.ID = call.ID
		}
		observe(t, g, call, result)
		if events += 2; i%1000 == 0 {
			largest = max(largest, len(save(t, g)))
		}
	}
	if t.Logf("at most %d bytes", largest); largest > 256<<10 {
		t.Error("the state is too large")
	}
}
