package retrocmd

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/waymark/waymark/internal/host/sessions"
	"github.com/waymark/waymark/internal/i18n"
	"github.com/waymark/waymark/internal/redact"
	"github.com/waymark/waymark/retro"
)

type listing struct {
	SchemaVersion int      `json:"schemaVersion"`
	Sessions      []listed `json:"sessions"`
}

type listed struct {
	ID      string    `json:"id"`
	Host    string    `json:"host"`
	Created time.Time `json:"created,omitzero"`
	Path    string    `json:"path"`
	Bytes   int64     `json:"bytes"`
	Prompt  string    `json:"prompt,omitempty"`
	Fork    bool      `json:"fork,omitempty"`
	Current bool      `json:"current,omitempty"`
}

const (
	// maxPrompted is how many of the newest sessions have their first prompt read. A prompt
	// lies behind a host's long preamble, and takes many times as long as a header.
	maxPrompted = 100
	// How many characters of a prompt are shown, in JSON and in a row of text.
	promptInJSON = 200
	promptInText = 60
)

func (o *options) list(finder sessions.Finder) error {
	entries, err := finder.List()
	if err != nil {
		return err
	}
	prompted := len(entries)
	if !o.all {
		prompted = min(prompted, maxPrompted)
	}
	sessions.ReadPrompts(entries[:prompted])
	rows := make([]listed, len(entries))
	for i, e := range entries {
		h := e.Header
		rows[i] = listed{
			ID: redact.Line(h.ID), Host: redact.Line(h.Host), Created: h.Created.UTC(), Path: redact.Line(e.Path),
			Bytes: e.Size, Fork: h.Fork, Current: finder.IsCurrent(h.ID),
		}
		if e.Prompt != "" {
			rows[i].Prompt = redact.Project{Root: h.Cwd, Home: finder.Env.Home}.Excerpt(e.Prompt, promptInJSON)
		}
	}
	if o.JSON {
		encoder := json.NewEncoder(finder.Env.Stdout)
		encoder.SetIndent("", "  ")
		return encoder.Encode(listing{retro.SchemaVersion, rows})
	}
	out := bufio.NewWriter(finder.Env.Stdout)
	if len(rows) == 0 {
		fmt.Fprintln(out, o.language.Sprintf("No session ran in %s.", redact.Line(finder.Env.Cwd)))
	}
	for _, row := range rows {
		fmt.Fprintln(out, row.words(o.language))
	}
	if prompted < len(rows) && finder.Skipped != nil {
		finder.Skipped(errors.New(o.language.Sprintf("only the newest %d prompts were read: --all reads the rest", prompted)))
	}
	return out.Flush()
}

func (row listed) words(l i18n.Language) string {
	created, notes := "-", ""
	if !row.Created.IsZero() {
		created = row.Created.Format(time.RFC3339)
	}
	if row.Fork {
		notes += l.Text("  (fork)")
	}
	if row.Current {
		notes += l.Text("  (current)")
	}
	notes += fmt.Sprintf("  %7s", sizeWords(row.Bytes))
	if row.Prompt != "" {
		notes += "  " + redact.Clip(row.Prompt, promptInText)
	}
	return fmt.Sprintf("%-20s  %-11s  %s%s", created, row.Host, row.ID, notes)
}

func sizeWords(bytes int64) string {
	// From these sizes on, the smaller unit would be rounded up to 1000.
	const minGB, minMB = 999_950_000, 999_001
	switch {
	case bytes >= minGB:
		return fmt.Sprintf("%.1f GB", float64(bytes)/1e9)
	case bytes >= minMB:
		return fmt.Sprintf("%.1f MB", float64(bytes)/1e6)
	}
	return fmt.Sprintf("%d kB", (bytes+999)/1000)
}
