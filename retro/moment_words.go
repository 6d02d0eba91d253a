package retro

import (
	"slices"
	"strconv"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/i18n"
)

// This file words a moment, for the terminal and for the page.

// label names the tool of a call, or else what kind of moment it is.
func (m *Moment) label(l Language) string {
	switch {
	case m.Kind == CallMoment:
		return m.Tool
	case m.Kind == BoundaryMoment && m.Subject == waymark.Interruption:
		return l.Text("The user stopped the agent")
	case m.Kind == BoundaryMoment && m.Subject == waymark.Rewind:
		return l.Text("The user went back")
	}
	return l.Text(map[MomentKind]i18n.Message{
		UserMoment: "User", InjectedMoment: "Host's message", AssistantMoment: "Agent",
		CompactionMoment: "Compaction", BoundaryMoment: "Fresh start",
	}[m.Kind])
}

// command returns the subject of a call, unless that is only its tool.
func (m *Moment) command() string {
	if m.Kind != CallMoment || m.Subject == m.Tool {
		return ""
	}
	return m.Subject
}

// facts says how a moment ended and where it is.
func (m *Moment) facts(l Language) string {
	var parts []string
	if m.Kind == CallMoment {
		parts = append(parts, outcomeWord(l, m.Outcome))
	}
	if m.ExitCode != nil && *m.ExitCode != 0 {
		parts = append(parts, l.Sprintf("exit code %d", *m.ExitCode))
	}
	if m.Tokens > 0 {
		parts = append(parts, l.Count(m.Tokens, "token"))
	}
	if u := m.Usage; u != nil && (m.Cited || m.Text == nil) {
		parts = append(parts, l.Sprintf("input: %s cached, %s not",
			i18n.Number(u.CacheRead), i18n.Number(u.Input+u.CacheWrite)))
	}
	if m.Agent != "" {
		parts = append(parts, l.Sprintf("subagent %s", m.Agent))
	}
	return strings.Join(append(parts, m.place(l)), " · ")
}

// place gives the seq of a moment, and for a call also that of its result.
func (m *Moment) place(l Language) string {
	seq := strconv.Itoa(m.Seq)
	if m.CallSeq != 0 && m.CallSeq != m.Seq {
		seq = strconv.Itoa(m.CallSeq) + "→" + seq
	}
	parts := []string{l.Sprintf("turn %d", m.Turn), "seq " + seq}
	if m.Line > 0 && m.Line != m.Seq {
		parts = append(parts, l.Sprintf("line %s", strconv.Itoa(m.Line)))
	}
	if !m.Time.IsZero() {
		parts = append(parts, m.Time.UTC().Format("15:04:05Z"))
	}
	return l.Join(parts)
}

// showsError reports whether the lines that are kept of the output have its error.
func (m *Moment) showsError() bool {
	return slices.ContainsFunc(m.Text, func(line string) bool { return strings.Contains(line, m.Error) })
}

func firstOf[T any](items []T, most int) []T { return items[:min(len(items), most)] }

// ends returns the first and last few of some items, at most so many in all.
func ends[T any](items []T, most int) []T {
	if len(items) <= most {
		return items
	}
	return slices.Concat(items[:most-most/2], items[len(items)-most/2:])
}
