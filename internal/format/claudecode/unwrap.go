package claudecode

import "strings"

const (
	reminderOpen  = "<system-reminder>"
	reminderClose = "</system-reminder>"
)

// stripReminders removes the reminders around a text, unless they are all of it.
func stripReminders(text string) string {
	for strings.HasSuffix(strings.TrimRight(text, "\n"), reminderClose) {
		i := strings.LastIndex(text, "\n"+reminderOpen)
		if i <= 0 {
			break
		}
		text = strings.TrimRight(text[:i], "\n")
	}
	for strings.HasPrefix(text, reminderOpen) {
		_, rest, _ := strings.Cut(text, reminderClose)
		rest = strings.TrimLeft(rest, "\n")
		if rest == "" {
			break
		}
		text = rest
	}
	return text
}

// unwrapOutput removes what the host adds to the output of one call.
func unwrapOutput(tool, text string) string {
	if rest, ok := strings.CutPrefix(text, "<persisted-output>\n"); ok {
		// The size stays, as the only sign of a change beyond the preview.
		size, rest, _ := strings.Cut(rest, " Full output saved to: ")
		_, preview, _ := strings.Cut(rest, "\n")
		text = size + strings.TrimSuffix(preview, "\n</persisted-output>")
	}
	switch {
	case isShell(tool):
		if strings.HasPrefix(text, "(") && text == "("+tool+" completed with no output)" {
			return ""
		}
		return cutLastLine(text, "Shell cwd was reset to ")
	case isPoll(tool):
		return cutLastLine(text, "<timestamp>")
	case isSubagent(tool):
		if i := strings.LastIndex(text, "\n<usage>"); i >= 0 && strings.HasSuffix(text, "</usage>") {
			text = text[:i]
		}
		return cutLastLine(text, "agentId: ")
	}
	return text
}

// cutLastLine removes the last line of text if it has the prefix.
func cutLastLine(text, prefix string) string {
	if i := strings.LastIndexByte(text, '\n') + 1; strings.HasPrefix(text[i:], prefix) {
		return strings.TrimRight(text[:i], "\n")
	}
	return text
}

// cutAtAny returns the text before the earliest of the marks.
func cutAtAny(text string, marks ...string) string {
	for _, mark := range marks {
		text, _, _ = strings.Cut(text, mark)
	}
	return text
}
