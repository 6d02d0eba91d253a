package sturdy

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

// FuzzLog sends any bytes through the readers and all that lies behind them.
func FuzzLog(f *testing.F) {
	for _, log := range everyFormat(f) {
		f.Add(log)
		f.Add(asIndentedArray(log))
	}
	f.Add(windowsLog("zelda"))
	f.Fuzz(checkLog)
}

// FuzzText spends its time behind the readers: the log is always well formed.
func FuzzText(f *testing.F) {
	for _, text := range []string{"the vendor folder", "不要修改 `go.mod`", "<script>\x1b[2J\u202e</script>", `C:\Users\a b\x | tail -3`, "API_KEY=\"a://u:p@h\"\n```"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) { checkLog(t, logOf("/p", func(s *script) { s.everywhere(text) })) })
}

func checkLog(t *testing.T, log []byte) {
	report, err := analyze(bytes.NewReader(log), withTimeline())
	if err != nil {
		return
	}
	if c := report.Content; c.AvoidableTokens < 0 || c.AvoidableTokens > c.Tokens {
		t.Errorf("%d of %d tokens are avoidable", c.AvoidableTokens, c.Tokens)
	}
	for _, d := range []document{report, learn(t, string(log[:min(len(log), 2000)]), log, log, log)} {
		pages := render(t, d)
		for format, page := range pages {
			checkPrintable(t, format, page)
		}
		if !json.Valid([]byte(pages["json"])) || strings.Count(pages["html"], "<script") > 1 || strings.Contains(pages["markdown"], "<script") {
			t.Errorf("the JSON is invalid, or the log's markup is live:\n%s\n%s", pages["json"], pages["markdown"])
		}
	}
	g, said := watch(t, log)
	checkPrintable(t, "the guard", strings.Join(said, "\n"))
	saved, err := g.MarshalBinary()
	must(t, err)
	restored, _ := watch(t, logOf("", func(*script) {}))
	must(t, restored.UnmarshalBinary(saved))
}

func checkPrintable(t *testing.T, name, page string) {
	t.Helper()
	hidden := func(r rune) bool {
		return unicode.IsControl(r) && r != '\n' && r != '\t' || unicode.Is(unicode.Bidi_Control, r)
	}
	if strings.ContainsFunc(page, hidden) || !utf8.ValidString(page) {
		t.Errorf("%s is not printable text: %q", name, page)
	}
}
