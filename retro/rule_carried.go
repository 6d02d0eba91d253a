package retro

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/i18n"
	"github.com/waymark/waymark/internal/redact"
	"github.com/waymark/waymark/internal/tries"
)

const (
	// Results of hugeTokens each, close together, are carried output from minCarried on.
	// Smaller ones are the ordinary reading that a task begins with.
	hugeTokens    = 4000
	minCarried    = 7000
	maxBulkyGap   = 3 // responses
	minCarriedFor = 10
	// A command that prints bulkyTokens this often, however far apart, is noisy by nature.
	minNoisyRuns = 4
	bulkyTokens  = 2500
)

// CarriedOutput is R13: bulky results, of 7,000 tokens together, that ten or more later
// requests had to send again. A subagent's report does not count, nor a Markdown document,
// nor a file that the agent went on to edit. Other files and web pages have low confidence,
// since they are often needed whole. All the episodes of one command are one finding.
func CarriedOutput() Rule {
	return Rule{ID: "R13", Title: "Carried output", SavedOnly: true, New: func(p *Pass) Observer {
		return &carriedOutput{pass: p, lastEdit: map[string]int{}}
	}}
}

type carriedOutput struct {
	pass     *Pass
	results  []bulkyResult  // since the latest compaction
	lastEdit map[string]int // for each file among them, the seq of its latest edit
	response int
	episodes []carriedEpisode
}

type bulkyResult struct {
	evidence         waymark.Evidence
	tokens, response int
	tool, subject    string
	file             string // if it is a file that was read
	goal             string // if it is a command that does more than look
	isPage           bool   // of the web
	isCommand        bool
	isCode           bool // the subject is the code of a script
}

// A carriedEpisode is results that cost enough together.
type carriedEpisode struct {
	results []bulkyResult
	largest bulkyResult
	tokens  int
	later   int // the fewest requests that carried any of them
}

func (c *carriedOutput) Event(event waymark.Event) {
	if _, ok := event.(waymark.Compaction); ok {
		c.close()
	}
}

func (c *carriedOutput) Attempt(a *waymark.Attempt) {
	c.response = max(c.response, a.Response)
	for _, file := range a.Writes {
		if _, ok := c.lastEdit[file]; ok && tries.Edits(a) {
			c.lastEdit[file] = a.Call.Seq
		}
	}
	// The agent cannot ask for less of a subagent's report, or of the echo of an edit.
	isReport := a.Call.Action.Kind == waymark.Wait && a.Call.Continues == ""
	if isReport || a.Call.Action.Kind == waymark.Write {
		return
	}
	tokens := c.pass.ResultTokens(a)
	if tokens < bulkyTokens {
		return
	}
	result := bulkyResult{evidence: a.Evidence(), tokens: tokens, response: a.Response, tool: a.Call.Tool, subject: a.Subject}
	result.isPage = a.Call.Action.Kind != waymark.Shell && strings.HasPrefix(a.Subject, "http")
	result.isCommand = a.Goal != "" || a.Call.Action.Kind == waymark.Script
	if isFreeForm := !strings.HasPrefix(a.Call.Args, "{"); a.Subject == "" && isFreeForm {
		// A script has only its code to be known by.
		result.subject = redact.HeadWords(a.Call.Args, maxHeaderField)
		result.isCode = true
	}
	if !tries.Browses(a) {
		result.goal = a.Goal
	}
	if len(a.Reads) > 0 {
		if tokens < minCarried || path.Ext(a.Reads[0].Path) == ".md" {
			return
		}
		result.file = a.Reads[0].Path
		c.lastEdit[result.file] = 0
	}
	c.results = append(c.results, result)
}

func (c *carriedOutput) Findings() (found []Finding) {
	c.close()
	byGoal := map[string]*carriedEpisode{}
	var joined []*carriedEpisode
	for _, e := range c.episodes {
		if earlier := byGoal[e.largest.goal]; earlier != nil && e.largest.goal != "" {
			earlier.join(e)
			continue
		}
		byGoal[e.largest.goal] = &e
		joined = append(joined, &e)
	}
	for _, e := range joined {
		found = append(found, c.finding(e))
	}
	return found
}

func (e *carriedEpisode) join(other carriedEpisode) {
	e.results = append(e.results, other.results...)
	e.tokens += other.tokens
	e.later = min(e.later, other.later)
	if other.largest.tokens > e.largest.tokens {
		e.largest = other.largest
	}
}

func (c *carriedOutput) close() {
	results := slices.DeleteFunc(c.results, func(r bulkyResult) bool { return c.lastEdit[r.file] > r.evidence.Seq })
	isHuge := func(r bulkyResult) bool { return r.tokens >= hugeTokens }
	scattered := slices.DeleteFunc(slices.Clone(results), isHuge)
	results = slices.DeleteFunc(results, func(r bulkyResult) bool { return !isHuge(r) })
	for len(results) > 0 {
		n := 1
		for n < len(results) && results[n].response-results[n-1].response <= maxBulkyGap {
			n++
		}
		if !c.add(results[:n]) {
			scattered = append(scattered, results[:n]...)
		}
		results = results[n:]
	}
	c.addNoisy(scattered)
	c.results = nil
	clear(c.lastEdit)
}

// addNoisy makes one finding of each command that is bulky time after time.
func (c *carriedOutput) addNoisy(results []bulkyResult) {
	runs := map[string][]bulkyResult{}
	for _, r := range results {
		if r.goal != "" && c.response-r.response >= minCarriedFor {
			runs[r.goal] = append(runs[r.goal], r)
		}
	}
	for _, goal := range slices.Sorted(maps.Keys(runs)) {
		if len(runs[goal]) >= minNoisyRuns {
			c.add(runs[goal])
		}
	}
}

// add keeps some results as an episode if they cost enough, and reports whether it did.
func (c *carriedOutput) add(results []bulkyResult) bool {
	e := carriedEpisode{later: c.response}
	for i, r := range results {
		e.join(carriedEpisode{results: results[i : i+1], largest: r, tokens: r.tokens, later: c.response - r.response})
	}
	if e.tokens < minCarried || e.later < minCarriedFor {
		return false
	}
	c.episodes = append(c.episodes, e)
	return true
}

func (c *carriedOutput) finding(e *carriedEpisode) Finding {
	l, largest := c.pass.Config.Language, e.largest
	f := Finding{Confidence: Medium, Count: len(e.results), Tool: largest.tool, Subject: c.pass.excerpt(largest.subject)}
	for _, r := range e.results {
		f.Evidence = append(f.Evidence, r.evidence)
		f.Charge.Carried = append(f.Charge.Carried, Part{r.evidence.CallSeq, r.tokens})
	}
	f.Evidence = inOrder(f.Evidence)
	call, tokens := c.pass.brief(largest.tool, c.pass.mainPart(largest.subject, largest.goal)), i18n.Number(e.tokens)
	if largest.isCode {
		call = l.Sprintf("Script %s", call)
	}
	f.Summary = l.Sprintf("%s returned %s tokens, which at least %d later requests sent again.", call, tokens, e.later)
	if f.Count > 1 {
		f.Summary = l.Sprintf("%d calls returned %s tokens, which at least %d later requests sent again. The largest was %s.",
			f.Count, tokens, e.later, call)
	}
	f.Limitations = []string{l.Text("The agent may have needed all of it.")}
	switch {
	case largest.file != "":
		f.Confidence = Low
		f.Suggestion = l.Text("Search first, then read only the lines that matter.")
	case largest.isPage:
		f.Confidence = Low
		f.Suggestion = l.Text("Ask for less of it, or have a subagent fetch it and report what matters.")
	case largest.isCommand:
		f.Suggestion = l.Text("Narrow the command, or send its output to a file and search that.")
	default:
		f.Suggestion = l.Text("Ask the tool for less: a narrower query, fewer fields or one page.")
	}
	return f
}
