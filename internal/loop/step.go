package loop

import (
	"path"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/attempt"
	"github.com/waymark/waymark/internal/digest"
)

const (
	// errorLines is how far down an error may stand below a heading or the place of a fault.
	errorLines = 3
	// An edit whose numbers have moved by no more than this in all is in the same place.
	nearLines = 6
	// tellingText is how many terms a call needs for two files with its text to be copies, and not stubs.
	tellingText = 12
)

// A step is an attempt with all that is known of its past. Its answer has no frame or envelope.
type step struct {
	*waymark.Attempt
	answer
	question *question
	framed   uint64 // the Output of the whole answer
	failed   bool
	acts     bool // it is made for its effect

	isRepeat    bool             // the call was made before
	isImmediate bool             // and no other since
	endsLap     bool             // or only calls that were made before, too
	altered     bool             // something may have been altered since then
	edited      bool             // something was, by a new edit
	waited      bool             // time has passed since then, with nothing known to be running
	forgotten   bool             // the context was compacted since then
	before      waymark.Evidence // where it was made, if it had the same answer
	recovered   bool             // it failed then, and is not known to have worked before
	shrank      bool             // its answer has fewer lines than it has had

	isRenumbered bool // it is a known edit with other numbers
	isCopyOfFile bool // it writes a known text under another name in the same folder
	isRedo       bool // it is either, or a known edit, and about where the last edit was

	sameTarget   bool // it names the same files as the call before
	pages        bool // it reads on from about where that one ended
	afterEdit    bool // the call before was a new edit
	afterRedo    bool // the call before was a redo, and this one is no edit
	afterRefusal bool // the last edit was refused
	elsewhere    bool // it is a known command, if perhaps in another place
}

// describe reads the answer of an attempt, and compares it with the last sighting of its call.
func (d *Progress) describe(a *waymark.Attempt, q *question, last *sighting) step {
	s := step{Attempt: a, question: q, framed: a.Output, acts: attempt.Acts(a), isRepeat: last.runs > 0}
	d.readAnswer(&s)
	s.sameTarget = a.Target == d.previous.target
	s.afterEdit = d.previous.isEdit
	s.afterRedo = d.previous.isRedo && (!s.acts || a.Call.Action.Kind == waymark.Shell)
	s.afterRefusal = d.previous.wasRefused
	s.pages = (firstLine(a)-d.previous.firstLine)*2 >= s.lines
	if a.Call.Action.Kind == waymark.Shell {
		s.elsewhere = d.lines.see(digest.Add(subjectKind, a.Subject)) > 0
	}
	if s.acts && !s.failed {
		d.compareEdit(&s)
	}
	if s.isRepeat {
		s.isImmediate = a.Intent == d.previous.intent
		s.endsLap = last.newCalls == d.now.newCalls
		s.altered = last.alterations != d.now.alterations
		s.edited = last.edits != d.now.edits
		s.waited = last.waits != d.now.waits
		s.forgotten = last.compactions != d.now.compactions
		s.recovered = !last.worked
		s.shrank = s.lines < last.lines
	}
	if s.Output == last.output {
		s.isCopy, s.before = true, last.places[0]
	}
	return s
}

// readAnswer takes off what the harness has put around the answer of a step, and reads the rest.
func (d *Progress) readAnswer(s *step) {
	a, asked := s.Attempt, &s.question.terms
	text := unwrap(a.Result.Text)
	body := d.frame.strip(text, asked)
	if len(body) == len(text) {
		body = d.shellFrame.strip(text, nil)
	}
	if len(body) != len(a.Result.Text) {
		bare := *a
		bare.Result.Text = body
		bare.Output = attempt.QuietHash(a, body)
		for _, image := range a.Result.Images {
			bare.Output = digest.Add(bare.Output, image)
		}
		s.Attempt = &bare
	}
	s.failed = failed(s.Attempt)
	s.answer = d.lines.readAnswer(s.Attempt, asked, s.showsContent())
	// The summary of a test run stays in place too, but its numbers matter.
	if s.worded == 0 || s.isRepeat || a.Checks != nil {
		return
	}
	d.frame.learn(text, asked)
	if a.Call.Action.Kind == waymark.Shell {
		d.shellFrame.learn(text, nil)
	}
}

// showsContent reports whether the answer is that of an edit, a first look or a first success.
// Most answers are, and it is not worth reading their every line for its wording.
func (s *step) showsContent() bool {
	isEdit := s.acts && s.Call.Action.Kind != waymark.Shell
	return !s.failed && (isEdit || !s.isRepeat && (s.Inspects || isVouchedFor(s.Attempt)))
}

// isVouchedFor reports whether the host or an exit code says that a call worked.
func isVouchedFor(a *waymark.Attempt) bool { return a.Outcome == waymark.Success && !a.FromText }

// compareEdit finds whether an edit does the work of an earlier one.
func (d *Progress) compareEdit(s *step) {
	q := s.question
	s.isRenumbered = q.wording != 0 && d.lines.see(digest.Mix(questionKind, q.wording)) > 0
	if text := attempt.WrittenText(s.Attempt); text != 0 && q.size >= tellingText {
		folder, _ := path.Split(s.Writes[0])
		s.isCopyOfFile = d.lines.see(digest.Add(text+contentKind, folder)) > 0
	}
	moved := q.number - d.previous.editNumber
	isRoutine := s.isRepeat && s.Call.Action.Kind == waymark.Shell // such as formatting or installing
	s.isRedo = s.isCopyOfFile || s.isRenumbered && !isRoutine && max(moved, -moved) <= nearLines
}

func firstLine(a *waymark.Attempt) int {
	if len(a.Reads) == 0 {
		return 0
	}
	return a.Reads[0].First
}

func failed(a *waymark.Attempt) bool {
	switch {
	case !attempt.Finished(a):
		return !a.Running
	case a.Reads != nil:
		return false
	}
	isShell := a.Call.Action.Kind == waymark.Shell
	if isVouchedFor(a) {
		// A program that exits with 0 may warn, and go on. A client may print a server's error.
		return (!isShell || strings.Count(a.Result.Text, "\n") <= errorLines) && attempt.ReportsError(a)
	}
	showsLog := isShell && a.Inspects
	return attempt.ReportsError(a) || !showsLog && hasErrorLine(a.Result.Text)
}

// hasErrorLine reports whether a text names an error near its start or in its last line.
func hasErrorLine(text string) bool {
	rest := strings.TrimSpace(text)
	line, _ := cutLastLine(rest)
	for i := 0; !attempt.NamesError(line); i++ {
		if i == errorLines {
			return false
		}
		line, rest = cutFirstLine(rest)
	}
	return true
}
