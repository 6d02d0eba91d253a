package retro

import (
	"slices"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/lang/correction"
	"github.com/waymark/waymark/internal/redact"
)

// This file holds what the rules for episodes share.

// How many characters of a call, an error and a message fit a sentence.
const (
	briefCall    = 70
	briefError   = 90
	briefMessage = 80
	briefFiles   = 2
)

// brief names a call in a sentence.
func (p *Pass) brief(tool, subject string) string {
	if strings.TrimSpace(subject) == "" {
		return p.Quote(tool)
	}
	subject = p.mainPart(subject, "")
	isLongPath := len(subject) > briefCall && !strings.Contains(subject, " ") && !strings.Contains(subject, "://")
	if isLongPath {
		subject = withoutFolders(subject)
	}
	return callName(p.excerpt(tool), redact.Clip(subject, briefCall))
}

// mainPart masks a command, and leaves out the change of folder or the comment that it
// starts with. It also leaves out a long run-up to the goal, if that is known.
func (p *Pass) mainPart(command, goal string) string {
	const longRunUp = briefCall / 2
	if end := strings.IndexAny(command, "&;\n"); end > 0 && strings.HasPrefix(command, "cd ") {
		command = strings.TrimLeft(command[end:], "&;\n ")
	}
	if _, rest, ok := strings.Cut(command, "\n"); ok && strings.HasPrefix(command, "#") {
		command = rest
	}
	command = p.project.Excerpt(command, maxHeaderField)
	if start := strings.Index(command, " "+goal); goal != "" && start > longRunUp && !strings.HasPrefix(command, goal) {
		return "…" + command[start:]
	}
	return command
}

// files names the first few distinct files, and counts the rest.
func (p *Pass) files(paths []string) string {
	var names []string
	seen := map[string]bool{}
	for _, path := range paths {
		if !seen[path] && len(names) < briefFiles {
			names = append(names, p.Quote(path))
		}
		seen[path] = true
	}
	l := p.Config.Language
	if more := len(seen) - len(names); more > 0 {
		return l.Sprintf("%s and %s", nameList(l, names, briefFiles), l.Count(more, "more file"))
	}
	return nameList(l, names, briefFiles)
}

func spanOf(call waymark.Evidence) Span { return Span{call.CallSeq, call.CallSeq} }

// chargeAllButFirst charges the requests of some calls, of which one was needed.
func chargeAllButFirst(calls []waymark.Evidence) (charge Charge) {
	for _, call := range calls[1:] {
		charge.Spans = append(charge.Spans, spanOf(call))
	}
	return charge
}

// inOrder sorts evidence, and keeps each place once.
func inOrder(evidence []waymark.Evidence) []waymark.Evidence {
	slices.SortFunc(evidence, func(a, b waymark.Evidence) int { return a.Seq - b.Seq })
	return slices.Compact(evidence)
}

// corrects returns the detector of corrections that the settings ask for.
func (c *Config) corrects() func(message string) bool {
	if c.CorrectionKeywords != nil {
		return correction.Keywords(c.CorrectionKeywords)
	}
	return correction.Detect
}

// withoutFolders shortens a long path at the start of an error, which would crowd out its point.
func withoutFolders(line string) string {
	first, _, _ := strings.Cut(line, " ")
	if folders := strings.LastIndexByte(first, '/'); folders > briefError/4 {
		return "…" + line[folders:]
	}
	return line
}

// quoteError gives a masked line of output in the form for a sentence.
func quoteError(line string) string {
	return redact.Code(redact.Clip(withoutFolders(line), briefError))
}
