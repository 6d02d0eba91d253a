package loop

import (
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/ascii"
	"github.com/waymark/waymark/internal/attempt"
	"github.com/waymark/waymark/internal/digest"
	"github.com/waymark/waymark/internal/linecut"
)

const (
	// endLines and endBytes bound what is judged line by line at each end of an answer. What lies
	// between counts as one line, so that a huge answer is cheap and does not push out all others.
	endLines = 100
	endBytes = 4096
	// An answer within these bounds is brief: a receipt, a status or one error.
	briefLines = 2
	briefBytes = 200
	// shortBytes is the length up to which every line of any answer is read for its wording.
	shortBytes = 400
	// In a longer one, that is the first line and those that end within footerBytes of its end.
	footerBytes = 100
)

// Kinds of fingerprint that share a [lineMemory] with those of whole lines.
const (
	quietKind = iota + 1
	wordingKind
	gistKind
	wholeKind
	subjectKind
	questionKind
	contentKind
)

// An answer is what a text adds to those before it. Blank lines are left out, and so are
// those that only print the command.
type answer struct {
	lines      int
	worded     int // lines whose words are new
	echoed     int // lines that are new only in the words of the call
	renumbered int // lines that are new only in their numbers
	worn       int // lines that were seen twice or more before

	isBrief  bool
	isCopy   bool // all of it was seen before, just so
	measures bool // a renumbered line says how far a job has come
}

func (r answer) newLines() int { return r.worded + r.echoed + r.renumbered }

func (r answer) isOld() bool { return r.isCopy || r.newLines() == 0 }

// isNearlyOld reports whether nine tenths of the answer are old.
func (r answer) isNearlyOld() bool { return r.newLines()*10 <= r.lines }

func (r answer) isMostlyNew() bool { return r.worded*2 > r.lines }

// isSecondLook reports whether most of the answer was seen once at most.
func (r answer) isSecondLook() bool { return r.worn*2 < r.lines }

// A reader compares one text with the lines that were seen, and then remembers it.
type reader struct {
	answer
	seen  *lineMemory
	call  *waymark.Attempt
	asked *termSet
	// isContent says that only the outer lines may be known ones with other values filled in.
	isContent bool
	// echoes is the command from its first echo on.
	echoes string
}

// readAnswer reads the output of a call.
func (m *lineMemory) readAnswer(a *waymark.Attempt, asked *termSet, isContent bool) answer {
	r := reader{seen: m, call: a, asked: asked, isContent: isContent}
	_, r.echoes, _ = strings.Cut(a.Subject, "echo ")
	r.read(a.Result.Text)
	for _, image := range a.Result.Images {
		r.readWhole(image)
	}
	r.isCopy = m.see(digest.Mix(wholeKind, a.Output)) > 0 || a.Result.Unchanged
	return r.answer
}

// readMessage reads a message.
func (m *lineMemory) readMessage(text string) answer {
	r := reader{seen: m, call: new(waymark.Attempt)}
	r.read(text)
	return r.answer
}

func (r *reader) read(text string) {
	head, middle, tail := splitEnds(text)
	isShort := len(text) <= shortBytes
	footer := footerBytes
	if r.isContent && !attempt.Acts(r.call) {
		footer = 1 // just the last line
	}
	for part, rest := range [...]string{head, tail} {
		for rest != "" {
			var line string
			line, rest = linecut.First(rest)
			isOuter := r.lines == 0 || part == 1 && len(rest) < footer
			r.readLine(strings.TrimSpace(withoutLineNumber(line)), isShort || isOuter)
		}
	}
	if middle != "" {
		r.readWhole(middle)
	}
	r.isBrief = r.lines <= briefLines && len(text) <= briefBytes
}

// readWhole counts a text or an image as one line.
func (r *reader) readWhole(text string) {
	r.lines++
	if r.seen.see(digest.Of(text)) == 0 {
		r.worded++
	}
}

func (r *reader) readLine(line string, isOuter bool) {
	if line == "" || r.isPrinted(line) {
		return
	}
	r.lines++
	before := r.seen.see(digest.Of(line))
	switch {
	case before > 1:
		r.worn++
	case before == 1:
	case isOuter || !r.isContent && hasDigit(line):
		r.readWording(line, isOuter)
	default:
		r.worded++
	}
}

// readWording finds in what way a new line is new. Only an outer line can sum up a job: the
// progress bars in the midst of a run say nothing of how it ended.
func (r *reader) readWording(line string, isOuter bool) {
	wording, gist := hashWording(line, r.asked)
	isKnown := r.seen.see(digest.Mix(wordingKind, wording)) > 0
	// The lines that an edit has written are the call's words, and are news for all that.
	mayEcho := r.asked != nil && gist != wording && (gist != 0 || !attempt.Acts(r.call))
	isEcho := mayEcho && r.seen.see(digest.Mix(gistKind, gist)) > 0
	switch {
	case isKnown && r.seen.see(digest.Mix(quietKind, attempt.QuietHash(r.call, line))) > 0: // new only in noise
	case isKnown && isOuter && countsTries(line, isVouchedFor(r.call)):
	case isKnown:
		r.renumbered++
		r.measures = r.measures || isOuter && measuresProgress(line)
	case isEcho:
		r.echoed++
	default:
		r.worded++
	}
}

// isPrinted reports whether a line is the command itself, as a terminal shows it, or a label
// that the command spells out.
func (r *reader) isPrinted(line string) bool {
	if r.call.Call.Action.Kind != waymark.Shell {
		return false
	}
	if prompt, ok := strings.CutSuffix(line, r.call.Subject); ok {
		return prompt == "" || strings.HasSuffix(prompt, "$ ") || strings.HasSuffix(prompt, "# ")
	}
	return strings.Contains(r.echoes, line)
}

// splitEnds cuts a text after its first lines, and before its last.
func splitEnds(text string) (head, middle, tail string) {
	if len(text) <= 2*endBytes && strings.Count(text, "\n") <= 2*endLines {
		return "", "", text
	}
	start := afterLine(text[:min(endBytes, len(text))], endLines)
	end := max(start, len(text)-endBytes)
	// The tail starts at a line end. Searching forward for it is much the faster.
	last := text[end:]
	if breaks := strings.Count(last, "\n"); breaks > 0 {
		end += afterLine(last, max(breaks-endLines, 0)+1) - 1
	} else {
		end = len(text)
	}
	return text[:start], text[start:end], text[end:]
}

// afterLine returns the offset after the nth line end of a text, or after the last if it has fewer.
func afterLine(text string, n int) (offset int) {
	if n > 1 && strings.Count(text, "\n") <= n {
		return strings.LastIndexByte(text, '\n') + 1
	}
	for range n {
		offset += strings.IndexByte(text[offset:], '\n') + 1
	}
	return offset
}

// withoutLineNumber drops the number that a viewer puts before a line, which changes for
// every line below an edit.
func withoutLineNumber(line string) string {
	start := 0
	for start < len(line) && line[start] == ' ' {
		start++
	}
	end := start
	for end < len(line) && ascii.IsDigit(line[end]) {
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

// Gist fingerprints the answer of an attempt. A receipt, which is the brief answer of a tool
// that is known neither to look nor to run commands, is taken without its numbers.
func Gist(a *waymark.Attempt) uint64 {
	if a.Call.Action.Kind != waymark.Other || a.Result.Images != nil || len(a.Result.Text) > briefBytes {
		return a.Output
	}
	return wordingOf(a.Result.Text)
}
