package retro

import (
	"bufio"
	"encoding/json"
	"io"
	"slices"

	"github.com/waymark/waymark/internal/redact"
)

// contextWidth is how many characters are shown of a line that was not asked for.
const contextWidth = 160

// WriteJSON writes the scene as indented JSON.
func (s *Scene) WriteJSON(w io.Writer) error {
	if s == nil || w == nil {
		return errNilWrite
	}
	return writeIndented(w, s)
}

func writeIndented(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// WriteText writes the scene for a terminal. Each line from the log stands behind a
// mark in the margin, so that none can pass for one of ours.
func (s *Scene) WriteText(w io.Writer) error {
	if s == nil || w == nil {
		return errNilWrite
	}
	p, l := page{bufio.NewWriter(w)}, s.Language
	report := Report{Language: l, Session: s.Session, Currency: s.Currency}
	p.line("%s", report.title())
	if f := s.Finding; f != nil {
		p.line("%s %s · %s\n  %s", f.ID, f.Title, f.Confidence.words(l), f.Summary)
		if cost := report.costWords(f.Cost); cost != "" {
			p.line("  %s", cost)
		}
		if f.Under != "" {
			p.line("  %s", l.Sprintf("It is a part of %s.", f.Under))
		}
		if f.Suggestion != "" {
			p.line("  → %s", f.Suggestion)
		}
	}
	if !slices.ContainsFunc(s.Moments, func(m Moment) bool { return m.Cited }) {
		p.line("%s", l.Text("No call or message has that seq. These are the nearest."))
	}
	for i := range s.Moments {
		m := &s.Moments[i]
		if m.Skipped > 0 {
			p.line("\n  %s", l.Sprintf("… %s between", l.Count(m.Skipped, "step")))
		}
		p.moment(l, m)
	}
	if s.Omitted > 0 {
		p.line("\n%s", l.Sprintf("The middle of the evidence is left out (%d more). --json lists every seq.", s.Omitted))
	}
	return p.Flush()
}

func (p page) moment(l Language, m *Moment) {
	mark := " "
	if m.Cited {
		mark = "▶"
	}
	p.line("\n%s %s · %s", mark, m.label(l), m.facts(l))
	if !m.Cited {
		p.gist(m)
		return
	}
	if m.Input == nil && m.command() != "" {
		p.quoted(">", m.command())
	}
	p.quoted(">", m.Input...)
	p.quoted("│", m.Text...)
	if m.Error != "" && !m.showsError() {
		p.quoted("✕", m.Error)
	}
}

// gist writes a moment that is only there for context.
func (p page) gist(m *Moment) {
	if command := m.command(); command != "" {
		p.quoted(">", redact.Clip(command, contextWidth))
	}
	switch {
	case m.Error != "":
		p.quoted("✕", redact.Clip(m.Error, contextWidth))
	case m.Kind != CallMoment:
		for _, line := range m.Text {
			p.quoted("│", redact.Clip(line, contextWidth))
		}
	}
}

func (p page) quoted(mark string, lines ...string) {
	for _, line := range lines {
		p.line("    %s %s", mark, line)
	}
}
