package correction

import (
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/waymark/waymark/internal/corpus"
	"github.com/waymark/waymark/internal/lang/fit/labelled"
	"github.com/waymark/waymark/internal/lang/fit/linear"
)

var (
	corrections = []string{
		"不对", "停", "重来", "撤销", "搞错", "revert", "undo", "stop", "wrong", "Stop!", "Undo it.", "That's the wrong file.",
		"No, I meant the other test.", "it still doesn't work", "Why did you delete the cache?", "You forgot the migration",
		"还是不行", "怎么又报错了", "你没改啊", "不是这个意思", "我说的是 header", "谁让你提交的", "改回去", "没生效", "停 先看日志",
		"還是沒有解決", "你為什麼把測試刪了", "ＮＯ，ＷＲＯＮＧ", "No way, revert that.", "太厉害了，又改坏了", "太复杂了",
	}
	others = []string{
		"", "stop the server", "Now stop the server.", "Thanks, that works.", "Add an undo button.", "What's wrong with this query?",
		"If it still fails, revert it.", "It prints:\n2026-01-02 10:00:00 ERROR wrong password", "go back to the main branch", "Do not add new dependencies.", "Do not edit a.ini. 不要删除日志文件。",
		"对不对", "是不是要重启", "不错", "不用了", "如果不对就改回去", "加上错误处理", "停止服务", "登录页报错了 帮我看看", "用 redis 还是 mysql",
	}
)

func TestDetect(t *testing.T) {
	for want, messages := range map[bool][]string{true: corrections, false: others} {
		for _, m := range messages {
			if Detect(m) != want {
				t.Errorf("Detect(%q) = %t, from %v", m, !want, AppendFeatures(nil, m))
			}
		}
	}
}

func TestKeywords(t *testing.T) {
	detect := Keywords([]string{" Nope ", "不行", ""})
	for message, want := range map[string]bool{
		"NOPE!": true, "这个nope了": true, "这样不行啊": true, "ＮＯＰＥ": true, "canopener, nope": true,
		"canopener": false, "run `nope`": false, "> nope": false, "wrong.": false, "": false,
	} {
		if detect(message) != want {
			t.Errorf("%q: got %t", message, !want)
		}
	}
}

func TestDataFilesAgree(t *testing.T) {
	g := loadGrammar()
	if len(g.Classes) > maxClasses || len(g.cues) > maxCues {
		t.Fatalf("%d classes and %d cues are too many", len(g.Classes), len(g.cues))
	}
	for _, patterns := range g.patterns {
		for _, p := range patterns {
			for _, s := range p.steps {
				for _, class := range s.classes {
					if int(class) >= len(g.Classes) {
						t.Errorf("cue %s names an unknown class", g.cues[p.cue].name)
					}
				}
			}
		}
	}
	if w, err := linear.Parse(weights); err != nil || w[Bias] >= 0 {
		t.Errorf("weights: bias %v, error %v", w[Bias], err)
	}
}

func TestPastedTextAndCaseChangeNothing(t *testing.T) {
	phrase := rapid.SampledFrom(append(corrections, others...))
	text := rapid.Map(rapid.SliceOfN(rapid.OneOf(phrase, rapid.StringMatching(`[a-z ,.?了不你]{0,20}`)), 0, 30), func(parts []string) string {
		return strings.Join(parts, " ")
	})
	rapid.Check(t, func(t *rapid.T) {
		message, pasted := phrase.Draw(t, "message"), "```\n"+text.Draw(t, "pasted")+"\n```\n"
		for _, variant := range []string{pasted + message, message + "\n" + pasted, strings.ToUpper(message)} {
			if Detect(variant) != Detect(message) {
				t.Fatalf("%q and %q differ", variant, message)
			}
		}
	})
}

func TestAnyBytesGiveEachFeatureOnce(t *testing.T) {
	part := rapid.OneOf(rapid.SampledFrom(corrections), rapid.String(), rapid.Just("\xe4\xb8"), rapid.Just(strings.Repeat("no 不", 200)))
	rapid.Check(t, func(t *rapid.T) {
		seen := map[string]bool{}
		for _, f := range AppendFeatures(nil, strings.Join(rapid.SliceOf(part).Draw(t, "parts"), "")) {
			if seen[f] {
				t.Fatalf("%s comes twice", f)
			}
			seen[f] = true
		}
	})
}

func checkAccuracy(t *testing.T, messages []labelled.Message, group string, precision, f1 float64) {
	t.Helper()
	var s labelled.Score
	for _, m := range messages {
		if m.Group == group {
			s = s.Plus(m.ScoreCorrection(Detect(m.Text)))
		}
	}
	t.Log(group, s)
	if s.Precision() < precision || s.F1() < f1 {
		t.Errorf("%s: want precision %v and F1 %v", group, precision, f1)
	}
}

func TestAccuracyOnUnfittedMessages(t *testing.T) {
	messages, err := labelled.List(os.DirFS("testdata"), "unfitted.txt")
	if err != nil {
		t.Fatal(err)
	}
	checkAccuracy(t, messages, "unfitted.txt", 0.8, 0.75)
}

func shared(tb testing.TB) []labelled.Message {
	tb.Helper()
	messages, err := labelled.Corrections(os.DirFS(corpus.Path(tb, "eval")))
	if err != nil {
		tb.Fatal(err)
	}
	prompts, err := labelled.Prompts(os.DirFS(corpus.Path(tb, "eval")))
	if err != nil {
		tb.Fatal(err)
	}
	return append(messages, prompts...)
}

// The weights are fitted on these messages, so this guards against a
// regression and estimates nothing: the generator cross-validates.
func TestAccuracyOnLabelledMessages(t *testing.T) {
	messages := shared(t)
	checkAccuracy(t, messages, labelled.Random, 0.55, 0.58)
	checkAccuracy(t, messages, labelled.EnglishPrompts, 0.68, 0.65)
	checkAccuracy(t, messages, labelled.ChinesePrompts, 0.65, 0.68)
	checkAccuracy(t, messages, labelled.WrittenChinese, 0.85, 0.85)
}

func BenchmarkDetect(b *testing.B) {
	messages, size := shared(b), 0
	for _, m := range messages {
		size += len(m.Text)
	}
	b.SetBytes(int64(size))
	b.ReportAllocs()
	for b.Loop() {
		for _, m := range messages {
			Detect(m.Text)
		}
	}
}

func TestNewWorkIsNoCorrection(t *testing.T) {
	for _, message := range []string{
		"Write an exporter. The old one is ugly and users still need CSV.",
		"Go with the second plan, since the first is too slow.",
		"Add a dark theme, the white one is too bright at night.",
	} {
		if Detect(message) {
			t.Errorf("%q was taken for a correction, from %v", message, AppendFeatures(nil, message))
		}
	}
}

func TestCourtesyIsNoCorrection(t *testing.T) {
	for _, message := range []string{
		"No, that's all, thanks.", "Sorry, I was wrong, you're right.", "No problem, 继续下一步吧", "Never mind，我们换个话题",
		"No way! 太厉害了", "No way, this is amazing!", "No kidding, that's brilliant.", "No, that's perfect.",
		"不是吧，太强了", "不会吧！这也太棒了", "太感謝了", "太好用了", "不，这样就很好",
	} {
		if Detect(message) {
			t.Errorf("%q was taken for a correction", message)
		}
	}
}

func TestApprovalIsNoCorrection(t *testing.T) {
	for message, want := range map[string]bool{
		"Yes, remove them. I see you haven't rebased yet, so do that first.": false,
		"好的，删掉吧。你还没有提交":                                                      false,
		"Yes, but you didn't remove them.":                                   true,
		"Yes, it still fails.":                                               true,
		"是的，还是不行":                                                            true,
	} {
		if got := Detect(message); got != want {
			t.Errorf("Detect(%q) = %t", message, got)
		}
	}
}
