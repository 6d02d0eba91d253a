package retro

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"github.com/waymark/waymark/internal/lesson"
	"github.com/waymark/waymark/internal/redact"
)

// This file sets a project's lessons against its instruction files.

const (
	maxLessonEvidence = 20
	maxLineBytes      = 2000
	maxCauses         = 100
	maxBreaches       = 10
	byteOrderMark     = "\ufeff"
)

// Instructions are a file such as AGENTS.md.
type Instructions struct {
	Name, Text string
	Changed    time.Time // when it was last edited, if known
	// Added returns when a line, counted from 1, was added, or zero if that is not known.
	// It may be nil. It is called for few lines, so it may be slow.
	Added func(line int) time.Time
	// Folder is set for a nested file, which a host loads only for work in that folder.
	Folder string
	// Host is set for a file that only one host loads, such as the user's own for "codex".
	Host string
	// IgnoredBy is set for a file of the project that one host does not load, such as
	// "claude-code" for an AGENTS.md beside a CLAUDE.md that does not import it.
	IgnoredBy string
	// Personal is set for one person's file, which the team does not share.
	Personal bool
	// ReadOnly is set if no patch can change it: it lies outside the checkout, could not be
	// read, or is not UTF-8 with lines that end in LF or CRLF.
	ReadOnly bool
}

// isLoadedIn reports whether a session's host loads the file. One that is not known may.
func (f *Instructions) isLoadedIn(log *lesson.Log) bool {
	return log.Host == "" || (f.Host == "" || f.Host == log.Host) && f.IgnoredBy != log.Host
}

// bearsOn reports whether the file was loaded in at least half the sessions that had a lesson's trouble.
func (f *Instructions) bearsOn(n *lesson.Lesson) bool {
	loaded := 0
	for _, o := range n.Occurrences {
		if f.isLoadedIn(o.Log) {
			loaded++
		}
	}
	return loaded*2 >= len(n.Occurrences) && (f.Folder == "" || n.Reaches(f.Folder))
}

// A Breach is a prohibition of the instructions that the agent broke in two sessions or
// more, after it was added.
type Breach struct {
	Instruction InstructionLine  `json:"instruction"`
	Sessions    int              `json:"sessions"`
	Evidence    []LessonEvidence `json:"evidence"` // as in a Lesson; each Quote is the call
}

// learn adds the lessons and the breaches to a report.
func (p *Project) learn(r *ProjectReport, logs []*lesson.Log, files []Instructions) {
	mask := redact.Project{Home: p.cfg.Home}
	corrected := correctedLines{}
	for _, n := range lesson.Learn(logs) {
		described := describeLesson(n, p.cfg.Language, mask)
		described.compare(n, logs, files, corrected, mask)
		r.Lessons = append(r.Lessons, described)
	}
	r.Breaches = []Breach{}
	for line := range linesOf(files) {
		prohibition, ok := lesson.ProhibitionIn(line.Text)
		if !ok || line.IsCode || line.file.Folder != "" {
			continue
		}
		added := sync.OnceValue(func() time.Time {
			when, _ := line.added()
			return when
		})
		bound := slices.DeleteFunc(slices.Clone(logs), func(log *lesson.Log) bool { return !line.file.isLoadedIn(log) })
		if found := prohibition.Breaches(bound, added); found != nil {
			r.Breaches = append(r.Breaches, Breach{line.shown(mask), len(found), evidenceOf(found, mask)})
		}
	}
	slices.SortStableFunc(r.Breaches, func(a, b Breach) int { return b.Sessions - a.Sessions })
	r.Breaches = firstOf(r.Breaches, maxBreaches)
}

func describeLesson(n *lesson.Lesson, l Language, mask redact.Project) Lesson {
	described := Lesson{
		Text: mask.Text(n.Text(l)), Kind: string(n.Kind), Command: mask.Text(n.Command), Error: mask.Text(n.Error),
		Cure: mask.Text(n.Cure(l)), Done: mask.Text(n.Done()), Personal: n.Personal, Sessions: len(n.Occurrences),
		Evidence: evidenceOf(n.Occurrences, mask), Standing: New,
	}
	described.Proposed = n.Line(l) != "" && lesson.Pasteable(described.Text)
	if !n.First.IsZero() {
		described.FirstSeen, described.LastSeen = &n.First, &n.Last
	}
	return described
}

func evidenceOf(occurrences []lesson.Occurrence, mask redact.Project) (evidence []LessonEvidence) {
	for _, o := range slices.Backward(occurrences[max(len(occurrences)-maxLessonEvidence, 0):]) {
		evidence = append(evidence, LessonEvidence{
			Session: mask.Text(o.Log.Session), Source: o.Log.Source, Evidence: o.Evidence, Began: o.Log.Began, Quote: o.Quote,
		})
	}
	return evidence
}

// correctedLines holds the lines that lessons have corrected so far, since one line may cause several.
type correctedLines map[linePlace]string

type linePlace struct {
	file   string
	number int
}

// correct returns a line with the lesson's cure in place, or "". One person's cure stays out of the team's files.
func (c correctedLines) correct(line fileLine, n *lesson.Lesson) string {
	if n.Personal && !line.file.Personal {
		return ""
	}
	place := linePlace{line.file.Name, line.number}
	line.Text = cmp.Or(c[place], line.Text)
	text := n.Corrected(line.FileLine)
	c[place] = cmp.Or(text, c[place])
	return text
}

// compare finds the lines that cause the lesson and the one that bears most on it, and says what came of that.
func (d *Lesson) compare(
	n *lesson.Lesson, logs []*lesson.Log, files []Instructions, c correctedLines, mask redact.Project,
) {
	loaded := slices.DeleteFunc(slices.Clone(files), func(f Instructions) bool { return !f.bearsOn(n) })
	most, best := lesson.None, fileLine{}
	for line := range linesOf(loaded) {
		bearing := n.Bearing(line.FileLine)
		if bearing > most {
			most, best = bearing, line
		}
		if bearing == lesson.Causes && len(d.Causes) < maxCauses {
			cause := line.shown(mask)
			if d.Proposed {
				cause.Corrected = c.correct(line, n)
				cause.givesAdvice = n.Bearing(lesson.FileLine{Text: cause.Corrected, IsCode: line.IsCode}) == lesson.Holds
			}
			d.Causes = append(d.Causes, cause)
		}
	}
	if most == lesson.None {
		return
	}
	shown := best.shown(mask)
	added, isExact := best.added()
	d.Instruction, d.Effect = &shown, effectOf(n, logs, added, isExact)
	switch {
	case most == lesson.Causes:
		d.Standing = Caused
	case !added.IsZero() && n.Last.After(added):
		d.Standing = StillHappening
	default:
		d.Standing = Covered
	}
}
