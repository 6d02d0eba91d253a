package lesson

import (
	"slices"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/ascii"
	"github.com/waymark/waymark/internal/shell"
)

// This file gives an error the signature that it has whenever the same thing goes wrong.

// errorTroubles makes a trouble of each telling line, or else of the other errors if
// those are admitted.
func (c *Collector) errorTroubles(a *waymark.Attempt, d diagnosis, admit bool) (found []*trouble) {
	causes := d.telling
	if causes == nil && admit {
		causes = d.errors
		couldNotStart := d.first != "" && d.lines <= briefLines && d.seen&verdict == 0
		if causes == nil && couldNotStart {
			causes = []cause{{line: d.first, at: -1}}
		}
	}
	for _, cause := range causes {
		t := c.newTrouble(Error, a, cause.line)
		t.class, t.error = cause.class, c.project.Excerpt(cause.core(), maxLine)
		isSame := func(other *trouble) bool { return other.signature == t.signature }
		if t.sign(a, cause, d) && !slices.ContainsFunc(found, isSame) {
			found = append(found, t)
		}
	}
	return found
}

// newTrouble returns a trouble of the call that a line of the output is about.
func (c *Collector) newTrouble(kind Kind, a *waymark.Attempt, line string) *trouble {
	t := &trouble{kind: kind}
	t.blame(c.invocations(a), line, a)
	return t
}

func (t *trouble) blame(calls []invocation, line string, a *waymark.Attempt) {
	t.line, t.failed = calls, culprit(calls, line, a)
	t.command, t.attempt = t.failed.String(), commandKey(a)
}

// sign sets the signature of an error, and reports whether it may be a lesson.
func (t *trouble) sign(a *waymark.Attempt, c cause, d diagnosis) bool {
	if q := quirkOf(c, a.Call.Action.Command); q != nil {
		q.mark(t)
		return true
	}
	t.signature = general(t.error)
	verb, program := t.failed.verb, shell.PlainName(t.failed.name())
	t.rejected = rejectionOf(t.failed, c.line)
	isProbe := a.Inspects && a.Checks == nil || slices.Contains(probes, program)
	switch {
	case c.class&unformatted != 0:
		t.signature = layoutMark
		return !slices.ContainsFunc(t.line, invocation.asksAboutLayout)
	case t.rejected.word != "":
		t.signature = "rejected " + verb + " " + t.rejected.word
	case c.class&wrongFolder != 0:
		t.signature = "wrong folder " + program
	case strings.Contains(t.error, "No module named"):
		t.signature = "missing Python package"
	case strings.HasPrefix(t.error, "no matches found: "):
		return false // a pattern found nothing
	case strings.Contains(t.error, "HTTP 4"):
		t.signature += " " + t.failed.endpoint()
	case c.class&telling != 0: // it is the same whichever program met it
	case c.class&(missing|directory) != 0 && isProbe:
		return false // it found nothing
	case isBanner(strings.ToLower(c.line)), strings.HasSuffix(c.line, "..."):
		return false // it says nothing of the cause
	case (verb == "git commit" || verb == "git push") && d.lines > briefLines:
		t.kind, t.signature, t.details = Hook, verb+" "+t.signature, ruleNames(a.Result.Text)
		return d.seen&verdict == 0 || t.details != nil // or the hook ran the tests, and they failed
	default:
		t.signature = program + " " + t.signature
	}
	return true
}

var isRuleName = oneOf(`[A-Z]{1,3}\d{3,}(/[\w-]{1,40})?`)

// ruleNames returns the first codes of a linter, such as MD040, that follow a place in a file.
func ruleNames(output string) (names []string) {
	const mostNames = 4
	for line := range ends(output, headBytes, tailBytes) {
		if !isPlace(line) {
			continue
		}
		for word := range strings.FieldsSeq(line) {
			if len(names) < mostNames && isRuleName(word) && !slices.Contains(names, word) {
				names = append(names, strings.Clone(word))
			}
		}
	}
	return names
}

// core returns the part of a cause that is the same each time: a telling phrase with
// what it is about, and none of the prefixes of shells, runners and callers.
func (c cause) core() string {
	line := c.line
	if c.at >= 0 {
		// "open X: not permitted" is about what comes before, "not found: X" what follows.
		from := strings.LastIndex(line[:c.at], ": ") + 1
		if to := strings.Index(line[c.at:], ": "); to >= 0 {
			rest, _, _ := strings.Cut(line[c.at+to+2:], ": ")
			line = line[from : c.at+to+2+len(rest)]
		} else if from > 0 && c.at <= from+1 {
			line = line[strings.LastIndex(line[:from-1], ": ")+1:]
		} else {
			line = line[from:]
		}
		line, _, _ = strings.Cut(line, " [")
	}
	for {
		line = strings.TrimLeft(strings.TrimPrefix(line, "E  "), " ×✖✗") // the marks of runners
		speaker, rest, ok := strings.Cut(line, ": ")
		speaker = strings.ToLower(strings.TrimRight(speaker, ":0123456789 "))
		speaker = speaker[strings.LastIndexByte(speaker, '/')+1:]
		isPrefix := isShell(speaker) || slices.Contains([]string{"error", "fatal", "panic", "line", "行", ""}, speaker)
		if !ok || !isPrefix {
			return strings.TrimPrefix(strings.TrimPrefix(strings.TrimSuffix(line, "."), "/usr"), "/bin/")
		}
		line = rest
	}
}

// general returns a line with * for each part that varies from one time to the next:
// a number or a hash.
func general(line string) string {
	words := strings.Fields(line)
	for i, word := range words {
		if i > 0 && strings.HasSuffix(words[i-1], "HTTP") {
			continue
		}
		parts := strings.Split(word, "/")
		for k, part := range parts {
			bare := strings.TrimRight(part, `:,.)'"`)
			startsHash := len(part) == 2 && k+1 < len(parts) && varies(parts[k+1]) // as caches name their folders
			if varies(bare) || startsHash {
				parts[k] = "*" + part[len(bare):]
			}
		}
		words[i] = strings.Join(parts, "/")
	}
	return strings.Join(words, " ")
}

func varies(word string) bool {
	digits := 0
	for i := range len(word) {
		if ascii.IsDigit(word[i]) {
			digits++
		}
	}
	return digits > 3 || digits*2 > len(word)
}
