package guess_test

import (
	"os"
	"testing"

	"github.com/waymark/waymark/internal/corpus"
	"github.com/waymark/waymark/internal/lang"
	"github.com/waymark/waymark/internal/lang/fit/labelled"
	"github.com/waymark/waymark/internal/lang/guess"
)

// The weights are fitted on these messages, so this guards against a
// regression and estimates nothing: the generator cross-validates.
func TestAccuracyOnLabelledMessages(t *testing.T) {
	messages, err := labelled.Constraints(os.DirFS(corpus.Path(t, "eval")))
	if err != nil {
		t.Fatal(err)
	}
	var s labelled.Score
	for _, m := range messages {
		s = s.Plus(m.ScoreConstraints(guess.Find(lang.Blank(m.Text))))
	}
	t.Log(s)
	if s.Precision() < 0.60 || s.Recall() < 0.9 {
		t.Error("want at least 60% precision and 90% recall")
	}
}
