package loop

import (
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/attempt"
	"github.com/waymark/waymark/internal/digest"
)

const (
	// endLines is how many lines at each end of an answer are judged one by one. What lies
	// between counts as one line, so that a huge answer does not push out all the others.
	endLines = 100
	// An answer within these bounds is brief: a receipt, a status or one error.
	briefLines, briefBytes = 2, 200
)

// Kinds of fingerprint that share a [lineMemory] with those of whole lines.
const (
	wordsKind = iota + 1
	gistKind
	wholeKind
	subjectKind
)

// An answer is what a text adds to those before it. Blank lines are left out, and so are
// those that only echo the call.
type answer struct {
	lines      int
	worded     int // lines whose words are new
	renumbered int // lines that are new only in their numbers
	worn       int // lines that were seen twice or more before

	isBrief  bool
	isCopy   bool // all of it was seen before, just so
	isEcho   bool // it is brief, and was seen before but for numbers and the words of the call
	measures bool // a renumbered line says how far a job has come
}

func (r answer) isOld() bool { return r.isCopy || r.worded+r.renumbered == 0 }

// isNearlyOld reports whether nine tenths of the answer are old.
func (r answer) isNearlyOld() bool { return r.isCopy || (r.worded+r.renumbered)*10 <= r.lines }

func (r answer) isMostlyNew() bool { return r.worded*2 > r.lines }

// readAnswer compares the output of a call with what was seen, and then remembers it.
func (m *lineMemory) readAnswer(a *waymark.Attempt) answer {
	text := a.Result.Text
	r := m.read(a, text)
	for _, image := range a.Result.Images {
		r.lines++
		if m.see(digest.Of(image)) == 0 {
			r.worded++
		}
	}
	r.isCopy = m.see(digest.Mix(wholeKind, a.Output)) > 0 || a.Result.Unchanged
	if r.isBrief && a.Result.Images == nil {
		r.isEcho = m.see(digest.Mix(gistKind, hashWords(withoutQuoted(text), a.Subject))) > 0
	}
	return r
}

// readMessage does the same for a message.
func (m *lineMemory) readMessage(text string) answer { return m.read(new(waymark.Attempt), text) }

func (m *lineMemory) read(a *waymark.Attempt, text string) (r answer) {
	head, middle, tail := splitEnds(text)
	for _, part := range [...]string{head, tail} {
		for line := range strings.Lines(part) {
			m.readLine(&r, a, strings.TrimSpace(withoutLineNumber(line)))
		}
	}
	if middle != "" {
		r.lines++
		if m.see(digest.Of(middle)) == 0 {
			r.worded++
		}
	}
	r.isBrief = r.lines <= briefLines && len(text) <= briefBytes
	return r
}

func (m *lineMemory) readLine(r *answer, a *waymark.Attempt, line string) {
	if line == "" || isPrinted(a, line) {
		return
	}
	r.lines++
	before := m.see(attempt.LineHash(a, line))
	switch {
	case before > 1:
		r.worn++
	case before == 1:
	case hasDigit(line) && m.see(digest.Mix(wordsKind, hashWords(line, ""))) > 0:
		r.renumbered++
		r.measures = r.measures || measuresProgress(line)
	default:
		r.worded++
	}
}

// isPrinted reports whether a line is the command itself, as a terminal shows it, or a label
// that the command spells out.
func isPrinted(a *waymark.Attempt, line string) bool {
	if a.Call.Action.Kind != waymark.Shell || a.Subject == "" {
		return false
	}
	if prompt, ok := strings.CutSuffix(line, a.Subject); ok {
		return prompt == "" || strings.HasSuffix(prompt, "$ ") || strings.HasSuffix(prompt, "# ")
	}
	if len(line) > len(a.Subject) {
		return false
	}
	_, printed, found := strings.Cut(a.Subject, "echo ")
	return found && strings.Contains(printed, line)
}

// splitEnds cuts a text after its first endLines lines, and before its last.
func splitEnds(text string) (head, middle, tail string) {
	start, end := 0, len(text)
	for range endLines {
		n := strings.IndexByte(text[start:end], '\n')
		if n < 0 {
			return text, "", ""
		}
		start += n + 1
		end = start + max(strings.LastIndexByte(text[start:end], '\n'), 0)
	}
	return text[:start], text[start:end], text[end:]
}

// withoutLineNumber drops the number that a viewer puts before a line, which changes for
// every line below an edit.
func withoutLineNumber(line string) string {
	start := 0
	for start < len(line) && line[start] == ' ' {
		start++
	}
	end := start
	for end < len(line) && isDigit(line[end]) {
		end++
	}
	if end == start {
		return line
	}
	for _, separator := range [...]string{"\t", ":", "→", "|"} {
		if rest, ok := strings.CutPrefix(line[end:], separator); ok {
			return rest
		}
	}
	return line
}

// withoutQuoted drops the first name in single quotes or backticks, which in a brief answer
// is what the call asked for. Double quotes stay, since all of JSON is in them.
func withoutQuoted(text string) string {
	for _, quote := range [...]string{"'", "`"} {
		before, rest, opens := strings.Cut(text, " "+quote)
		_, after, closes := strings.Cut(rest, quote)
		if opens && closes {
			return before + " " + after
		}
	}
	return text
}

// hashWords fingerprints the words of a text, but not those that have a digit or are in except.
func hashWords(text, except string) (hash uint64) {
	for i := 0; i < len(text); i++ {
		start, numbered := i, false
		for i < len(text) && isWordByte(text, i) {
			numbered = numbered || isDigit(text[i])
			i++
		}
		word := text[start:i]
		if word != "" && !numbered && (except == "" || !hasWord(except, word)) {
			hash = digest.Add(hash, word)
		}
		if i < len(text) && text[i] == symbolLead {
			i += len("█") - 1
		}
	}
	return hash
}

// symbolLead is the first byte in UTF-8 of the arrows, boxes and blocks that draw progress bars.
const symbolLead = 0xE2

func isWordByte(text string, i int) bool {
	c := text[i]
	return byteKind(c) != 0 || c >= 0x80 && c != symbolLead
}

// hasWord reports whether word stands whole in text.
func hasWord(text, word string) bool {
	for from := 0; ; {
		i := strings.Index(text[from:], word)
		if i < 0 {
			return false
		}
		start := from + i
		from = start + len(word)
		if (start == 0 || byteKind(text[start-1]) == 0) && (from == len(text) || byteKind(text[from]) == 0) {
			return true
		}
	}
}

func isDigit(c byte) bool { return c-'0' < 10 }

func hasDigit(text string) bool {
	for i := range len(text) {
		if isDigit(text[i]) {
			return true
		}
	}
	return false
}

// Gist fingerprints the answer of an attempt. A receipt, which is the brief answer of a tool
// that is known neither to look nor to run commands, is taken without its numbers.
func Gist(a *waymark.Attempt) uint64 {
	if a.Call.Action.Kind != waymark.Other || a.Result.Images != nil || len(a.Result.Text) > briefBytes {
		return a.Output
	}
	return hashWords(a.Result.Text, "")
}
