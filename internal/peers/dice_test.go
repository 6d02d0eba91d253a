package peers

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/adrg/strutil/metrics"
	"pgregory.net/rapid"

	"github.com/waymark/waymark/internal/corpus"
	"github.com/waymark/waymark/similarity"
)

type script struct {
	name     string
	alphabet []rune
}

func span(first rune, count int) (alphabet []rune) {
	for r := range rune(count) {
		alphabet = append(alphabet, first+r)
	}
	return alphabet
}

func scripts() []script {
	ascii := []rune(" etaoinsrhldcumfpgwybvkxjqz\n.,/-_()\"=:0123456789ETAOINSRHLDCUMFPGWYBVKXJQZ{}[]")
	chinese, emoji := span(0x4e00, 3000), span(0x1f300, 600)
	var mixed []rune
	for i, r := range ascii {
		mixed = append(mixed, r, r, chinese[i], r, chinese[100+i], r, r, emoji[i])
	}
	return []script{{"ascii", ascii}, {"chinese", chinese}, {"mixed", mixed}, {"emoji", emoji}}
}

func sizes() []int { return []int{10, 100, 1_000, 10_000, 100_000, 1_000_000} }

// texts returns two different texts of about size bytes, the second with one
// character in five redrawn. Early characters of the alphabet are more common.
func (s script) texts(random *rand.Rand, size int) [2]string {
	draw := func() rune { return s.alphabet[random.IntN(1+random.IntN(len(s.alphabet)))] }
	for {
		var a, b strings.Builder
		for a.Len() < size {
			r := draw()
			a.WriteRune(r)
			if random.IntN(5) == 0 {
				r = draw()
			}
			b.WriteRune(r)
		}
		if a.String() != b.String() {
			return [2]string{a.String(), b.String()}
		}
	}
}

func TestDiceEqualsStrutil(t *testing.T) {
	peer, random := metrics.NewSorensenDice(), rand.New(rand.NewPCG(1, 2))
	for _, s := range scripts() {
		for _, size := range sizes() {
			p := s.texts(random, size)
			if got, want := similarity.Dice(p[0], p[1]), peer.Compare(p[0], p[1]); got != want {
				t.Errorf("%s, %d bytes: Dice = %v, strutil gives %v", s.name, size, got, want)
			}
		}
	}
}

func TestDiceEqualsStrutilOnAnyBytes(t *testing.T) {
	peer := metrics.NewSorensenDice()
	parts := rapid.SliceOf(rapid.OneOf(
		rapid.SampledFrom([]string{"a", "A", "ab", "\x00", "é", "中", "😀", "\ufffd", "\xff", "\xe4\xb8", "\xed\xa0\x80"}),
		rapid.String(),
	))
	rapid.Check(t, func(t *rapid.T) {
		a, b := strings.Join(parts.Draw(t, "a"), ""), strings.Join(parts.Draw(t, "b"), "")
		want := peer.Compare(a, b)
		if a == b {
			want = 1 // strutil gives 0 for one character against itself.
		}
		if got := similarity.Dice(a, b); got != want {
			t.Fatalf("Dice = %v, want %v", got, want)
		}
	})
}

// BenchmarkDiceAgainstStrutil is hard on Dice: characters are drawn one by one,
// so scripts alternate at random and few wide pairs repeat.
func BenchmarkDiceAgainstStrutil(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	var cases []race
	for _, s := range scripts() {
		for _, size := range sizes() {
			// Many different inputs keep the branch predictor from learning them.
			inputs := make([][2]string, max(1, 100_000/size))
			for i := range inputs {
				inputs[i] = s.texts(random, size)
			}
			cases = append(cases, race{fmt.Sprintf("%s/%d", s.name, size), inputs})
		}
	}
	runRaces(b, cases)
}

// BenchmarkDiceAgainstStrutilOnRealText compares unrelated excerpts of one class
// of the token samples.
func BenchmarkDiceAgainstStrutilOnRealText(b *testing.B) {
	random, texts := rand.New(rand.NewPCG(1, 2)), realTexts(b)
	var cases []race
	for _, class := range []string{"code", "en_prose", "zh_prose", "zh_code"} {
		text := texts[class]
		for _, size := range sizes()[:5] {
			excerpt := func() string { return strings.ToValidUTF8(text[random.IntN(len(text)-size):][:size], "") }
			inputs := make([][2]string, 200_000/size)
			for i := range inputs {
				inputs[i] = [2]string{excerpt(), excerpt()}
			}
			cases = append(cases, race{fmt.Sprintf("%s/%d", class, size), inputs})
		}
	}
	runRaces(b, cases)
}

// realTexts joins the token samples of each class.
func realTexts(tb testing.TB) map[string]string {
	lines := bytes.NewReader(corpus.Unpack(tb, corpus.Path(tb, "eval/tokens.jsonl.gz")))
	texts := map[string]string{}
	for decoder := json.NewDecoder(lines); decoder.More(); {
		var row struct{ Class, Text string }
		if err := decoder.Decode(&row); err != nil {
			tb.Fatal(err)
		}
		texts[row.Class] += row.Text
	}
	return texts
}

// race is a set of inputs on which both sides are timed.
type race struct {
	name   string
	inputs [][2]string
}

func (r race) time(dice func(a, b string) float64) time.Duration {
	start := time.Now()
	for _, p := range r.inputs {
		dice(p[0], p[1])
	}
	return time.Since(start)
}

// runRaces reports the ratio of each race, then prints their geometric mean.
func runRaces(b *testing.B, races []race) {
	peer := metrics.NewSorensenDice()
	var logSum, ran float64
	for _, r := range races {
		b.Run(r.name, func(b *testing.B) {
			var ours, theirs time.Duration
			for b.Loop() {
				ours += r.time(similarity.Dice)
				theirs += r.time(peer.Compare)
			}
			ratio := float64(theirs) / float64(ours)
			b.ReportMetric(float64(ours)/float64(b.N*len(r.inputs)), "ns/op")
			b.ReportMetric(ratio, "x-faster")
			logSum += math.Log(ratio)
			ran++
		})
	}
	if ran > 0 {
		fmt.Printf("geometric mean: %.1f x-faster\n", math.Exp(logSum/ran))
	}
}
