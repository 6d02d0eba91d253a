package match

import (
	"strings"
	"testing"
)

func TestInOtherLanguage(t *testing.T) {
	english, chinese := strings.Repeat("The parser is done. ", 40), strings.Repeat("解析器已经完成。", 20)
	for _, test := range []struct {
		rule, summary string
		want          bool
	}{
		{"Never push", english, false},
		{"Never push", chinese, true},
		{"Never push", "", false},
		{"Never push", chinese + " 1 2 3" + strings.Repeat(" 42", 200), true},
		{"不要推送", "", false},
		{"不要推送", english, true},
		{"别用 the old billing service client", english, true},
		{"别用 the old billing service client", chinese, false},
		{"不要推送", english + chinese, false},
		{"不要推送", "The parser is done. 完成了吗", true},
		{"不要推送", strings.Repeat(english, 4) + chinese, true},
		{"ログを削除しないでください", chinese, true},
		{"Never push", english + "テスト", false},
		{"Не удаляй логи", english + chinese, true},
		{"Bitte antworte immer auf Deutsch", english, true},
	} {
		if got := NewDocument(test.summary).InOtherLanguage(NewRule(test.rule)); got != test.want {
			t.Errorf("%q in %.40q: got %v", test.rule, test.summary, got)
		}
	}
}
