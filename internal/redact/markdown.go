package redact

import (
	"regexp"
	"strings"
	"sync"

	"github.com/waymark/waymark/internal/ascii"
)

// Markdown returns a line that renders as itself, in a paragraph or a list. Only a code
// span stays markup, and only if it would do no harm in a renderer that ignores backticks.
func Markdown(line string) string { return markdown(line, "") }

// MarkdownCell is [Markdown] for a table, where a bar ends the cell even in a span.
func MarkdownCell(line string) string { return markdown(line, `|\`) }

// liveMarkup matches a link, an image, a tag with an attribute, and a tag that acts without one.
var liveMarkup = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\]\(|!\[|<[a-z][^>]*=|</|<(script|style|iframe|textarea|plaintext|xmp|!--)`)
})

// spanAt returns the run of backticks that starts a text, and the code span that it
// opens or "". A span ends at the next run of the same length.
func spanAt(text string) (fence, span string) {
	runAt := func(i int) int { return len(text[i:]) - len(strings.TrimLeft(text[i:], "`")) }
	fence = text[:runAt(0)]
	for i := len(fence); i < len(text); i += max(runAt(i), 1) {
		if runAt(i) == len(fence) {
			return fence, text[:i+len(fence)]
		}
	}
	return fence, ""
}

// markdown keeps the spans that hold none of the characters in unsafe.
func markdown(line, unsafe string) string {
	var out strings.Builder
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case ascii.IsLetter(c), c == ' ': // most of a line, and never markup
			out.WriteByte(c)
		case c == '`':
			fence, span := spanAt(line[i:])
			isLive := strings.ContainsAny(span, "<[") && liveMarkup().MatchString(span)
			if span == "" || isLive || strings.ContainsAny(span, unsafe) {
				out.WriteString(strings.Repeat("\\`", len(fence)))
				i += len(fence) - 1
			} else {
				out.WriteString(span)
				i += len(span) - 1
			}
		case c == '<':
			out.WriteString("&lt;")
		case c == '>':
			out.WriteString("&gt;")
		case c == '&':
			out.WriteString("&amp;")
		case strings.IndexByte(`\*_[]|~#$@`, c) >= 0, makesLink(line, i), makesList(line, i):
			out.WriteByte('\\')
			fallthrough
		default:
			out.WriteByte(c)
		}
	}
	return out.String()
}

// makesLink reports whether line[i] is the mark by which a renderer knows a bare address.
func makesLink(line string, i int) bool {
	switch line[i] {
	case ':':
		return strings.HasPrefix(line[i:], "://")
	case '.':
		return strings.HasSuffix(line[:i], "www")
	}
	return false
}

// makesList reports whether line[i] would make the line a list item or a heading's underline.
func makesList(line string, i int) bool {
	const maxDigits = 9 // of an item's number in CommonMark
	switch line[i] {
	case '-', '+', '=':
		return i == 0
	case '.', ')':
		return i > 0 && i <= maxDigits && strings.Trim(line[:i], "0123456789") == ""
	}
	return false
}
