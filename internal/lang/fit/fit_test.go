package fit

import (
	"io"
	"testing"

	"github.com/waymark/waymark/internal/lang/fit/labelled"
	"github.com/waymark/waymark/internal/lang/fit/linear"
)

// A model that learns its messages by heart must gain nothing from an owner who repeats a phrase.
func TestCrossValidationKeepsAnOwnerInOneFold(t *testing.T) {
	byHeart := Task{
		Fit: func(messages []labelled.Message) (linear.Weights, error) {
			w := linear.Weights{}
			for _, m := range messages {
				w[m.Text] = 1
			}
			return w, nil
		},
		Judge: func(w linear.Weights) (Judge, error) {
			return func(m labelled.Message) (labelled.Score, any) { return m.ScoreCorrection(w[m.Text] > 0), nil }, nil
		},
	}
	r := report{task: byHeart, scores: map[string]labelled.Score{}, mistakes: io.Discard}
	err := r.crossValidate([]labelled.Message{
		{Owner: "a", Text: "own", Corrects: true}, {Owner: "a", Text: "own", Corrects: true},
		{Owner: "a", Text: "common", Corrects: true}, {Owner: "b", Text: "common", Corrects: true},
	})
	if err != nil {
		t.Fatal(err)
	}
	const want = "precision 1.00 (2/2), recall 0.50 (2/4), F1 0.67"
	if got := r.scores[""].String(); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
