package redact

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
)

// madeUp are the values for testdata/shapes.txt.
var madeUp = map[string]string{
	"{pass}":   "Tr0ub" + "4dor!x",
	"{word}":   "marmalade" + "kite",
	"{hex}":    "9c1185a5c5e9fc54" + "612808977ee8f548",
	"{random}": "q8ZrT2vLx0Pn" + "W5bKd7YhM3sJ",
	"{lower}":  "k3x9q2m7z5w1" + "r8t4y6p0j2h5n7",
	"{uuid}":   "7d444840-9dc0-" + "11d1-b245-5ffdce74fad2",
}

func rows(t *testing.T, name string) (lines []string) {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		if !strings.HasPrefix(line, "#") {
			lines = append(lines, strings.TrimSpace(line))
		}
	}
	return lines
}

func checkMasked(t *testing.T, text, secret string) {
	t.Helper()
	const tooMuch = 8
	for _, text := range []string{text, "Always run `" + text + "` first."} {
		got := Project{}.Text(text)
		for i := 0; i+tooMuch <= len(secret); i++ {
			if strings.Contains(got, secret[i:i+tooMuch]) {
				t.Errorf("in clear: %s", got)
				return
			}
		}
	}
}

func TestShapesAreMasked(t *testing.T) {
	for _, shape := range rows(t, "shapes.txt") {
		for name, value := range madeUp {
			if strings.Contains(shape, name) {
				checkMasked(t, strings.NewReplacer(name, value, `\n`, "\n").Replace(shape), value)
			}
		}
	}
	for _, line := range rows(t, "secrets.jsonl") {
		var row struct {
			Text  string
			Parts []string
		}
		if err := json.Unmarshal([]byte(line), &row); err != nil {
			t.Fatal(err)
		}
		checkMasked(t, strings.ReplaceAll(row.Text, "{value}", strings.Join(row.Parts, "")), row.Parts[len(row.Parts)-1])
	}
}

func TestPlainTextStays(t *testing.T) {
	texts := rows(t, "plain.txt")
	for _, line := range rows(t, "readable.jsonl") {
		var row struct{ Text string }
		if err := json.Unmarshal([]byte(line), &row); err != nil {
			t.Fatal(err)
		}
		texts = append(texts, row.Text)
	}
	for _, text := range texts {
		if got := Secrets(text); got != text {
			t.Errorf("Secrets(%q) = %q", text, got)
		}
	}
}

func TestACutLeavesNoHalfSecret(t *testing.T) {
	got := HeadWords("psql postgres://app:"+madeUp["{word}"]+"@db", 30)
	if want := "psql "; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
