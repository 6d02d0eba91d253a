package retro

import (
	"slices"
	"strings"
	"unicode"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/shell"
	"github.com/waymark/waymark/internal/tries"
)

const (
	minSearches   = 4
	minEmpty      = 3
	minLongSearch = 10
	// maxSearchGap is how many responses may lie between two searches of one hunt.
	maxSearchGap = 5
	minTerm      = 5
	maxTerms     = 8 // of one search
	maxTrails    = 64
)

// Hunt is R11: four or more responses that search for the same word, or three whose looks
// find nothing, close together in one turn and with no edit between; or ten that search
// for anything, with only reads between.
func Hunt() Rule {
	return Rule{ID: "R11", Title: "Hunt", SavedOnly: true, New: func(p *Pass) Observer {
		return &hunts{pass: p}
	}}
}

type hunts struct {
	pass   *Pass
	trails []*trail // oldest first
	turn   int
	found  []Finding
}

// A trail is the searches for one word.
type trail struct {
	term          string
	evidence      []waymark.Evidence
	response      int
	tool, subject string // of the last search
}

func (*hunts) Event(waymark.Event) {}

func (h *hunts) Attempt(a *waymark.Attempt) {
	movedOn := a.Call.Turn != h.turn || tries.Edits(a)
	h.turn = a.Call.Turn
	browses := tries.Browses(a)
	acts := !browses && tries.IsWork(a)
	h.closeIf(func(t *trail) bool {
		return movedOn || a.Response-t.response-1 > maxSearchGap || acts && t.term == anything
	})
	if !browses {
		return
	}
	terms := searchTerms(a)
	if len(a.Reads) == 0 && a.Subject != "" && !loadsTools(a) {
		terms = append(terms, anything)
	}
	if findsNothing(a) {
		terms = append(terms, nothing)
	}
	for _, term := range terms {
		i := slices.IndexFunc(h.trails, func(t *trail) bool { return strings.EqualFold(t.term, term) })
		if i < 0 && len(h.trails) < maxTrails {
			i = len(h.trails)
			h.trails = append(h.trails, &trail{term: term})
		}
		if i >= 0 {
			h.trails[i].add(a)
		}
	}
}

func (t *trail) add(a *waymark.Attempt) {
	if a.Response == t.response {
		return
	}
	t.evidence = append(t.evidence, a.Evidence())
	t.response, t.tool, t.subject = a.Response, a.Call.Tool, a.Subject
}

// The terms of the trails of looks that came back empty, and of all searches, whatever they sought.
const nothing, anything = "", "*"

func (t *trail) isHunt() bool {
	switch t.term {
	case nothing:
		return len(t.evidence) >= minEmpty
	case anything:
		return len(t.evidence) >= minLongSearch
	}
	return len(t.evidence) >= minSearches
}

func findsNothing(a *waymark.Attempt) bool {
	const longestNo = 20 // as in "No matches found"
	isLook := a.Call.Action.Kind != waymark.Shell && a.Subject != "" || slices.Contains([]string{"grep", "rg", "find", "ls"}, a.Goal)
	if !isLook || a.Call.Script != "" || loadsTools(a) {
		return false
	}
	text := strings.TrimSpace(a.Result.Text)
	isEmpty := text == "" && a.Result.Images == nil || len(text) <= longestNo && strings.HasPrefix(text, "No ")
	return a.Outcome == waymark.Failure && (isEmpty || saysMissing(text)) || a.Outcome == waymark.Success && isEmpty
}

// saysMissing tells a look at something absent from one that failed otherwise, as at a file too large.
func saysMissing(text string) bool {
	text = strings.ToLower(text)
	says := func(phrase string) bool { return strings.Contains(text, phrase) }
	return slices.ContainsFunc([]string{"no such", "not exist", "not found", "no match", "cannot find"}, says)
}

// searchTerms returns the words that a call searches for.
func searchTerms(a *waymark.Attempt) (terms []string) {
	if len(a.Reads) > 0 || loadsTools(a) {
		return nil
	}
	pattern := ""
	switch {
	case slices.Contains([]string{"grep", "egrep", "rg", "find", "git grep"}, a.Goal):
		pattern = shell.Sought(a.Subject)
	case a.Call.Action.Kind == waymark.Inspect && !strings.Contains(a.Subject, "://"):
		pattern = a.Subject[strings.LastIndexByte(a.Subject, '/')+1:]
	}
	isBreak := func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	for word := range strings.FieldsFuncSeq(pattern, isBreak) {
		if len(word) >= minTerm && len(terms) < maxTerms && !isKeyword(word) {
			terms = append(terms, word)
		}
	}
	return terms
}

// loadsTools reports whether a call searches the host's own tools, which is how they are loaded.
func loadsTools(a *waymark.Attempt) bool {
	return strings.EqualFold(strings.ReplaceAll(a.Call.Tool, "_", ""), "toolsearch")
}

// isKeyword reports whether a word is how code declares things, which searches for quite
// different names share.
func isKeyword(word string) bool {
	return slices.Contains([]string{
		"async", "class", "const", "export", "function", "import", "interface", "package", "private", "public",
		"return", "static", "string", "struct", "_test",
	}, word)
}

func (h *hunts) Findings() []Finding {
	h.closeIf(func(*trail) bool { return true })
	return h.found
}

// closeIf ends some trails. Of those that share searches, the longest is the finding.
func (h *hunts) closeIf(isOver func(*trail) bool) {
	var longest *trail
	h.trails = slices.DeleteFunc(h.trails, func(t *trail) bool {
		if !isOver(t) {
			return false
		}
		switch {
		case !t.isHunt():
		case t.term == anything:
			h.found = append(h.found, h.finding(t))
		case longest == nil || len(t.evidence) > len(longest.evidence):
			longest = t
		}
		return true
	})
	if longest != nil {
		h.found = append(h.found, h.finding(longest))
	}
}

func (h *hunts) finding(t *trail) Finding {
	l, n := h.pass.Config.Language, len(t.evidence)
	last := h.pass.brief(t.tool, t.subject)
	f := Finding{
		Confidence: Medium,
		Subject:    h.pass.excerpt(t.term),
		Count:      n,
		Evidence:   t.evidence,
		Charge:     chargeAllButFirst(t.evidence),
		Summary: l.Sprintf("The agent searched for %s %d times with no edit between, last with %s.",
			h.pass.Quote(t.term), n, last),
		Suggestion:  l.Text("If other sessions will need it too, say in AGENTS.md where this is. A subagent keeps a long search out of the context."),
		Limitations: []string{l.Text("Each search may have answered another question.")},
	}
	switch t.term {
	case nothing:
		f.Summary = l.Sprintf("%d searches close together found nothing, the last being %s.", n, last)
	case anything:
		f.Subject, f.Weak = "", true
		f.Summary = l.Sprintf("The agent searched %d times and did nothing else but read. The last search was %s.", n, last)
	}
	// An ordinary word is often just the topic of the task.
	isName := len(t.term) > 0 && strings.ContainsFunc(t.term[1:], func(r rune) bool { return r == '_' || unicode.IsUpper(r) })
	if n <= minSearches || !isName {
		f.Confidence = Low
	}
	return f
}
