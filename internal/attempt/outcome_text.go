package attempt

import (
	_ "embed"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/shell"
	"github.com/waymark/waymark/internal/wordlist"
)

//go:embed outcome.txt
var outcomeFile string

var outcomePhrases = wordlist.Lazy(outcomeFile)

// maxStatusLine is the longest text in which a tool is taken to speak of the call itself.
const maxStatusLine = 200

// maxErrorText is the longest output that is taken for a tool's own error message. In a
// longer one, an opening "Error" is likelier to be the content that was asked for.
const maxErrorText = 2048

// outcomeInText returns what the output of a call says of how it ended. In order:
//
//  1. An exit code that a command's output states decides: see [statedExitCode].
//  2. An output that [ReportsError] is a failure.
//  3. So is that of a command which says so in a runner's, the shell's or a language's words.
//  4. Anything else is a success.
func (o *open) outcomeInText() waymark.Outcome {
	text := strings.TrimSpace(o.Result.Text)
	isShell := o.Call.Action.Kind == waymark.Shell
	onlyShows := o.Inspects && o.Checks == nil // what a file or a log says
	if isShell {
		switch code, isStated := statedExitCode(text, onlyShows); {
		case isStated && code < 0: // a signal, as Python and Go report one
			return waymark.Interrupted
		case isStated:
			o.Result.ExitCode = &code
			return outcomeOfExit(code)
		}
	}
	last := text[strings.LastIndexByte(text, '\n')+1:]
	switch {
	case ReportsError(&o.Attempt):
		return waymark.Failure
	case !isShell:
		return waymark.Success
	case isComplaint(last) && (last == text || !o.Inspects):
		return waymark.Failure
	case onlyShows:
		return waymark.Success
	case shell.ReportsFailure(text), diesWith(text, last):
		return waymark.Failure
	}
	return waymark.Success
}

// diesWith reports whether an output, whose last line is given, is that of a program that
// gave up: it has an uncaught exception, or ends in an error as Unix tools word one.
func diesWith(text, last string) bool {
	label, _, _ := strings.Cut(last, ": ")
	endsInError := label != last && (strings.EqualFold(label, "error") || strings.EqualFold(label, "fatal"))
	endsInNodeFooter := last != text && strings.HasPrefix(last, "Node.js v")
	return endsInError || endsInNodeFooter || strings.Contains(text, "Traceback (most recent call last):")
}

// ReportsError reports whether the output of a call is the tool's own word that it failed,
// whatever the host says: a short one that opens with an error, or an editor's refusal.
func ReportsError(a *waymark.Attempt) bool {
	text := strings.TrimSpace(a.Result.Text)
	first, _, _ := strings.Cut(text, "\n")
	if len(text) <= maxErrorText && opensWithError(first) {
		return true
	}
	first = first[:min(len(first), maxStatusLine)]
	isData := strings.Contains(first, `":`) // where "error" is the name of a field
	return !isData && a.Call.Action.Kind != waymark.Shell && Acts(a) && hasPhrase(first, "refusal")
}

// NamesError reports whether a line of an output opens with an error, or is the system's complaint.
func NamesError(line string) bool { return opensWithError(line) || isComplaint(line) }

// Acts reports whether a call is made for its effect, so that its output is only a receipt.
func Acts(a *waymark.Attempt) bool {
	return a.Changes || a.Call.Action.Kind == waymark.Other && kindByName(a.Call.Tool) == waymark.Write
}

// FoundNothing reports whether the output of a call says that there is nothing to show.
func FoundNothing(a *waymark.Attempt) bool {
	text := strings.TrimSpace(a.Result.Text)
	switch {
	case len(text) > maxStatusLine || a.Result.Images != nil || a.Checks != nil:
		return false
	case strings.HasSuffix(strings.TrimRight(text, "} \n"), "[]"): // an empty list, alone or in an object
		return !Acts(a)
	case !SaysWhy(text):
		return a.Inspects
	}
	return hasPhrase(text, "nothing")
}

// saysRunning reports whether the start or the end of an output says that the job goes on.
func saysRunning(text string) bool {
	const statusBytes = 2 * maxStatusLine // a header or a footer of a few lines
	if len(text) <= statusBytes {
		return hasPhrase(text, "running") || strings.EqualFold(strings.TrimSpace(text), "running")
	}
	return hasPhrase(text[:statusBytes], "running") || hasPhrase(text[len(text)-statusBytes:], "running")
}

// hasPhrase reports whether text has a word, or two in a row, of a class of outcome.txt.
// A part of a path or of a name is no word.
func hasPhrase(text, class string) bool {
	phrases, previous := outcomePhrases(), ""
	pair := make([]byte, 0, 64)
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), endsWord) {
		bare := strings.TrimRight(word, ".")
		pair = append(append(append(pair[:0], previous...), '+'), bare...)
		if phrases[bare] == class || phrases[string(pair)] == class {
			return true
		}
		previous = word // with its full stop, so that no phrase spans two sentences
	}
	// Chinese has no spaces, so each run of two or three characters is tried.
	for i, r := range text {
		for n := 2 * hanBytes; r >= '一' && n <= 3*hanBytes && i+n <= len(text); n += hanBytes {
			if phrases[text[i:i+n]] == class {
				return true
			}
		}
	}
	return false
}

func endsWord(r rune) bool {
	switch r {
	case ',', ':', ';', '!', '(', ')', '[', ']', '{', '}', '<', '>', '"', '=':
		return true
	}
	return r <= ' '
}

func outcomeOfExit(code int) waymark.Outcome {
	if code == 0 {
		return waymark.Success
	}
	return waymark.Failure
}

// opensWithError reports whether a line starts like "Error: ...", "ValueError: ..." or {"error": "..."}.
func opensWithError(line string) bool {
	line = strings.TrimLeft(line, `{[<" `)
	end := strings.IndexAny(line, ` :">]`)
	if end < 0 {
		return strings.HasPrefix(line, "错误")
	}
	word, rest := strings.ToLower(line[:end]), strings.TrimLeft(line[end:], `": `)
	if strings.HasPrefix(rest, "null") || strings.HasPrefix(rest, "false") || strings.HasPrefix(line[end:], `": ""`) {
		return false
	}
	namesError := strings.HasSuffix(word, "error") || strings.HasSuffix(word, "exception") || word == "fatal"
	isLabel := namesError && line[end] != ' '
	return isLabel || word == "error" || word == "failed" || strings.HasPrefix(word, "错误")
}

// isComplaint reports whether a line is the shell's or the system's own word for a failure.
func isComplaint(line string) bool {
	endings := [...]string{"command not found", ": not found", "No such file or directory", "Permission denied"}
	for _, ending := range endings {
		if strings.HasSuffix(line, ending) {
			return true
		}
	}
	return false
}
