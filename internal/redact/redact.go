// Package redact makes text from a log safe to show: without secrets, home
// folders, terminal escapes or markup.
package redact

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Head returns at most n bytes from the start of s, ending between characters.
// If it cuts s, the result is a copy that does not keep s alive.
func Head(s string, n int) string {
	if len(s) <= n {
		return s
	}
	for n > 0 && !utf8.RuneStart(s[n]) {
		n--
	}
	return strings.Clone(s[:n])
}

// HeadWords is [Head] for text that will be masked later. It drops a word that
// the cut would divide, since half of a secret does not look like one.
func HeadWords(s string, n int) string {
	head := Head(s, n)
	if len(head) == len(s) || isSpace(s[len(head)]) {
		return head
	}
	whole := strings.TrimRightFunc(head, func(r rune) bool { return r < utf8.RuneSelf && !unicode.IsSpace(r) })
	if whole == "" || len(head)-len(whole) > reach {
		return head
	}
	return whole
}

// Clip returns at most n characters of s. If it cuts s, the last is an ellipsis.
func Clip(s string, n int) string {
	if kept := First(s, n); len(kept) < len(s) {
		return First(kept, n-1) + "…"
	}
	return s
}

// First returns the first n characters of s.
func First(s string, n int) string {
	for i := range s {
		if n <= 0 {
			return s[:i]
		}
		n--
	}
	return s
}

// Line returns s as one line of printable text. Terminal escape sequences,
// control characters and marks that reorder or hide text are dropped, and each
// run of white space becomes one space.
func Line(s string) string {
	if isPlainLine(s) {
		return s
	}
	var out strings.Builder
	out.Grow(len(s))
	space := false
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case r == '\x1b':
			size = escapeLength(s)
		case unicode.IsSpace(r):
			space = out.Len() > 0
		case r < ' ', r > '~' && isInvisible(r): // dropped; testing the range first spares ASCII the call
		default:
			if space {
				out.WriteByte(' ')
			}
			out.WriteRune(r)
			space = false
		}
		s = s[size:]
	}
	return out.String()
}

// isInvisible reports whether r is a control character or a mark that only formats text.
func isInvisible(r rune) bool {
	const joiner = '\u200d' // kept, as it holds the parts of an emoji together
	return unicode.IsControl(r) || unicode.Is(unicode.Cf, r) && r != joiner
}

// isPlainLine reports whether s is printable ASCII with single spaces between its words.
func isPlainLine(s string) bool {
	previous := byte(' ')
	for _, c := range []byte(s) {
		if c < ' ' || c > '~' || c == ' ' && previous == ' ' {
			return false
		}
		previous = c
	}
	return previous != ' '
}

// escapeLength returns the length of the escape sequence at the start of s.
func escapeLength(s string) int {
	switch {
	case strings.HasPrefix(s, "\x1b["):
		rest := strings.TrimLeft(s[2:], "0123456789;:?<=>")
		if rest != "" && rest[0] >= '@' && rest[0] <= '~' {
			rest = rest[1:]
		}
		return len(s) - len(rest)
	case strings.HasPrefix(s, "\x1b]"):
		if i := strings.IndexAny(s[2:], "\a\x1b"); i >= 0 {
			return i + 2
		}
	case strings.HasPrefix(s, "\x1b\\"):
		return 2
	}
	return 1
}

// Code returns a line in backticks, as a sentence quotes a command or a path.
func Code(line string) string {
	longest := 0
	for run := range strings.FieldsFuncSeq(line, func(r rune) bool { return r != '`' }) {
		longest = max(longest, len(run))
	}
	fence := strings.Repeat("`", longest+1)
	if longest > 0 {
		line = " " + line + " "
	}
	return fence + line + fence
}
