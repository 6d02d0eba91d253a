package retro

import (
	"path"
	"slices"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/digest"
	"github.com/waymark/waymark/internal/edit"
	"github.com/waymark/waymark/internal/latest"
	"github.com/waymark/waymark/internal/tries"
)

const (
	rememberedEdits = 200
	// maxRedoGap is how many responses may lie between two reversals of one episode.
	maxRedoGap = 12
	// manyLines is the size from which one reversed edit is worth a finding.
	manyLines = 12
)

// WorkRedone is R8: edits that take back the agent's own earlier edits, or make them a
// second time. It takes two such edits close together, or one large one, or a write
// through the shell that is repeated after a compaction.
//
// An edit that replaces earlier lines with new ones is a revision, and is no waste.
func WorkRedone() Rule {
	return Rule{ID: "R8", Title: "Work undone or redone", SavedOnly: true, New: func(p *Pass) Observer {
		return &redoneWork{pass: p}
	}}
}

type redoneWork struct {
	pass   *Pass
	reader edit.Reader
	edits  []pastEdit // the latest, oldest first
	era    int        // counts the compactions
	found  []Finding

	reversals []reversal // of the open episode
}

type pastEdit struct {
	edit.Change
	file     string // the end of the path, which is the same in another checkout
	call     uint64 // its arguments
	byShell  bool   // its lines are not known
	discards bool   // git threw away the changes of the file
	evidence waymark.Evidence
	response int
	era      int
}

// A reversal is a later edit that undid an earlier one, or made it again.
type reversal struct {
	earlier, later pastEdit
	undoes         bool
}

func (w *redoneWork) Event(event waymark.Event) {
	if _, ok := event.(waymark.Compaction); ok {
		w.era++
	}
}

func (w *redoneWork) Attempt(a *waymark.Attempt) {
	if !tries.Edits(a) {
		return
	}
	if n := len(w.reversals); n > 0 && a.Response-w.reversals[n-1].later.response > maxRedoGap {
		w.close()
	}
	changes, byShell := w.reader.Changes(a), writesText(a)
	discards := a.Goal == "git restore" && !strings.Contains(a.Subject, "--staged") || a.Goal == "git checkout"
	if byShell || discards {
		for _, file := range a.Writes {
			changes = append(changes, edit.Change{Path: file})
		}
	}
	for _, change := range changes {
		if !w.pass.isProjectWork(change.Path) {
			continue
		}
		file := path.Join(path.Base(path.Dir(change.Path)), path.Base(change.Path))
		later := pastEdit{
			Change: change, file: file, call: a.Intent, byShell: byShell, discards: discards,
			evidence: a.Evidence(), response: a.Response, era: w.era,
		}
		w.compare(later)
		w.edits = latest.Append(w.edits, later, rememberedEdits)
	}
}

// writesText reports whether a command puts text of its own in a file. A formatter or a
// generator is rightly run again.
func writesText(a *waymark.Attempt) bool {
	return slices.Contains([]string{"echo", "printf", "cat", "tee", "sed"}, a.Goal)
}

// compare finds the earlier edits that a later one reverses, and forgets them.
func (w *redoneWork) compare(later pastEdit) {
	for i := len(w.edits) - 1; i >= 0; i-- {
		earlier := &w.edits[i]
		if earlier.file != later.file || earlier.response == later.response {
			continue
		}
		undoes := later.undoes(earlier)
		if undoes || later.repeats(earlier) {
			w.reversals = append(w.reversals, reversal{*earlier, later, undoes})
			earlier.file = ""
		}
		if later.byShell || later.discards || earlier.Whole {
			return
		}
	}
}

func isMost(part, whole int) bool { return whole > 0 && 5*part >= 4*whole }

func (e *pastEdit) undoes(earlier *pastEdit) bool {
	if e.discards {
		return !earlier.discards
	}
	if e.Whole {
		// The file was written anew, or deleted, and little of its first version is left.
		return earlier.Whole && isMost(len(earlier.Added)-digest.Shared(e.Added, earlier.Added), len(earlier.Added))
	}
	removed := digest.Shared(e.Removed, earlier.Added)
	fresh := len(e.Added) - digest.Shared(e.Added, earlier.Removed)
	return isMost(removed, len(earlier.Added)) && 4*fresh <= removed
}

func (e *pastEdit) repeats(earlier *pastEdit) bool {
	if e.call == earlier.call {
		return !e.discards && (!e.byShell || e.era > earlier.era)
	}
	// One line is often added in several places of a file, and a whole file is written
	// again to change a part of it.
	if len(e.Added) < 2 && e.Path == earlier.Path || e.Whole && e.Path == earlier.Path {
		return false
	}
	// The same lines in place of other lines are the same change at another spot.
	isNextPlace := e.Path == earlier.Path && (e.response-earlier.response <= 3 || !slices.Equal(e.Removed, earlier.Removed))
	shared := digest.Shared(e.Added, earlier.Added)
	return !isNextPlace && isMost(shared, len(e.Added)) && isMost(shared, len(earlier.Added))
}

func (w *redoneWork) Findings() []Finding {
	w.close()
	return w.found
}

func (w *redoneWork) close() {
	reversals := w.reversals
	w.reversals = nil
	var f Finding
	var files []string
	undone, lines, forgotten := 0, 0, false
	for _, r := range reversals {
		f.Evidence = append(f.Evidence, r.earlier.evidence, r.later.evidence)
		f.Charge.Spans = append(f.Charge.Spans, spanOf(r.later.evidence))
		if r.undoes {
			undone++
			f.Charge.Spans = append(f.Charge.Spans, spanOf(r.earlier.evidence))
		}
		files = append(files, r.later.Path)
		lines += len(r.earlier.Added)
		forgotten = forgotten || r.later.byShell
	}
	f.Count = len(reversals)
	switch {
	case f.Count >= 3 || forgotten:
		f.Confidence = High
	case f.Count == 2 && lines >= manyLines:
		f.Confidence = Medium
	case f.Count == 2 || lines >= manyLines:
		f.Confidence = Low
	default:
		return
	}
	f.Evidence, f.Subject = inOrder(f.Evidence), w.pass.excerpt(files[0])
	l, names := w.pass.Config.Language, w.pass.files(files)
	f.Limitations = []string{l.Text("The change of course may have been what the user asked for.")}
	switch {
	case forgotten:
		f.Summary = l.Sprintf("After a compaction, a finished write to %s was made once more.", names)
		f.Suggestion = l.Text("Check that the file does not have the change twice.")
		f.Limitations = nil
	case 2*undone >= f.Count:
		f.Summary = l.Sprintf("The agent took back %s of its own in %s.", l.Count(undone, "edit"), names)
		f.Suggestion = l.Text("Settle the approach before building it: ask for a plan, or for the smallest trial.")
	default:
		f.Summary = l.Sprintf("The agent made %s a second time in %s.", l.Count(f.Count-undone, "edit"), names)
		f.Suggestion = l.Text("Check the branch and the folder before editing, and move changes with git.")
	}
	w.found = append(w.found, f)
}

// isProjectWork leaves out the agent's plans and scratch files, which are meant to change, and
// git's own files and those that a variable names.
func (p *Pass) isProjectWork(file string) bool {
	if strings.Contains(file, "$") || strings.Contains(file, "/.git/") {
		return false
	}
	if p.Header.Cwd != "" && strings.HasPrefix(file, p.Header.Cwd+"/") {
		return true
	}
	return !strings.Contains(file, "/plans/") && !strings.Contains(file, "/tmp/")
}
