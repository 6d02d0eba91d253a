// Package lang reads what a person wrote in a message: it sets pasted and
// quoted text aside, and splits the rest into sentences, clauses and words.
// A Scanner cuts text into pieces, and a Lexicon gives classes to words and phrases.
package lang

import (
	"strings"
	"unicode/utf8"
)

// Blank returns message with the words that are not its author's replaced by
// spaces: fenced code, logs, diffs, stack traces, quoted lines and quotations.
// Inline code and short quoted names become underscores, so that each reads as
// one opaque word. Line breaks and byte offsets do not change.
func Blank(message string) string {
	out := []byte(message)
	var b block
	at := 0
	for line := range strings.Lines(message) {
		line, next := strings.TrimRight(line, "\r\n"), at+len(line)
		if b.pasted(line) {
			fill(out[at:at+len(line)], ' ')
		} else {
			b.blankInline(out[at:at+len(line)], line)
		}
		at = next
	}
	return string(out)
}

func fill(b []byte, c byte) {
	for i := range b {
		b[i] = c
	}
}

// A block is the pasted passage that a line may be inside.
type block struct {
	closer string // the fence or tag that ends it
	diff   bool
}

func (b *block) pasted(line string) bool {
	text := strings.TrimLeft(line, " \t\u00a0")
	if b.closer != "" {
		if strings.HasPrefix(text, b.closer) || strings.HasSuffix(strings.TrimSpace(text), b.closer) {
			b.closer = ""
		}
		return true
	}
	if text == "" {
		return false
	}
	b.diff = hasPrefix(line, "@@ ", "diff --git ") || b.diff && (strings.IndexByte("+- \\", line[0]) >= 0 || hasPrefix(line, "index "))
	if b.diff {
		return true
	}
	if hasPrefix(text, "```", "~~~", `"""`) {
		rest := strings.TrimLeft(text, text[:1])
		if fence := text[:len(text)-len(rest)]; !strings.Contains(rest, fence) {
			b.closer = fence
			return true
		}
	}
	if text[0] == '<' {
		for _, closer := range [...]string{"</system-reminder>", "</bash-stdout>", "</bash-stderr>", "</local-command-stdout>", "</ide_selection>", "</ide_opened_file>", "</example>", "</skill>", "</file>"} {
			if strings.HasPrefix(text[1:], closer[2:]) {
				if !strings.Contains(text, closer) {
					b.closer = closer
				}
				return true
			}
		}
	}
	return machineLine(text)
}

// machineLine reports whether a line is quoted, or has the shape of output or code.
func machineLine(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	if strings.ContainsRune(">|{}❯⏺⎿✗✖⚠➜›", first) || first >= '─' && first <= '╿' ||
		hasPrefix(text, "$ ", "(use \"git ", "//", "/*", "+ ", "+\t", "--- ", "+++ ", "=== ", "File \"", "Traceback ", "npm ERR", "npm WARN", "npm warn", "E   ", "<!--") {
		return !strings.HasPrefix(text, "+ ") || strings.HasPrefix(text, "+  ")
	}
	end := text[len(text)-1]
	if end == '{' || end == ';' && strings.ContainsAny(text, "(=") || strings.Contains(text, " := ") ||
		end == ')' && strings.HasPrefix(text, "at ") || first == '"' && strings.Contains(text, `": `) {
		return true
	}
	word, rest, _ := strings.Cut(text, " ")
	if strings.HasPrefix(word, "error[") || strings.HasSuffix(word, "Error:") || strings.HasSuffix(word, "Exception:") {
		return true
	}
	switch word {
	case "error:", "warning:", "fatal:", "panic:", "hint:", "remote:", "ERROR:", "WARN:":
		return true
	}
	switch strings.Trim(word, "[]") {
	case "ERROR", "WARN", "INFO", "DEBUG", "FATAL", "FAIL", "FAILED":
		return true
	}
	second, rest, _ := strings.Cut(rest, " ")
	third, _, _ := strings.Cut(rest, " ")
	isSyslog := len(word) == len("Feb") && isDigit(second) && stamp(third)
	isChat := word[0] == '[' && isDigit(word[1:]) && strings.Contains(word, ":")
	return stamp(word) || isSyslog || isChat || isDigit(strings.TrimPrefix(word, "[")+" ") && stamp(second) && len(word) > 7
}

// stamp reports whether word is a time of day or a position such as a.go:3:14.
func stamp(word string) bool {
	_, rest, ok := strings.Cut(word, ":")
	return ok && isDigit(rest) && strings.HasPrefix(strings.TrimLeft(rest, digits), ":")
}

const digits = "0123456789"

func isDigit(s string) bool { return s != "" && s[0] >= '0' && s[0] <= '9' }

func hasPrefix(s string, prefixes ...string) bool {
	for _, p := range prefixes {
		if s != "" && s[0] == p[0] && strings.HasPrefix(s, p) {
			return true
		}
	}
	return false
}

// maxQuote bounds the search for a closing mark, which keeps Blank linear.
const maxQuote = 600

func (b *block) blankInline(out []byte, line string) {
	for i := 0; i < len(line); i++ {
		opener, closer := "", ""
		switch c := line[i]; c {
		case '`':
			opener = line[i : len(line)-len(strings.TrimLeft(line[i:], "`"))]
			closer = opener
		case '"', '\'':
			if i > 0 && isWordByte(line[i-1]) {
				continue
			}
			opener, closer = line[i:i+1], line[i:i+1]
		case 0xe2, 0xe3:
			for _, pair := range [...]string{"“”", "「」", "‘’"} {
				if strings.HasPrefix(line[i:], pair[:3]) {
					opener, closer = pair[:3], pair[3:]
				}
			}
		}
		if opener == "" {
			continue
		}
		from := i + len(opener)
		n := strings.Index(line[from:min(len(line), from+maxQuote)], closer)
		end := from + n + len(closer)
		switch {
		case n < 0 && strings.HasPrefix(opener, "```"):
			b.closer = opener
			fill(out[i:], ' ')
			return
		case n < 0, opener == "'" && end < len(line) && isWordByte(line[end]):
			end = from
		case opener[0] == '`' || n <= 40 && strings.Count(line[from:from+n], " ") < 3:
			fill(out[i:end], '_')
		default:
			// Its closing mark stays a word, so that a full stop after it still ends the sentence.
			fill(out[i:end], ' ')
			fill(out[end-len(closer):end], '_')
		}
		i = end - 1
	}
}

func isWordByte(c byte) bool {
	return (c|0x20)-'a' < 26 || c-'0' < 10 || c == '_'
}
