package guess

import (
	"os"
	"strings"
	"testing"

	"github.com/waymark/waymark/internal/lang/fit/linear"
)

func TestClassesFitInASet(t *testing.T) {
	if n := len(loadGrammar().Classes); n > maxClasses {
		t.Errorf("%d classes, want at most %d", n, maxClasses)
	}
}

func TestEachWordHasOneClass(t *testing.T) {
	seen := map[string]bool{}
	for line := range strings.Lines(words) {
		if line[0] == '#' {
			continue
		}
		for word := range strings.FieldsSeq(line) {
			if seen[word] {
				t.Errorf("%s is listed twice", word)
			}
			seen[word] = true
		}
	}
}

func TestWeightsNameFeatures(t *testing.T) {
	prior, err := os.ReadFile("prior.txt")
	if err != nil {
		t.Fatal(err)
	}
	g := loadGrammar()
	for _, text := range []string{fitted, string(prior)} {
		w, err := linear.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		for name := range w {
			if f, ok := g.feature(name); !ok || g.name(f) != name {
				t.Errorf("%s is not a feature", name)
			}
		}
	}
}
