package retro

import (
	"slices"
	"strings"
	"unicode"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/latest"
	"github.com/waymark/waymark/internal/lesson"
	"github.com/waymark/waymark/internal/tries"
)

const (
	minMeetings = 3
	// A longer output is that of a program that got to do its work.
	maxRefusalBytes = 2000
	// maxComplaintBytes is how much a program says before it prints its help.
	maxComplaintBytes = 400
	// An error is known by its first few plain words. Fewer could be any error.
	minErrorWords, maxErrorWords = 3, 4
	maxObstacles                 = 64
)

// SameObstacle is R16: three or more calls, not all the same, that one brief error stopped,
// whether they were issued together or spread over the session. Failing checks do not count.
func SameObstacle() Rule {
	return Rule{ID: "R16", Title: "Same obstacle", SavedOnly: true, New: func(p *Pass) Observer {
		return &obstacles{pass: p}
	}}
}

type obstacles struct {
	pass  *Pass
	known []*obstacle // the one that was met last comes last
}

type obstacle struct {
	words, cause  string
	tool, subject string // of the first call
	intent        uint64
	isStaleEdit   bool // the first call was an edit of text that the agent had not seen as it is
	varies        bool // not all its calls were the same
	evidence      []waymark.Evidence

	first, last, responses int
}

func (*obstacles) Event(waymark.Event) {}

func (o *obstacles) Attempt(a *waymark.Attempt) {
	if len(a.Result.Text) > maxRefusalBytes || !tries.Failed(a) || !tries.IsWork(a) {
		return
	}
	if len(a.Checks) > 0 && !tries.ShellRefused(a) {
		return
	}
	cause := causeOfFailure(a.Call.Action.Kind, a.Result.Text)
	words := plainWords(cause)
	if words == "" {
		return
	}
	met := &obstacle{
		words: words, cause: cause, tool: a.Call.Tool, subject: a.Subject, intent: a.Intent, first: a.Response,
	}
	met.isStaleEdit = a.Call.Action.Kind == waymark.Write && blamesOldText(cause)
	if a.Call.Continues != "" {
		met.subject = "" // the poll failed, not the command
	}
	if i := slices.IndexFunc(o.known, func(known *obstacle) bool { return known.words == words }); i >= 0 {
		met = o.known[i]
		o.known = slices.Delete(o.known, i, i+1)
	}
	met.add(a)
	o.known = latest.Append(o.known, met, maxObstacles)
}

func (o *obstacle) add(a *waymark.Attempt) {
	o.evidence = append(o.evidence, a.Evidence())
	o.varies = o.varies || a.Intent != o.intent
	if a.Response != o.last {
		o.responses++
	}
	o.last = a.Response
}

// causeOfFailure returns the line that says why a call failed. A host's own tool says
// so at once, and may go on to quote the call.
func causeOfFailure(kind waymark.ActionKind, output string) string {
	if kind == waymark.Write || kind == waymark.Read {
		first, _, _ := strings.Cut(strings.TrimSpace(output), "\n")
		return first
	}
	// The help that follows a complaint may speak of failures too.
	if complaint, _, hasHelp := strings.Cut(output, "\nUsage:"); hasHelp && len(complaint) <= maxComplaintBytes {
		if cause := lesson.Cause(complaint); plainWords(cause) != "" {
			return cause
		}
	}
	return lesson.Cause(output)
}

// plainWords returns the first words of an error that are not paths, numbers or names.
func plainWords(cause string) string {
	var words []string
	for word := range strings.FieldsSeq(cause) {
		word = strings.TrimRight(word, ":.,")
		isPlain := word != "" && !strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) })
		if isPlain && len(words) < maxErrorWords {
			words = append(words, word)
		}
	}
	if len(words) < minErrorWords {
		return ""
	}
	return strings.Join(words, " ")
}

func (o *obstacles) Findings() (found []Finding) {
	for _, met := range o.known {
		if len(met.evidence) >= minMeetings && met.varies && !met.isOneStretch() {
			found = append(found, o.finding(met))
		}
	}
	return found
}

// isOneStretch reports whether response after response failed. That is a loop, or several tries.
func (o *obstacle) isOneStretch() bool {
	return o.responses >= minMeetings && 2*o.responses > o.last-o.first+1
}

func (o *obstacles) finding(met *obstacle) Finding {
	l, n := o.pass.Config.Language, len(met.evidence)
	f := Finding{
		Confidence:  Medium,
		Tool:        met.tool,
		Subject:     o.pass.excerpt(met.subject),
		Excerpt:     o.pass.excerpt(met.cause),
		Count:       n,
		Evidence:    met.evidence,
		Suggestion:  l.Text("Remove the cause, or say in AGENTS.md how to avoid it."),
		Limitations: []string{l.Text("Errors that begin alike may have had different causes.")},
	}
	if met.isStaleEdit {
		f.Suggestion = l.Text("Read a file with the host's own tool just before editing it.")
	}
	f.Summary = l.Sprintf("%d calls met the same error. The first, %s, failed with %s.",
		n, o.pass.brief(met.tool, met.subject), quoteError(f.Excerpt))
	for _, call := range met.evidence {
		f.Charge.Spans = append(f.Charge.Spans, spanOf(call))
	}
	return f
}
