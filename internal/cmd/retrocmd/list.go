package retrocmd

import (
	"bufio"
	"encoding/json"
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
	Fork    bool      `json:"fork,omitempty"`
	Current bool      `json:"current,omitempty"`
}

func list(finder sessions.Finder, asJSON bool, lang i18n.Language) error {
	entries, err := finder.List()
	if err != nil {
		return err
	}
	rows := make([]listed, len(entries))
	for i, e := range entries {
		h := e.Header
		rows[i] = listed{redact.Line(h.ID), redact.Line(h.Host), h.Created.UTC(), redact.Line(e.Path), h.Fork, finder.IsCurrent(h.ID)}
	}
	if asJSON {
		encoder := json.NewEncoder(finder.Env.Stdout)
		encoder.SetIndent("", "  ")
		return encoder.Encode(listing{retro.SchemaVersion, rows})
	}
	out := bufio.NewWriter(finder.Env.Stdout)
	if len(rows) == 0 {
		fmt.Fprintln(out, lang.Sprintf("No session ran in %s.", redact.Line(finder.Env.Cwd)))
	}
	for _, row := range rows {
		created, notes := "-", ""
		if !row.Created.IsZero() {
			created = row.Created.Format(time.RFC3339)
		}
		if row.Fork {
			notes += lang.Text("  (fork)")
		}
		if row.Current {
			notes += lang.Text("  (current)")
		}
		fmt.Fprintf(out, "%-20s  %-11s  %s%s\n", created, row.Host, row.ID, notes)
	}
	return out.Flush()
}
