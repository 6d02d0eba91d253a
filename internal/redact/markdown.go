package redact

import "strings"

// Markdown returns a line that renders as itself, in a paragraph or a list. Only a
// span in single backticks stays markup, and only if it could not be taken for a tag
// or a link by a renderer that ignores the backticks.
func Markdown(line string) string { return markdown(line, "`<[") }

// MarkdownCell is [Markdown] for a table, where a bar ends the cell even in a span.
func MarkdownCell(line string) string { return markdown(line, "`<[|\\") }

// markdown keeps the spans that hold none of the characters in unsafe.
func markdown(line, unsafe string) string {
	var out strings.Builder
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == '`':
			n := strings.IndexAny(line[i+1:], unsafe)
			if end := i + n + 2; n > 0 && line[end-1] == '`' && !strings.HasPrefix(line[end:], "`") && !strings.HasSuffix(line[:i], "`") {
				out.WriteString(line[i:end])
				i = end - 1
			} else {
				out.WriteString("\\`")
			}
		case c == '<':
			out.WriteString("&lt;")
		case c == '>':
			out.WriteString("&gt;")
		case c == '&':
			out.WriteString("&amp;")
		case strings.IndexByte(`\*_[]|~#$@`, c) >= 0,
			c == ':' && strings.HasPrefix(line[i:], "://"), // these two would become links
			c == '.' && strings.HasSuffix(line[:i], "www"),
			i == 0 && strings.IndexByte("-+=", c) >= 0, // and these two a list
			(c == '.' || c == ')') && i < 10 && i > 0 && strings.Trim(line[:i], "0123456789") == "":
			out.WriteByte('\\')
			fallthrough
		default:
			out.WriteByte(c)
		}
	}
	return out.String()
}
