package compaction_test

import (
	"os"
	"strings"
	"testing"

	"github.com/waymark/waymark/compaction"
	"github.com/waymark/waymark/internal/corpus"
	"github.com/waymark/waymark/internal/lang"
	"github.com/waymark/waymark/internal/lang/fit/labelled"
)

// The grammar was written with these prompts in view, so this guards against a
// regression and estimates nothing.
func TestSureConstraintsInRealPrompts(t *testing.T) {
	messages, err := labelled.Prompts(os.DirFS(corpus.Path(t, "eval")))
	if err != nil {
		t.Fatal(err)
	}
	scores := map[string]labelled.Score{}
	for _, m := range messages {
		var sure []lang.Span
		for _, c := range compaction.Extract(m.Text) {
			if at := strings.Index(m.Text, c.Text); c.Sure {
				sure = append(sure, lang.Span{Start: at, End: at + len(c.Text)})
			}
		}
		scores[m.Group] = scores[m.Group].Plus(m.ScoreConstraints(sure))
	}
	for _, group := range []string{labelled.EnglishPrompts, labelled.ChinesePrompts} {
		score := scores[group]
		t.Log(group, score)
		if score.Precision() < 0.65 || score.Recall() < 0.28 {
			t.Errorf("%s: want a precision of 0.65 and a recall of 0.28", group)
		}
	}
}
