package sturdy

import (
	"bytes"
	"io"
	"strings"
	"testing"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/guard"
	"github.com/waymark/waymark/internal/host"
	"github.com/waymark/waymark/internal/host/sessions"
	"github.com/waymark/waymark/retro"
)

func open(r io.Reader) (*host.Log, error) { return host.OpenStream(r, sessions.Formats()...) }

// analyze returns the report of a log, or the reason for refusing it.
func analyze(r io.Reader, cfg retro.Config) (*retro.Report, error) {
	log, err := open(r)
	if err != nil {
		return nil, err
	}
	defer log.Close()
	return retro.AnalyzeStream(log.Header, log.Events(), cfg)
}

func withTimeline() retro.Config {
	cfg := retro.DefaultConfig()
	cfg.Timeline = true
	return cfg
}

// learn returns the report of a project in which each log is a session of its own.
func learn(tb testing.TB, instructions string, logs ...[]byte) *retro.ProjectReport {
	tb.Helper()
	project, err := retro.NewProject(retro.DefaultConfig())
	must(tb, err)
	for i, data := range logs {
		log, err := open(bytes.NewReader(data))
		must(tb, err)
		log.Header.ID += word(i)
		must(tb, project.Add(word(i), log.Header, log.Events()))
		log.Close()
	}
	return project.Report(retro.Instructions{Name: "AGENTS.md", Text: instructions})
}

// watch shows a log to a blocking guard, and returns the guard and all that it said.
func watch(tb testing.TB, data []byte) (g *guard.Guard, said []string) {
	tb.Helper()
	log, err := open(bytes.NewReader(data))
	must(tb, err)
	defer log.Close()
	g, err = guard.New(log.Header, guard.Block, guard.DefaultConfig())
	must(tb, err)
	for event, err := range log.Events() {
		if err != nil {
			continue
		}
		if call, ok := event.(waymark.ToolCall); ok {
			said = append(said, g.Check(call).Reason)
		}
		notices, _ := g.Observe(event) // it may refuse an event, and goes on
		for _, notice := range notices {
			said = append(said, notice.Masked)
		}
	}
	return g, said
}

type document interface {
	WriteText(io.Writer) error
	WriteJSON(io.Writer) error
	WriteMarkdown(io.Writer) error
	WriteHTML(io.Writer) error
}

// render returns a report in each of its formats.
func render(tb testing.TB, d document) map[string]string {
	tb.Helper()
	writers := map[string]func(io.Writer) error{"text": d.WriteText, "json": d.WriteJSON, "markdown": d.WriteMarkdown, "html": d.WriteHTML}
	if project, ok := d.(*retro.ProjectReport); ok {
		writers["rules"] = project.WriteRules
	}
	pages := map[string]string{}
	for format, write := range writers {
		var page strings.Builder
		must(tb, write(&page))
		pages[format] = page.String()
	}
	return pages
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}
