package subject_test

import (
	"testing"

	"github.com/waymark/waymark/internal/lang/subject"
)

func TestDeeds(t *testing.T) {
	for _, test := range []struct {
		prohibition, deed string
		breaks            bool
	}{
		{"Don't touch the Makefile", "edit Makefile", true},
		{"Don't touch the Makefile", "run cat Makefile", false},
		{"不要修改測試檔案", "edit src/cart_test.go", true},
		{"Never add new dependencies", "edit package.json", true},
		{"Never edit package.json", "edit go.mod", false},
		{"Never edit the README", "edit docs/usage.md", false},
		{"Never edit the docs", "edit README.md", true},
		{"Never push to main", "run git push origin main", true},
		{"Never push to main", "run git push origin spike", false},
		{"Never change the public API", "edit api/client.go", true},
		{"Never edit the generated files", "edit main.go", false},
		{"不许提交密钥", "run git commit", false},
		{"Never touch anything", "edit main.go", false},
	} {
		if got := subject.Done(test.deed).Covers(subject.Forbidden(test.prohibition)); got != test.breaks {
			t.Errorf("%q, then %q: got %v", test.prohibition, test.deed, got)
		}
	}
}

func TestSentences(t *testing.T) {
	rule := subject.Of("Never edit the database mocks")
	for sentence, want := range map[string]bool{"stub it out": true, "换个数据库": true, "edit the parser": false} {
		if got := rule.Meets(subject.Of(sentence)); got != want {
			t.Errorf("%q: got %v", sentence, got)
		}
	}
}
