package lesson

import (
	"slices"
	"strings"

	"github.com/waymark/waymark/compaction"
	"github.com/waymark/waymark/internal/digest"
	"github.com/waymark/waymark/internal/i18n"
	"github.com/waymark/waymark/internal/lang"
)

// A Bearing is what a line of the project's instructions has to do with a lesson.
type Bearing int

// The bearings. Of two lines, the one with the greater matters more.
const (
	None   Bearing = iota
	Holds          // it gives the lesson's advice
	Causes         // it asks for the very thing that fails
	Is             // it is the lesson's own line
)

// Bearing says what a line has to do with the lesson.
func (n *Lesson) Bearing(fileLine FileLine) Bearing {
	line := fileLine.Text
	if slices.ContainsFunc(n.lines(), func(own string) bool { return strings.Contains(line, own) }) {
		return Is
	}
	switch n.Kind {
	case Request:
		return holdsIf(n.isRequestedBy(line))
	case RefusedRead:
		return holdsIf(mentions(line, strings.TrimSuffix(n.Command, "/")) && saysLarge(line))
	case StrayFiles:
		return holdsIf(mentions(line, strings.TrimSuffix(n.Error, "/")) && strings.Contains(strings.ToLower(line), "test"))
	default:
	}
	mistake := n.mistakeIn(line)
	switch cure := n.words(instead); {
	case cure != nil && mentions(cure[0], mistake) && warnsOf(line, cure[0]):
		return None // what it warns of is the cure
	case warnsOf(line, mistake), n.isAdvisedBy(line):
		return Holds
	case n.askedAt(fileLine, mistake) != nil:
		return Causes
	}
	return None
}

// lines returns the lesson's line in each language, without what marks it as personal.
func (n *Lesson) lines() []string {
	if n.own == nil {
		n.own = []string{}
		for _, l := range i18n.Languages() {
			if line := n.Line(l); line != "" {
				n.own = append(n.own, strings.TrimPrefix(line, l.Text("On this machine: ")))
			}
		}
	}
	return n.own
}

// Reaches reports whether most of the lesson's sessions worked in a folder, so that a
// host would have loaded the instructions there.
func (n *Lesson) Reaches(folder string) bool {
	there := 0
	for _, o := range n.Occurrences {
		if slices.ContainsFunc(o.Log.Notes, func(notes Notes) bool { return notes.worked[digest.Of(folder)] }) {
			there++
		}
	}
	return there*2 > len(n.Occurrences)
}

func (n *Lesson) isRequestedBy(line string) bool {
	topic := strings.TrimPrefix(n.signature, string(Request)+" ")
	blanked := lang.Blank(line)
	for sentence := range lang.Sentences(line, blanked) {
		if slices.Contains(topicsOf(clausesOf(line, blanked, sentence)), topic) {
			return true
		}
	}
	return compaction.Verify(n.Error, line, compaction.DefaultConfig()).Status == compaction.Kept
}

// isAdvisedBy reports whether a line gives the cure, for the command that needs it.
func (n *Lesson) isAdvisedBy(line string) bool {
	failed := n.example.failed
	advises := func(words []string) bool {
		return words != nil && !slices.ContainsFunc(words, func(word string) bool { return !mentions(line, word) || warnsOf(line, word) })
	}
	switch {
	case n.example.quirk != nil:
		return n.example.quirk.covers(line)
	case n.example.rewriter != "":
		return saysStageAgain(line)
	case n.cure == nil:
		namesRule := slices.ContainsFunc(n.details, func(rule string) bool { return mentions(line, strings.Split(rule, "/")[0]) })
		const shortestQuote = 16 // a shorter error may be in a line by chance
		return namesRule || len(n.Error) >= shortestQuote && strings.Contains(line, n.Error)
	case n.Kind == MissingPath:
		return advises(n.words(instead))
	case n.words(after) != nil:
		// To list the step is not to say what needs it.
		step := withoutRunner(n.words(after)[0])
		needs := mentions(strings.Replace(line, step, "", 1), failed.verb)
		return advises([]string{step}) && (needs && strings.Contains(line, "&&") || saysWhen(line))
	case n.words(instead) != nil:
		// One word, such as python3, may just be how some other command is written.
		cure := n.words(instead)
		if runner := strings.TrimSuffix(cure[0], " "+failed.name()); runner != cure[0] && strings.Contains(line, "`"+runner+"`") {
			return advises([]string{runner}) && saysChoose(line) // it is asked for without naming each program
		}
		return advises(cure) && (strings.ContainsAny(cure[0], ` /\`) || saysChoose(line))
	}
	cure := slices.Concat(n.words(added), n.words(swapped), slices.DeleteFunc(n.words(inDir), func(dir string) bool { return dir == "" }))
	if dirs := n.words(inDir); dirs != nil && !entersFolder(line, dirs[0]) {
		return false
	}
	return (advises(cure) || cure == nil && n.words(inDir) != nil) && mentions(strings.ToLower(line), failed.name())
}

// withoutRunner returns "prettier --write" for "npx prettier --write".
func withoutRunner(step string) string {
	for rest := step; rest != ""; _, rest, _ = strings.Cut(rest, " ") {
		if isFormatter(rest) {
			return rest
		}
	}
	return step
}

func entersFolder(line, dir string) bool {
	if dir == "" {
		return saysRoot(line)
	}
	plain := strings.NewReplacer("`", "", "./", "", "the ", "").Replace(line)
	return slices.ContainsFunc([]string{"cd ", "in ", "from ", "inside ", "under ", "在 ", "在"}, func(word string) bool {
		return mentions(plain, word+dir)
	})
}

var (
	saysWhen       = containing(`(?i)\b(before|first|then)\b`, `先|之前`)
	saysChoose     = containing(`(?i)\b(use|always|prefer|instead|not|only)\b`, `用`)
	saysLarge      = containing(`(?i)\b(large|big|huge|ranges?|offset)\b`, `大|分段`)
	saysRoot       = containing(`(?i)\b(root|top)\b`, `根目录`)
	saysStageAgain = containing(`(?i)(hook|pre-commit|钩子).*(re-?stage|stage|git add|暂存)`)
)

func holdsIf(ok bool) Bearing {
	if ok {
		return Holds
	}
	return None
}
