package retro

import (
	"slices"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/i18n"
	"github.com/waymark/waymark/internal/latest"
)

const (
	minKnownReads  = 3
	minKnownTokens = 3000
	// maxKnownGap is how many responses may lie between two reads of one episode.
	maxKnownGap = 7
	// A shorter read is a glance.
	minReadBytes = 400
	// minKnownPart is the part of a read's lines that an earlier read must have had.
	minKnownPart  = 0.7
	maxShownReads = 128
)

// KnownTextRead is R17: three or more reads, close together and of 3,000 tokens in all,
// of lines that the context already had, as they were read or as the agent then edited them.
func KnownTextRead() Rule {
	return Rule{ID: "R17", Title: "Known text read again", SavedOnly: true, New: func(p *Pass) Observer {
		return &knownText{pass: p}
	}}
}

type knownText struct {
	pass  *Pass
	shown []waymark.Excerpt // the latest reads that still hold
	found []Finding

	evidence []waymark.Evidence // of the open episode
	parts    []Part
	files    []string
	response int
}

func (k *knownText) Event(event waymark.Event) {
	if _, ok := event.(waymark.Compaction); ok {
		k.shown = nil
	}
}

func (k *knownText) Attempt(a *waymark.Attempt) {
	if a.Changes && a.Call.Action.Kind == waymark.Shell {
		k.forgetChanged(a)
	}
	isCut := len(a.Result.Seen()) < len(a.Result.Text)
	isRead := a.Outcome == waymark.Success && len(a.Reads) == 1 && a.Reads[0].First >= 0
	if !isRead || isCut || len(a.Result.Text) < minReadBytes {
		return
	}
	read := a.Reads[0]
	read.First = max(read.First, 1)
	read.Last = read.First + strings.Count(a.Result.Text, "\n")
	if slices.ContainsFunc(k.shown, func(earlier waymark.Excerpt) bool { return hasMostOf(earlier, read) }) {
		k.add(a)
	}
	k.shown = latest.Append(k.shown, read, maxShownReads)
}

// forgetChanged forgets the files that a command may have changed in ways that the agent has not seen.
func (k *knownText) forgetChanged(a *waymark.Attempt) {
	if slices.Contains([]string{"git add", "git commit", "git push"}, a.Goal) {
		return
	}
	k.shown = slices.DeleteFunc(k.shown, func(read waymark.Excerpt) bool {
		return len(a.Writes) == 0 || slices.Contains(a.Writes, read.Path)
	})
}

func hasMostOf(earlier, later waymark.Excerpt) bool {
	shared := min(earlier.Last, later.Last) - max(earlier.First, later.First) + 1
	return earlier.Path == later.Path && float64(shared) >= minKnownPart*float64(later.Last-later.First+1)
}

func (k *knownText) add(a *waymark.Attempt) {
	if !k.pass.isProjectWork(a.Reads[0].Path) {
		return // such as a log that grows
	}
	if a.Response-k.response-1 > maxKnownGap {
		k.close()
	}
	k.evidence = append(k.evidence, a.Evidence())
	k.parts = append(k.parts, Part{a.Call.Seq, k.pass.ResultTokens(a)})
	k.files = append(k.files, a.Reads[0].Path)
	k.response = a.Response
}

func (k *knownText) Findings() []Finding {
	k.close()
	return k.found
}

func (k *knownText) close() {
	f := Finding{Confidence: Low, Count: len(k.evidence), Evidence: k.evidence, Charge: Charge{Carried: k.parts}}
	files := k.files
	k.evidence, k.parts, k.files = nil, nil, nil
	tokens := 0
	for _, part := range f.Charge.Carried {
		tokens += part.Tokens
		f.Charge.Spans = append(f.Charge.Spans, Span{part.Seq, part.Seq})
	}
	if f.Count < minKnownReads || tokens < minKnownTokens {
		return
	}
	l := k.pass.Config.Language
	f.Subject = k.pass.excerpt(files[0])
	f.Summary = l.Sprintf("%d reads of %s returned %s tokens, mostly of lines that had been read before.",
		f.Count, k.pass.files(files), i18n.Number(tokens))
	f.Suggestion = l.Text("Use what the context already has, and after an edit read only the lines around it.")
	f.Limitations = []string{l.Text("Edits may have changed or moved the lines since.")}
	k.found = append(k.found, f)
}
