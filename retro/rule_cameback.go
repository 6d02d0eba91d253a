package retro

import (
	"slices"
	"strings"
	"unicode"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/attempt"
	"github.com/waymark/waymark/internal/edit"
	"github.com/waymark/waymark/internal/lang/correction"
	"github.com/waymark/waymark/internal/latest"
	"github.com/waymark/waymark/internal/redact"
	"github.com/waymark/waymark/internal/shell"
	"github.com/waymark/waymark/internal/tries"
)

const (
	// A message says what it is about in its opening. Pasted output may say so much later.
	openingBytes = 300
	messageBytes = 4 << 10
	// maxTurnsApart is how close two reports are that make one finding.
	maxTurnsApart = 2
	// A repair is over after this many responses without an edit that belongs to it.
	maxRepairGap    = 20
	rememberedFiles = 64
	// unseenFile stands for whatever a subagent edited, which its parent's log does not show.
	unseenFile = ""
)

// CameBack is R9: work that was handed over and then had to be repaired. After an edit,
// the user reports a failing check, or the agent sees that a CI run failed, and more
// edits follow, or a command and a commit; or the user objects, and a file that was just
// edited, by the agent or perhaps by a subagent, is edited again.
func CameBack() Rule {
	return Rule{ID: "R9", Title: "Work came back", SavedOnly: true, New: func(p *Pass) Observer {
		return &returnedWork{pass: p, corrects: p.Config.corrects()}
	}}
}

type returnedWork struct {
	pass     *Pass
	corrects func(message string) bool
	reader   edit.Reader
	edited   []editedFile // the latest, oldest first
	refused  bool         // the user refused the latest call, which was an edit
	stopped  bool         // the user stopped the latest call, so nothing was handed over
	current  *comeback    // what the agent is now answering
	episode  []*comeback  // those close together that led to a repair
	quoted   *comeback    // the first of them that is surely a complaint, or else the first
	reported int          // the turn of the latest complaint in that episode
	found    []Finding
}

type editedFile struct {
	path string
	turn int
}

// A comeback is a message or a CI log, with the edits that answered it.
type comeback struct {
	evidence waymark.Evidence
	text     string // of the message, or the command that fetched the log
	cause    cause
	before   []editedFile

	followsRefusal bool // of an edit
	isMidway       bool // it stopped the agent at work
	isSure         bool // it does more than mention a failure, as a wish about errors does too
	ranErrand      bool // before any repair, the agent did something else for it
	hadReview      bool // that was to get a review

	firstCall, response int // the seq of the first call after it; the response of the latest edit
	first, last         waymark.Evidence
	files               []string
	command             string // the latest that may have changed files without naming them
}

type cause int

const (
	unread cause = iota // most messages lead to no edit, and are never read
	newWork
	objection
	failedCheck
	failedRun
)

func (w *returnedWork) Event(event waymark.Event) {
	m, ok := event.(waymark.UserMessage)
	if !ok || m.Injected {
		return
	}
	// The agent may answer a complaint with a proposal, and repair only once that is accepted.
	if w.current != nil && w.current.firstCall == 0 && correction.Assents(m.Text) {
		return
	}
	w.current = nil
	if len(w.edited) > 0 {
		w.current = &comeback{evidence: m.Evidence(), text: redact.HeadWords(m.Text, messageBytes), before: slices.Clone(w.edited)}
		w.current.followsRefusal, w.current.isMidway = w.refused, w.stopped
	}
	w.refused, w.stopped = false, false
	// "Still broken" keeps an episode going, even if it leads to no edit.
	if len(w.episode) > 0 && m.Turn-w.reported <= maxTurnsApart && w.causeOf(w.current) != newWork {
		w.reported = m.Turn
	}
}

func (w *returnedWork) Attempt(a *waymark.Attempt) {
	if !tries.IsWork(a) {
		return
	}
	if showsFailedRun(a) && hasEdited(w.edited) && (w.current == nil || w.causeOf(w.current) < failedCheck) {
		w.current = &comeback{evidence: a.Evidence(), text: a.Subject, cause: failedRun, isSure: true}
	}
	c := w.current
	if c != nil && c.firstCall == 0 {
		c.firstCall, c.response = a.Call.Seq, a.Response
	}
	// Stopping a command that happens to write, such as a formatter, says nothing of an edit.
	w.refused = a.Result.ByUser && a.Call.Action.Kind == waymark.Write
	w.stopped = a.Result.ByUser
	if attempt.Delegates(a.Call.Tool) && a.Outcome == waymark.Success {
		w.remember(unseenFile, a)
	}
	if c != nil && a.Call.Action.Kind == waymark.Shell {
		w.followCommand(c, a)
	}
	if c != nil && c.last.Seq == 0 && isErrand(a) {
		c.ranErrand = true
		c.hadReview = c.hadReview || asksForReview(a)
	}
	if !tries.Edits(a) && !w.refused {
		return
	}
	for _, file := range a.Writes {
		if !w.pass.isProjectWork(file) {
			continue
		}
		if c != nil && !w.refused && w.isRepair(c, a, file) {
			w.repair(c, a)
			if len(c.files) < rememberedFiles && !slices.Contains(c.files, file) {
				c.files = append(c.files, file)
			}
		}
		w.remember(file, a)
	}
}

func (w *returnedWork) remember(file string, a *waymark.Attempt) {
	w.edited = slices.DeleteFunc(w.edited, func(e editedFile) bool { return e.path == file })
	w.edited = latest.Append(w.edited, editedFile{file, a.Call.Turn}, rememberedFiles)
}

// isErrand reports whether a call is work of its own, and not a look, a check or an edit. A skill is.
func isErrand(a *waymark.Attempt) bool {
	return !a.Inspects && len(a.Checks) == 0 && len(a.Writes) == 0 && a.Outcome == waymark.Success
}

// asksForReview reports whether an errand is a review, by the name of its program or its opening arguments.
func asksForReview(a *waymark.Attempt) bool {
	name := a.Goal
	if name == "" {
		name = redact.HeadWords(a.Call.Args, openingBytes)
	}
	for word := range strings.FieldsFuncSeq(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) }) {
		if word == "review" || word == "reviewer" {
			return true
		}
	}
	return false
}

// hasEdited reports whether the agent was seen to edit a file itself.
func hasEdited(files []editedFile) bool {
	return slices.ContainsFunc(files, func(e editedFile) bool { return e.path != unseenFile })
}

// followCommand finds a repair that a generator or a formatter made. Such a command names no
// file, so only the commit after it shows that something had to change.
func (w *returnedWork) followCommand(c *comeback, a *waymark.Attempt) {
	isRepaired := c.last.Seq != 0
	if isRepaired || a.Outcome != waymark.Success || a.Response-c.response > maxRepairGap {
		return
	}
	program, _, _ := strings.Cut(a.Goal, " ")
	mayWrite := a.Changes || !a.Inspects && len(a.Checks) == 0
	switch {
	case a.Goal == "git commit" && c.command != "" && w.causeOf(c) >= failedCheck:
		w.repair(c, a)
	case mayWrite && program != "git" && program != "gh":
		c.command = a.Subject
	}
}

// showsFailedRun reports whether a call listed a failed check of a pull request, or got the
// log of the failed steps of a CI run.
func showsFailedRun(a *waymark.Attempt) bool {
	if a.Goal == "gh pr checks" {
		return strings.Contains(a.Result.Text, "\tfail\t")
	}
	return a.Outcome == waymark.Success && a.Goal == "gh run view" && strings.Contains(a.Subject, "--log-failed")
}

func (w *returnedWork) causeOf(c *comeback) cause {
	if c.cause != unread {
		return c.cause
	}
	fails, checkFails := correction.Trouble(redact.HeadWords(c.text, openingBytes))
	isOwnWork := hasEdited(c.before)
	switch {
	case isOwnWork && (checkFails || shell.ReportsFailure(c.text)):
		c.cause, c.isSure = failedCheck, true
	case w.corrects(c.text):
		c.cause, c.isSure = objection, true
	case isOwnWork && (fails || w.doubts(c.text)), c.followsRefusal && !correction.Resumes(c.text):
		c.cause = objection
	default:
		c.cause = newWork
	}
	return c.cause
}

// doubts takes weaker wording than R4 does, since an edit of the same file has to confirm it.
func (w *returnedWork) doubts(message string) bool {
	return w.pass.Config.CorrectionKeywords == nil && correction.Suspect(message)
}

func (w *returnedWork) isRepair(c *comeback, a *waymark.Attempt, file string) bool {
	if a.Response-c.response > maxRepairGap {
		return false
	}
	switch w.causeOf(c) {
	case failedCheck, failedRun:
		return true
	case objection:
		// Edits after other work, such as a review, may well answer that work instead.
		if c.hadReview || c.ranErrand && !c.isSure {
			return false
		}
		latest := c.before[len(c.before)-1].turn
		return slices.ContainsFunc(c.before, func(e editedFile) bool {
			mayBeSame := e.path == file || e.path == unseenFile && c.isSure && !w.writesAnew(a)
			return mayBeSame && latest-e.turn < maxTurnsApart
		})
	default:
		return false
	}
}

// writesAnew reports whether an edit writes a whole file, which is new work and no repair.
func (w *returnedWork) writesAnew(a *waymark.Attempt) bool {
	return slices.ContainsFunc(w.reader.Changes(a), func(change edit.Change) bool { return change.Whole })
}

func (w *returnedWork) repair(c *comeback, a *waymark.Attempt) {
	if c.last.Seq == 0 {
		if c.evidence.Turn-w.reported > maxTurnsApart {
			w.close()
		}
		w.reported = c.evidence.Turn
		if len(w.episode) > 0 {
			w.episode[len(w.episode)-1].before = nil
		}
		if w.quoted == nil || c.isSure && !w.quoted.isSure {
			w.quoted = c
		} else {
			c.text = ""
		}
		c.first = a.Evidence()
		w.episode = append(w.episode, c)
	}
	c.last, c.response = a.Evidence(), a.Response
}

func (w *returnedWork) Findings() []Finding {
	w.close()
	return w.found
}

func (w *returnedWork) close() {
	if len(w.episode) == 0 {
		return
	}
	f := Finding{Confidence: Medium, Count: len(w.episode)}
	for _, c := range w.episode {
		f.Evidence = append(f.Evidence, c.evidence, c.first, c.last)
		f.Charge.Spans = append(f.Charge.Spans, Span{c.firstCall, c.last.CallSeq})
	}
	f.Evidence = inOrder(f.Evidence)
	if f.Count > 1 {
		f.Confidence = High
	}
	w.tell(&f, w.quoted, w.pass.files(w.quoted.files))
	w.found = append(w.found, f)
	w.episode, w.quoted = nil, nil
}

func (w *returnedWork) tell(f *Finding, quoted *comeback, files string) {
	l := w.pass.Config.Language
	f.Limitations = []string{l.Text("The log shows that the work came back, not whose fault that was.")}
	f.Suggestion = l.Text("If a command would have shown this, name it in AGENTS.md, to be run before work is handed over.")
	if quoted.cause != failedRun {
		f.Excerpt = w.pass.project.Excerpt(quoted.text, briefMessage)
	}
	switch {
	case quoted.cause == failedRun && files == "":
		f.Summary = l.Sprintf("The agent saw a failed CI run with %s, then ran %s and committed.",
			w.pass.brief("bash", quoted.text), w.pass.brief("bash", quoted.command))
	case quoted.cause == failedRun:
		f.Summary = l.Sprintf("The agent saw a failed CI run with %s, then edited %s.",
			w.pass.brief("bash", quoted.text), files)
	case files == "":
		f.Summary = l.Sprintf("The user came back with “%s”, and the agent ran %s and committed.",
			f.Excerpt, w.pass.brief("bash", quoted.command))
	case quoted.followsRefusal:
		f.Summary = l.Sprintf("The user refused an edit and said “%s”, and the agent edited %s.", f.Excerpt, files)
	case quoted.isMidway:
		f.Summary = l.Sprintf("The user stopped a call and said “%s”, and the agent edited %s.", f.Excerpt, files)
	default:
		f.Summary = l.Sprintf("The user came back with “%s”, and the agent edited %s.", f.Excerpt, files)
	}
	if quoted.cause == objection || quoted.isMidway {
		f.Suggestion = l.Text("If the agent could have been told this earlier, say it in the prompt, or in AGENTS.md if it always holds.")
	}
	if f.Count > 1 {
		f.Summary = l.Sprintf("%s Work came back %d times in these turns, for this or other reasons.", f.Summary, f.Count)
	}
}
