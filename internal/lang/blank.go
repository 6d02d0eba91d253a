// Package lang reads what a person wrote in a message: it sets pasted and
// quoted text aside, and splits the rest into sentences, clauses and words.
// A Scanner cuts text into pieces, and a Lexicon gives classes to words and phrases.
package lang

import "strings"

// Blank returns message with the words that are not its author's replaced by
// spaces: fenced code, logs, diffs, stack traces, quoted lines and quotations.
// Inline code and short quoted names become underscores, so that each reads as
// one opaque word. Line breaks and byte offsets do not change.
func Blank(message string) string {
	out := []byte(message)
	var b block
	at := 0
	for line := range strings.Lines(message) {
		next := at + len(line)
		line = strings.TrimRight(line, "\r\n")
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

const (
	// maxQuote bounds the search for a closing mark, which keeps Blank linear.
	maxQuote = 600
	// A quotation of up to this many bytes and words is taken for a name.
	maxNameBytes, maxNameWords = 40, 3
)

// blankInline blanks the code and the quotations of a line in out, which is its copy.
// A fence that the line leaves open starts a block.
func (b *block) blankInline(out []byte, line string) {
	for i := 0; i < len(line); i++ {
		if !mayOpenQuote(line[i]) {
			continue
		}
		opener, closer := quoteAt(line, i)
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
		case n < 0:
			end = from // the mark is never closed
		case opener == "'" && end < len(line) && isWordByte(line[end]):
			end = from // what seems to close it is an apostrophe
		case opener[0] == '`' || isQuotedName(line[from:from+n]):
			fill(out[i:end], '_')
		default:
			// Its closing mark stays a word, so that a full stop after it still ends the sentence.
			fill(out[i:end], ' ')
			fill(out[end-len(closer):end], '_')
		}
		i = end - 1
	}
}

// mayOpenQuote is a quick test of a byte, which spares most bytes the call of quoteAt.
func mayOpenQuote(c byte) bool {
	switch c {
	case '`', '"', '\'', 0xe2, 0xe3: // the last two are the first bytes of “, ‘ and 「
		return true
	}
	return false
}

// quoteAt returns the mark that opens code or a quotation at line[i], or "", and the
// mark that would close it.
func quoteAt(line string, i int) (opener, closer string) {
	rest := line[i:]
	switch {
	case rest[0] == '`':
		ticks := leadingRun(rest)
		return ticks, ticks
	case rest[0] == '"', rest[0] == '\'':
		if i > 0 && isWordByte(line[i-1]) {
			return "", "" // an apostrophe, or inches
		}
		return rest[:1], rest[:1]
	case strings.HasPrefix(rest, "“"):
		return "“", "”"
	case strings.HasPrefix(rest, "‘"):
		return "‘", "’"
	case strings.HasPrefix(rest, "「"):
		return "「", "」"
	}
	return "", ""
}

func isQuotedName(quoted string) bool {
	return len(quoted) <= maxNameBytes && strings.Count(quoted, " ") < maxNameWords
}
