package tokens_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/waymark/waymark/internal/corpus"
	"github.com/waymark/waymark/tokens"
	"github.com/waymark/waymark/tokens/internal/sample"
)

func estimators() map[string]tokens.Counter {
	return map[string]tokens.Counter{"deepseek": tokens.Estimate, "o200k": tokens.EstimateO200k}
}

func exact(name string, s sample.Sample) int {
	if name == "o200k" {
		return s.O200k
	}
	return s.DeepSeek
}

func TestCharsOver4(t *testing.T) {
	want := map[string]int{"": 0, "a": 1, "abcd": 1, "abcde": 2, "中文测试": 1, "😀😀😀😀😀": 2, "\xff\xff\xff\xff\xff": 2}
	got := map[string]int{}
	for text := range want {
		got[text] = tokens.CharsOver4(text)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("CharsOver4 (-want +got):\n%s", diff)
	}
}

func TestNamed(t *testing.T) {
	text := strings.Repeat("请先运行全部测试。", 20) // The three counters differ on it.
	counters := estimators()
	counters["chars4"] = tokens.CharsOver4
	for name, want := range counters {
		if got, ok := tokens.Named(name); !ok || got(text) != want(text) {
			t.Errorf("Named(%q) is missing or is another counter", name)
		}
	}
	for _, name := range []string{"", "DeepSeek", "cl100k"} {
		if got, ok := tokens.Named(name); ok || got != nil {
			t.Errorf("Named(%q) found a counter", name)
		}
	}
}

func TestEstimateIsNearExactCounts(t *testing.T) {
	tests := []struct {
		unit                     string
		repeats, deepSeek, o200k int
		tolerance                int // Percent.
	}{
		{"", 1, 0, 0, 0},
		{"a", 1, 1, 1, 0},
		{"Hello, world!", 1, 4, 4, 25},
		{"The build failed because the test database was not running.", 1, 11, 11, 10},
		{"今天天气很好，我们一起去公园散步，然后在湖边的小饭馆吃了晚饭。", 1, 17, 23, 25},
		{"😀🎉🚀👍", 50, 350, 300, 40},
		{" ", 10_000, 79, 79, 25},
		{"\n", 10_000, 625, 625, 25},
		{"\t", 10_000, 1250, 625, 25},
		{"a", 10_000, 1250, 1250, 25},
		{"=", 10_000, 157, 156, 25},
		{"0", 10_000, 3334, 3334, 25},
		{"\x00", 1000, 1000, 500, 25},
		{"─", 3000, 188, 188, 25},
	}
	for _, tt := range tests {
		s := sample.Sample{Text: strings.Repeat(tt.unit, tt.repeats), DeepSeek: tt.deepSeek, O200k: tt.o200k}
		for name, count := range estimators() {
			if got, want := count(s.Text), exact(name, s); 100*max(got-want, want-got) > tt.tolerance*want {
				t.Errorf("%s gives %d for %d times %q, want %d ± %d%%", name, got, tt.repeats, tt.unit, want, tt.tolerance)
			}
		}
	}
}

func TestEstimateIsWithinBounds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		unit := rapid.OneOf(rapid.String(), rapid.Map(rapid.SliceOf(rapid.Byte()), func(b []byte) string { return string(b) }))
		text := strings.Repeat(unit.Draw(t, "unit"), rapid.IntRange(0, 300).Draw(t, "repeats"))
		for name, count := range estimators() {
			if got := count(text); got < min(1, len(text)) || got > len(text) {
				t.Fatalf("%s gives %d tokens for %d bytes", name, got, len(text))
			}
		}
	})
}

func TestEstimateAddsUpOverLines(t *testing.T) {
	line := rapid.StringMatching(`([a-z]{1,9} ){1,40}\n`)
	rapid.Check(t, func(t *rapid.T) {
		a, b := line.Draw(t, "a"), line.Draw(t, "b")
		for name, count := range estimators() {
			if whole, parts := count(a+b), count(a)+count(b); max(whole-parts, parts-whole) > 4 {
				t.Fatalf("%s gives %d for the whole and %d for the parts", name, whole, parts)
			}
		}
	})
}

func TestEstimateDoesNotOverflow(t *testing.T) {
	const line, lines = "3f9a1c07e2b84d56\n", 6_000_000
	text := strings.Repeat(line, lines)
	for name, count := range estimators() {
		want := count(text[:len(text)/1000]) * 1000
		if got := count(text); max(got-want, want-got) > want/1000 {
			t.Errorf("%s gives %d for 102 MB, want about %d", name, got, want)
		}
	}
}

func TestEstimateDoesNotAllocate(t *testing.T) {
	for name, count := range estimators() {
		if allocs := testing.AllocsPerRun(10, func() { count("go test ./... 运行测试") }); allocs != 0 {
			t.Errorf("%s allocates %v times", name, allocs)
		}
	}
}

func samples(tb testing.TB) []sample.Sample {
	tb.Helper()
	all, err := sample.ReadFile(corpus.Path(tb, "eval/tokens.jsonl.gz"))
	if err != nil {
		tb.Fatal(err)
	}
	return all
}

// The samples are part of the training data, so this catches weights that do not
// match the code. The fit command's -validate measures unseen text.
func TestAccuracy(t *testing.T) {
	all := samples(t)
	for name, count := range estimators() {
		errs := sample.Errors{}
		for _, s := range all {
			errs.Add(s.Class, count(s.Text), exact(name, s))
		}
		for _, class := range slices.Sorted(maps.Keys(errs)) {
			mean, p95 := errs.Summary(class)
			t.Logf("%s %s: mean %.1f%%, p95 %.1f%%", name, class, mean, p95)
			if mean > 4 || p95 > 11 {
				t.Errorf("%s %s: want a mean of at most 4%% and a p95 of at most 11%%", name, class)
			}
		}
	}
}

func BenchmarkEstimate(b *testing.B) {
	var joined strings.Builder
	for _, s := range samples(b) {
		joined.WriteString(s.Text)
	}
	text := joined.String()
	for _, size := range []int{100, 1_000, 1_000_000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			b.SetBytes(int64(size))
			for at := 0; b.Loop(); at += size {
				if at+size > len(text) {
					at = 0
				}
				tokens.Estimate(text[at : at+size])
			}
		})
	}
}
