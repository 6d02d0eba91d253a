package retro_test

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/retro"
	rt "github.com/waymark/waymark/retro/retrotest"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func renderers(r *retro.Report) map[string]func(io.Writer) error {
	return map[string]func(io.Writer) error{"txt": r.WriteText, "md": r.WriteMarkdown, "json": r.WriteJSON}
}

func render(t *testing.T, report *retro.Report) map[string]string {
	t.Helper()
	pages := map[string]string{}
	for format, write := range renderers(report) {
		var out strings.Builder
		if err := write(&out); err != nil {
			t.Fatal(err)
		}
		pages[format] = out.String()
	}
	return pages
}

// everywhere puts text in every place from which it can reach a report.
func everywhere(text string) waymark.Session {
	session := rt.Session(
		rt.Times(3, rt.Shell("go test "+text).Fails("error: "+text)), rt.Times(3, rt.Read(text).Prints("x")),
		rt.Times(3, sized(rt.Tool(text, "{}").Fails(text), 5000)), rt.Human("That's wrong. "+text),
		rt.Events(waymark.ToolResult{Place: waymark.Place{Line: 99}, ID: "c", Outcome: waymark.Outcome(text)}),
	)
	session.Header = waymark.Header{ID: text, Host: text, Cwd: "/p/" + text, Parent: text}
	return session
}

func TestGolden(t *testing.T) {
	session := rt.Session(
		rt.Human("Fix the tests."), rt.Events(waymark.AssistantMessage{Text: "On it.", Usage: &waymark.Usage{Input: 1900, Output: 12, CacheRead: 300}}),
		rt.Times(3, rt.Shell("go test ./...").Fails("calc.go:3: undefined: sum")), rt.Times(3, rt.Read("calc.go").Prints("package calc\n")),
		sized(rt.Shell("git log -p"), 12000), rt.Interruption(), rt.Human("不对，撤销刚才的修改。"), rt.Compaction("Fixing."),
		rt.Shell("go vet ./... | tail"), rt.Events(waymark.ToolResult{Place: waymark.Place{Line: 40}, ID: "lost"}),
	)
	session.Header.Host, session.Header.Created = "demo", time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC)
	for _, language := range []retro.Language{retro.English, retro.Chinese} {
		for format, got := range render(t, analyze(t, session, func(c *retro.Config) { c.Language = language })) {
			t.Run(string(language)+"."+format, func(t *testing.T) {
				path := filepath.Join("testdata", "report."+string(language)+"."+format)
				if *update {
					if err := os.WriteFile(path, []byte(got), 0o600); err != nil {
						t.Fatal(err)
					}
				}
				want, err := os.ReadFile(path)
				if err != nil {
					t.Fatal(err)
				}
				equal(t, string(want), got)
			})
		}
	}
}

func TestAnEmptyReport(t *testing.T) {
	pages := render(t, analyze(t, waymark.Session{}))
	if !json.Valid([]byte(pages["json"])) || strings.Contains(pages["json"], "null") {
		t.Errorf("want JSON with empty lists:\n%s", pages["json"])
	}
	if !strings.Contains(pages["txt"], "No findings.") || strings.Contains(pages["txt"], "verif") {
		t.Errorf("want no findings and no word on checks:\n%s", pages["txt"])
	}
}

// outsideCode removes Markdown's escapes and code spans, as a parser reads them.
func outsideCode(line string) string {
	var out strings.Builder
	runs := regexp.MustCompile("`+")
	for line != "" {
		switch line[0] {
		case '\\':
			line = line[min(2, len(line)):]
		case '`':
			fence := runs.FindString(line)
			line = line[len(fence):]
			for _, run := range runs.FindAllStringIndex(line, -1) {
				if run[1]-run[0] == len(fence) {
					line = line[run[1]:]
					break
				}
			}
		default:
			out.WriteByte(line[0])
			line = line[1:]
		}
	}
	return out.String()
}

func TestTextFromALogStaysText(t *testing.T) {
	for _, text := range []string{
		"\x1b[31mred\x1b]0;title\a\u009b2J\r\b\x00\u202e\xff", "a\n# EVIL\n- b",
		"<img src=x> [a](b) **EVIL**", "` <img src=x> ``[a](b)", "\\` <img src=x> `", "`a | <img src=x>`",
	} {
		for _, language := range []retro.Language{retro.English, retro.Chinese} {
			for format, out := range render(t, analyze(t, everywhere(text), func(c *retro.Config) { c.Language = language })) {
				if !utf8.ValidString(out) || strings.ContainsAny(out, "\x1b\a\u009b\r\b\x00\u202e") || strings.Contains(out, "\n# EVIL") {
					t.Errorf("%q got into the %s report:\n%q", text, format, out)
				}
				if format != "md" {
					continue
				}
				for line := range strings.Lines(out) {
					if live := outsideCode(line); strings.Contains(live, "<img") || strings.Contains(live, "[a](b)") || strings.Contains(live, "**EVIL") {
						t.Errorf("%q is live Markdown in %q", text, line)
					}
					if strings.HasPrefix(line, "|") && strings.Contains(line, "a | <") {
						t.Errorf("%q splits a cell of %q", text, line)
					}
				}
			}
		}
	}
}

func TestTextFitsAScreenAndMarkdownIsComplete(t *testing.T) {
	var steps []rt.Step
	for i := range 50 {
		steps = append(steps, rt.Times(9, sized(rt.Shell(fmt.Sprint("go test ./pkg", i)).Fails("FAIL"), 5000)),
			rt.Human("Undo it."), rt.Events(waymark.ToolResult{ID: "lost"}))
	}
	for _, language := range []retro.Language{retro.English, retro.Chinese} {
		report := analyze(t, rt.Session(steps...), func(c *retro.Config) { c.Language = language })
		pages := render(t, report)
		if n := strings.Count(pages["txt"], "\n"); n > 55 {
			t.Errorf("the text report has %d lines:\n%s", n, pages["txt"])
		}
		equal(t, 50+450+50, len(report.Findings))
		equal(t, len(report.Findings), strings.Count(pages["md"], "### "))
	}
}

type brokenWriter struct{}

func (brokenWriter) Write([]byte) (int, error) { return 0, io.ErrClosedPipe }

func TestWriteErrorsAreReturned(t *testing.T) {
	for format, write := range renderers(analyze(t, everywhere("x"))) {
		if err := write(brokenWriter{}); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("%s: got %v", format, err)
		}
	}
}
