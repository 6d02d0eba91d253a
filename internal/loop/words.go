package loop

import (
	"cmp"
	_ "embed"
	"iter"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/attempt"
	"github.com/waymark/waymark/internal/wordlist"
)

//go:embed words.txt
var wordsFile string

var wordClasses = wordlist.Lazy(wordsFile)

// words yields the runs of ASCII letters, the runs of digits and the Han
// characters of a text in lower case.
func words(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for text := text; len(text) > 0; {
			r, n := utf8.DecodeRuneInString(text)
			if n == 1 {
				for kind := byteKind(text[0]); kind != 0 && n < len(text) && byteKind(text[n]) == kind; {
					n++
				}
			}
			if (byteKind(text[0]) != 0 || r >= 0x4E00 && unicode.IsLetter(r)) && !yield(strings.ToLower(text[:n])) {
				return
			}
			text = text[n:]
		}
	}
}

func byteKind(c byte) byte {
	switch {
	case c|0x20-'a' < 26:
		return 'a'
	case c-'0' < 10:
		return '0'
	}
	return 0
}

const (
	unstatedRuns = 10
	maxRuns      = 50
	// In a longer message, "three times" is likelier to be pasted than asked for.
	longestRequest = 1000
	// A longer answer is content, whatever words it has.
	longestStatus = 1000
)

// A Request is what a human message says about repeating a call.
type Request struct {
	// Runs is how many runs of one thing it asks for, as in "run it ten times" or "跑 5 遍".
	Runs int
	// flaky says that it speaks of a fault that comes and goes. That asks for nothing, but
	// it is a reason to run a command again while it passes.
	flaky bool
}

// RequestIn returns the request in an event, which is zero unless that is a short message.
func RequestIn(event waymark.Event) (r Request) {
	message, _ := event.(waymark.UserMessage)
	if len(message.Text) > longestRequest {
		return r
	}
	number, past := 0, false
	for word := range words(message.Text) {
		class := wordClasses()[word]
		switch {
		case class == "filler":
			continue
		case strings.Contains(class, "past"):
			past = true // "it failed three times" asks for nothing
		case class == "times" && !past:
			r.Runs = max(r.Runs, min(number, maxRuns))
		case class == "repeat":
			r.Runs = cmp.Or(r.Runs, unstatedRuns)
		case class == "flaky":
			r.flaky = true
		}
		number = 0
		if digits := cmp.Or(class, word); isDigit(digits[0]) {
			number, _ = strconv.Atoi(digits)
		}
	}
	return r
}

// allows reports whether the request covers a step that is the given run of its call.
func (r Request) allows(s *step, run int) bool {
	isTrial := r.flaky && !s.failed && s.Call.Action.Kind == waymark.Shell && (!s.Inspects || s.Checks != nil)
	return run <= r.Runs || isTrial && run <= unstatedRuns
}

// startsJob reports whether an attempt is a command that goes on after it has returned.
func startsJob(a *waymark.Attempt) bool {
	return a.Running && a.Call.Action.Kind == waymark.Shell && a.Call.Continues == "" && !a.Idle && !a.Inspects
}

// leavesJob reports whether something goes on after an attempt.
func leavesJob(a *waymark.Attempt) bool {
	detaches := strings.HasSuffix(a.Subject, " &") || strings.Contains(a.Subject, " & ") || strings.Contains(a.Subject, " &\n")
	return a.Running || a.Call.Continues != "" || detaches
}

// isPending reports whether an attempt says that a job goes on, even by failing.
func isPending(a *waymark.Attempt) bool {
	return isPoll(a) || len(a.Result.Text) <= longestStatus && hasClass(a.Result.Text, "pending")
}

// asksUser reports whether a wait is for a person, who may well give one answer many times.
func asksUser(a *waymark.Attempt) bool { return hasClass(a.Call.Tool, "ask") }

// isPoll reports whether an attempt asks after a job that has not finished.
func isPoll(a *waymark.Attempt) bool {
	text := a.Result.Text
	switch {
	case a.Running:
		return !startsJob(a)
	case !attempt.Finished(a), a.Changes, a.Reads != nil && len(text) > briefBytes, len(text) > longestStatus:
		return false
	case strings.HasPrefix(a.Goal, "git "): // its status is the work tree's, and no job's
		return false
	}
	asks := a.Call.Continues != "" || hasClass(a.Call.Tool, "poll") || hasClass(a.Subject, "poll")
	switch {
	case !asks && !a.Inspects:
		return false
	case len(text) > briefBytes:
		return asks && hasClass(text, "pending")
	case hasClass(text, "pending"):
		return true
	}
	for word := range words(text) {
		if asks && strings.HasSuffix(word, "ing") && wordClasses()[word] == "" {
			return true
		}
	}
	for _, phrase := range [...]string{"%", "not ready", "no new", "No new", "行中", "理中", "建中", "等待", "排队", "正在"} {
		if strings.Contains(text, phrase) {
			return true
		}
	}
	return a.Call.Continues != "" && strings.TrimSpace(text) == ""
}

// countsTries reports whether a line is the harness's count of the agent's steps or tries.
func countsTries(line string) bool { return len(line) <= briefBytes && hasClass(line, "allowance") }

// measuresProgress reports whether a line says how much of a job is done or left, as
// "40%", "3/10", "3 of 10" and "500 remaining" do.
func measuresProgress(line string) bool {
	if len(line) > briefBytes {
		return false
	}
	previous := ""
	for field := range strings.FieldsSeq(line) {
		field = strings.Trim(field, `[](),.:"`)
		part, whole, isFraction := strings.Cut(field, "/")
		percent, _, isPercent := strings.Cut(field, "%")
		switch {
		case isFraction && isNumber(part) && isNumber(whole) && part != whole,
			isPercent && percent != "100" && hasDigit(percent),
			field == "of" && isNumber(previous):
			return true
		}
		previous = field
	}
	return hasMeasure(line)
}

// hasMeasure reports whether a word that measures has at most one other between it and a number.
func hasMeasure(line string) bool {
	const reach = 2
	i, number, measure := reach, 0, 0
	for word := range words(line) {
		i++
		switch {
		case isDigit(word[0]):
			number = i
		case strings.Contains(wordClasses()[word], "measure"):
			measure = i
		}
		if i-min(number, measure) <= reach {
			return true
		}
	}
	return false
}

// denies reports whether a text is a negation, an empty list, or a zero or brackets alone. A figure
// that is not the question's makes it an answer, unless a zero shows that to be a limit or a time.
func denies(text string, asked *termSet) bool {
	hasZero, hasFigure, hasMore := false, false, false
	for t, i := nextTerm(text, 0); i >= 0; t, i = nextTerm(text, i) {
		if t == zeroTerm {
			hasZero = true
			continue
		}
		hasMore = true
		hasFigure = hasFigure || t.numbered && !asked.has(t)
	}
	return !hasMore || (hasZero || !hasFigure) && (hasEmptyList(text) || hasClass(text, "negation"))
}

// hasEmptyList reports whether a text has an empty list of anything but complaints.
func hasEmptyList(text string) bool {
	before, after, found := strings.Cut(text, "[]")
	key := before[strings.LastIndexAny(before, ",{")+1:]
	return found && (!hasClass(key, "complaints") || hasEmptyList(after))
}

var zeroTerm, _ = nextTerm("0", 0)

func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

func hasClass(text, class string) bool {
	classes := wordClasses()
	for word := range words(text) {
		if strings.Contains(classes[word], class) {
			return true
		}
	}
	return false
}
