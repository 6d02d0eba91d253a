package dsh

import (
	"strings"

	"github.com/waymark/waymark/internal/linecut"
)

// withoutSpillNotice removes the note on where the whole of a long result is
// stored, which names another file each time.
func withoutSpillNotice(text string) string {
	if strings.HasSuffix(text, ")") {
		line, rest := linecut.Last(text)
		if strings.HasPrefix(line, "(Omitted ") && strings.Contains(line, " stored at: ") {
			return strings.TrimSuffix(rest, "\n")
		}
	}
	return text
}

// fileLines returns the numbered lines in a result of the read tool.
func fileLines(text string) string {
	body, closed := strings.CutSuffix(text, "\n</content>")
	if !closed || !strings.HasPrefix(text, "<path>") {
		return text
	}
	_, body, opened := strings.Cut(body, "\n<content>\n")
	if !opened {
		return text
	}
	if footer, rest := linecut.Last(body); strings.HasPrefix(footer, "(") {
		return rest
	}
	return body
}

// viewedLines removes the heading, with its path, from a view of str_replace_editor.
func viewedLines(text string) string {
	if strings.HasPrefix(text, "Here's the content of ") {
		_, text, _ = strings.Cut(text, "\n")
	}
	return text
}

func joinLines(a, b string) string {
	if a == "" || b == "" {
		return a + b
	}
	return a + "\n" + b
}
