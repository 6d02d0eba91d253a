package similarity

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

// definition is Dice as its comment states it.
func definition(a, b string) float64 {
	x, y := []rune(a), []rune(b)
	if a == b {
		return 1
	}
	if len(x) < 2 || len(y) < 2 {
		return 0
	}
	counts, shared := map[[2]rune]int{}, 0
	for i := range x[1:] {
		counts[[2]rune(x[i:])]++
	}
	for i := range y[1:] {
		if p := [2]rune(y[i:]); counts[p] > 0 {
			counts[p]--
			shared++
		}
	}
	return 2 * float64(shared) / float64(len(x)+len(y)-2)
}

func TestDice(t *testing.T) {
	tests := []struct {
		name, a, b string
		want       float64
	}{
		{"both empty", "", "", 1},
		{"one equal character", "中", "中", 1},
		{"one empty", "", "abc", 0},
		{"one character", "a", "aa", 0},
		{"one wide character", "中", "中中", 0},
		{"two single characters", "中", "文", 0},
		{"one pair in four", "night", "nacht", 0.25},
		{"pairs count as often as they occur", "aa", "aaaa", 0.5},
		{"case counts", "AB", "ab", 0},
		{"order within a pair counts", "ab", "ba", 0},
		{"same pairs in another order", "aba", "bab", 1},
		{"Chinese", "运行测试", "运行构建", 1.0 / 3},
		{"shared bytes are not shared characters", "😀😁", "😀😂", 0},
		{"NUL", "\x00\x00é", "\x00\x00", 2.0 / 3},
		{"invalid bytes read as U+FFFD", "a\xff", "a\ufffd", 1},
		{"surrogates are invalid", "\xed\xa0\x80", "\xff\xff\xff", 1},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			got := []float64{Dice(tt.a, tt.b), Dice(tt.b, tt.a)}
			if diff := cmp.Diff([]float64{tt.want, tt.want}, got); diff != "" {
				t.Errorf("Dice(%q, %q) and its reverse (-want +got):\n%s", tt.a, tt.b, diff)
			}
		})
	}
}

func TestDiceMatchesDefinition(t *testing.T) {
	alphabets := [][]string{
		{"a", "b", "\x00", "\x7f"},
		{"a", "é", "中", "文", "😀", "𠀀", "\ufffd", "한", "ก"},
		{"a", "\x80", "\x9f", "\xa0", "\xbf", "\xc0", "\xc2", "\xdf", "\xe0", "\xe1", "\xec", "\xed", "\xf0", "\xf0\x9f", "\xf4"},
	}
	rapid.Check(t, func(t *rapid.T) {
		letter := rapid.SampledFrom(rapid.SampledFrom(alphabets).Draw(t, "alphabet"))
		text := rapid.Custom(func(t *rapid.T) string {
			size := rapid.SampledFrom([]int{0, 1, 4, 15, 31, 60, 254, 1100}).Draw(t, "size")
			return strings.Join(rapid.SliceOfN(letter, size, size+3).Draw(t, "letters"), "")
		})
		start, end := text.Draw(t, "start"), text.Draw(t, "end")
		x, y := text.Draw(t, "x"), text.Draw(t, "y")
		for _, p := range [][2]string{{x, y}, {start + x + end, start + y + end}, {start, start + y}, {end, y + end}} {
			want := definition(p[0], p[1])
			if got, reverse := Dice(p[0], p[1]), Dice(p[1], p[0]); got != want || reverse != want {
				t.Fatalf("Dice(%q, %q) = %v, reversed %v, want %v", p[0], p[1], got, reverse, want)
			}
		}
	})
}

// varied returns n Chinese characters in which few pairs repeat.
func varied(n, seed int) string {
	var text strings.Builder
	for i := range n {
		text.WriteRune(rune(0x4e00 + (i*i+seed*(i%3/2))%19997))
	}
	return text.String()
}

func TestDiceOnLargeTexts(t *testing.T) {
	tests := map[string][2]string{
		"ASCII count over a byte": {"x" + strings.Repeat("a", 300) + "x", "y" + strings.Repeat("a", 400) + "y"},
		"count over one slot":     {"x" + strings.Repeat("─", maxCount+5) + "x", "y" + strings.Repeat("─", maxCount+9) + "y"},
		"table on the stack":      {varied(3000, 1), varied(4000, 2)},
		"table on the heap":       {varied(50_000, 1), varied(60_000, 2)},
	}
	for name, p := range tests {
		if got, want := Dice(p[0], p[1]), definition(p[0], p[1]); got != want {
			t.Errorf("%s: Dice = %v, want %v", name, got, want)
		}
	}
}

func TestFullTableSpills(t *testing.T) {
	a, b := varied(500, 1), varied(500, 2)+varied(500, 2)
	shared, characters := sharedIn(make([]slot, maxProbes+1), a, b)
	if got, want := 2*float64(shared)/float64(characters-2), definition(a, b); got != want {
		t.Errorf("score = %v, want %v", got, want)
	}
}

func TestDiceDoesNotAllocate(t *testing.T) {
	for _, n := range []int{3, 10, 100, 1000, 3333} {
		for _, p := range [][2]string{{varied(n, 1), varied(n, 2)}, {strings.Repeat("abc", n), strings.Repeat("bca", n)}} {
			if allocs := testing.AllocsPerRun(5, func() { Dice(p[0], p[1]) }); allocs != 0 {
				t.Errorf("%d bytes of %.3q: %v allocations", len(p[0]), p[0], allocs)
			}
		}
	}
}

func BenchmarkDice(b *testing.B) {
	for _, n := range []int{4, 40, 400, 40_000} {
		run := func(script, x, y string) {
			b.Run(fmt.Sprintf("%s/%d", script, len(x)), func(b *testing.B) {
				b.SetBytes(int64(len(x) + len(y)))
				for b.Loop() {
					Dice(x, y)
				}
			})
		}
		run("ascii", strings.Repeat("abc", n), strings.Repeat("bca", n))
		run("chinese", varied(n, 1), varied(n, 2))
	}
}
