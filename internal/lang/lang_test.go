package lang

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

func TestBlank(t *testing.T) {
	for message, want := range map[string]string{
		"a\n```go\nnever\n```\nb":                    "a b",
		"a\n````\n```\nx\n````\nb":                   "a b",
		"a ```\nunclosed":                            "a",
		"use `any` or \"foo\"":                       "use _____ or _____",
		`it says "do not do that here" twice`:        "it says _ twice",
		"don't touch the users' files":               "don't touch the users' files",
		"> quoted\nmine":                             "mine",
		"@@ -1 +1 @@\n-old\n+new\n same\nmine":       "mine",
		"error: must log in\na.go:3:1: unused\nmine": "mine",
		"2026-01-02 10:00:01 never started\nmine":    "mine",
		"Feb  9 09:00:08.092 hook invoked\nmine":     "mine",
		"86 +    never = 1\n48 - // never\nmine":     "mine",
		"1 - never push":                             "1 - never push",
		"  at run (a.js:1:2)\nmine":                  "mine",
		"<bash-stdout>\nnever\n</bash-stdout>\nmine": "mine",
	} {
		if got := strings.Join(strings.Fields(Blank(message)), " "); got != want {
			t.Errorf("Blank(%q) leaves %q, want %q", message, got, want)
		}
	}
}

func TestClauses(t *testing.T) {
	for text, want := range map[string][]string{
		"One, two. Three?":           {"One|,", "two|.", "Three|?"},
		"See a.go, e.g. 1,000 lines": {"See a.go|,", "e.g. 1,000 lines|\n"},
		"Call f(x) now (or later).":  {"Call f(x) now|(", "or later|."},
		"好的，继续。":                     {"好的|,", "继续|."},
		"Hi. Do:\n1. a\n- b\nc":      {"Hi|.", "Do|:", "Do:a|\n", "Do:b|\n", "c|\n"},
	} {
		var got []string
		for c := range Clauses(text) {
			got = append(got, c.Heading.In(text)+c.In(text)+"|"+string(c.Mark))
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("Clauses(%q) (-want +got):\n%s", text, diff)
		}
	}
}

func TestTokens(t *testing.T) {
	l := ParseLexicon("[no]\ndont 不要\n[threat]\ndont+you+dare")
	const text = "DON’T you go, don't you dare 请你不要 edit a.go 3 times"
	var got []string
	for _, token := range l.AppendTokens(nil, text, Span{0, len(text)}) {
		got = append(got, token.In(text)+"="+l.Classes[token.Class])
	}
	want := []string{"DON’T=no", "you=word", "go=word", "don't you dare=threat", "请你=han", "不要=no", "edit=word", "a.go=name", "3=number", "times=-s"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestOffsetsHold(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		message := rapid.StringOf(rapid.RuneFrom([]rune("a1 \n`\"'“”().,:-*#>，不"))).Draw(t, "message")
		text, at := Blank(message), 0
		if len(text) != len(message) || strings.Count(text, "\n") != strings.Count(message, "\n") {
			t.Fatalf("Blank gives %q", text)
		}
		for c := range Clauses(text) {
			if c.Start < at || c.End <= c.Start || c.End > len(text) {
				t.Fatalf("clause %+v follows offset %d", c, at)
			}
			at = c.End
		}
	})
}
