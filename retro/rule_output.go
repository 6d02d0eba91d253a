package retro

import (
	"path"
	"slices"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/attempt"
	"github.com/waymark/waymark/internal/i18n"
)

const hugeOutputID = "R3"

// HugeOutput is R3: a result that is strictly over BigOutputTokens, as the model
// saw it. It proposes a rule only where that would help another session, which is
// for a file of the project that the agent read whole and never edited, if it is data or
// generated, or was read that way twice.
func HugeOutput() Rule {
	return Rule{ID: hugeOutputID, Title: "Huge output", Minor: true, New: func(p *Pass) Observer {
		return &hugeOutputs{pass: p, unedited: map[string][]int{}}
	}}
}

type hugeOutputs struct {
	pass     *Pass
	found    []Finding
	unedited map[string][]int // the findings about each file that was only read
}

func (*hugeOutputs) Event(waymark.Event)   {}
func (h *hugeOutputs) Findings() []Finding { return h.found }

func (h *hugeOutputs) Attempt(a *waymark.Attempt) {
	for _, path := range a.Writes {
		for _, i := range h.unedited[path] {
			h.found[i].Proposal = ""
		}
		delete(h.unedited, path)
	}
	// No built-in estimate exceeds the number of bytes, so most results need none.
	cfg := &h.pass.Config
	if a.Result.Tokens == 0 && cfg.Counter == nil && float64(len(a.Result.Seen())) <= cfg.BigOutputTokens {
		return
	}
	size := h.pass.ResultTokens(a)
	if float64(size) <= h.pass.Config.BigOutputTokens {
		return
	}
	l := h.pass.Config.Language
	f := Finding{Confidence: High, Tool: a.Call.Tool, Subject: h.pass.name(a), Tokens: size, Evidence: []waymark.Evidence{a.Evidence()}}
	if h.pass.Live {
		f.Summary = l.Sprintf("%s returned about %s tokens", h.pass.call(&f), i18n.Number(size))
		f.Suggestion = l.Text("Ask for less next time: filter, search or read one range.")
		h.pass.Notify(f)
		return
	}
	f.Summary = l.Sprintf("%s returned %s tokens", f.name(), i18n.Number(size))
	f.Limitations = []string{l.Text("The agent may have needed all of it.")}
	if a.Result.Tokens == 0 {
		f.Confidence = Medium
		f.Limitations = append(f.Limitations, l.Text("The size is an estimate."))
	}
	switch {
	case len(a.Reads) > 0:
		f.Suggestion = l.Text("Search first, then read only the lines that matter.")
		if file := a.Reads[0]; len(a.Reads) == 1 && file.First == 1 && file.Last == 0 && h.isLasting(file.Path) {
			if isData(file.Path) || len(h.unedited[file.Path]) > 0 {
				f.Proposal = l.Sprintf("%s is large: search it, then read only the lines you need.", h.pass.Quote(file.Path))
			}
			h.unedited[file.Path] = append(h.unedited[file.Path], len(h.found))
		}
	case a.Call.Action.Kind == waymark.Shell || a.Call.Action.Kind == waymark.Script:
		f.Suggestion = l.Text("Narrow the command, or send its output to a file and search that.")
	default:
		f.Suggestion = l.Text("Ask the tool for less: a narrower query, fewer fields or one page.")
	}
	h.found = append(h.found, f)
}

// isLasting reports whether another session, in another checkout, would meet the file.
func (h *hugeOutputs) isLasting(file string) bool {
	relative := attempt.Relative(h.pass.Header.Cwd, file)
	outside := path.IsAbs(relative) || strings.Contains(relative, ":") ||
		strings.HasPrefix(relative, "..") || strings.HasPrefix(relative, "~")
	return !outside && !hasLongNumber(relative) && isSearchable(relative)
}

// hasLongNumber reports whether a path holds the date or the id of one run.
func hasLongNumber(file string) bool {
	const longNumber = 8
	numbers := strings.FieldsFunc(file, func(r rune) bool { return r < '0' || r > '9' })
	return slices.ContainsFunc(numbers, func(number string) bool { return len(number) >= longNumber })
}

// isData reports whether a file is data or generated code. Source is often needed whole,
// and a line for each large source file would crowd out the rest.
func isData(file string) bool {
	kinds := []string{"json", "jsonl", "csv", "tsv", "xml", "svg", "lock", "sum", "snap", "min", "gen", "generated", "pb"}
	words := strings.FieldsFunc(strings.ToLower(path.Base(file)), func(r rune) bool { return r == '.' || r == '_' || r == '-' })
	return len(words) > 1 && slices.ContainsFunc(words[1:], func(word string) bool { return slices.Contains(kinds, word) })
}

// isSearchable reports whether a part of a file is of use without the rest. Prose such
// as a plan or instructions is meant to be read whole, and a picture has no lines.
func isSearchable(file string) bool {
	whole := []string{"", ".md", ".mdx", ".txt", ".rst", ".pdf", ".png", ".jpg", ".jpeg", ".gif", ".webp"}
	output := []string{".log", ".out", ".output", ".diff", ".patch"} // of one run, and gone by the next session
	extension := strings.ToLower(path.Ext(file))
	return !slices.Contains(whole, extension) && !slices.Contains(output, extension)
}
