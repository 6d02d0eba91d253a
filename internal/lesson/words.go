package lesson

import (
	"cmp"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/i18n"
	"github.com/waymark/waymark/internal/redact"
)

// words returns the words of the cure that changed in the given way.
func (n *Lesson) words(how how) (words []string) {
	for _, c := range n.cure {
		if c.how == how {
			words = append(words, c.word)
		}
	}
	return words
}

func code(words ...string) string { return redact.Code(strings.Join(words, " ")) }

// Cure says what worked, in the imperative and without a full stop. It is "" unless
// that is known to be harmless.
func (n *Lesson) Cure(l i18n.Language) string {
	if !n.isHarmless() {
		return ""
	}
	return n.change(l)
}

// Done returns the command that was run next, where that is evidence and no advice.
func (n *Lesson) Done() string {
	if n.cure == nil || n.isHarmless() || n.example.then == n.example.failed.name() {
		return ""
	}
	if n.cure[0].how == after {
		return n.cure[0].word
	}
	return n.example.then
}

// change words a harmless cure.
func (n *Lesson) change(l i18n.Language) string {
	switch n.Kind {
	case RefusedRead:
		return l.Text("Search it, or read it in ranges")
	case MissingPath:
		return l.Sprintf("Use %s", code(n.cure[0].word))
	default:
	}
	verb, first := code(n.example.failed.verb()), n.cure[0]
	switch first.how {
	case instead:
		return l.Sprintf("Use %s instead of %s", code(first.word), code(n.replaced()))
	case quoting:
		flag, pattern, _ := n.example.optionPattern()
		return l.Sprintf("Quote a pattern in an option, as in %s", code(flag+"='"+pattern+"'"))
	case after:
		return l.Sprintf("Run %s before %s", code(first.word), verb)
	default:
	}
	var parts []string
	switch gone, come := n.words(dropped), n.words(added); {
	case gone != nil && come != nil:
		parts = append(parts, l.Sprintf("with %s instead of %s", code(come...), code(gone...)))
	case gone != nil:
		parts = append(parts, l.Sprintf("without %s", code(gone...)))
	case come != nil:
		parts = append(parts, l.Sprintf("with %s", code(come...)))
	}
	if dir := n.words(inDir); dir != nil && dir[0] == "" {
		parts = append(parts, l.Text("from the project's root"))
	} else if dir != nil {
		parts = append(parts, l.Sprintf("in %s", code(dir[0])))
	}
	return l.Sprintf("Run %s %s", n.verbs(l), l.Join(parts))
}

// replaced returns the program, or the task, that another one served for.
func (n *Lesson) replaced() string {
	failed := n.example.failed
	if areVersions(failed.starter(), n.cure[0].word) {
		return failed.starter()
	}
	if strings.HasPrefix(n.cure[0].word, failed.name()+" ") {
		return failed.verb()
	}
	return cmp.Or(failed.launch, failed.name())
}

// verbs names the commands that failed, up to three of those that did so twice.
func (n *Lesson) verbs(l i18n.Language) string {
	failed := n.example.failed
	for _, word := range failed.words[failed.program+1:] {
		if place := strings.Trim(word, "./"); strings.Contains(place, "/") && strings.Contains(n.Error, place) {
			return code(failed.verb(), word) // the trouble is with that one place
		}
	}
	names, counts := []string{code(failed.verb())}, map[string]int{}
	for _, s := range n.seen {
		verb := code(s.failed.verb())
		if counts[verb]++; counts[verb] == 2 && len(names) < 3 && !slices.Contains(names, verb) && s.failed.name() == n.example.failed.name() {
			names = append(names, verb)
		}
	}
	return strings.Join(names, l.Text(" and "))
}

// Line returns the line for AGENTS.md, or "" if the logs prove none.
func (n *Lesson) Line(l i18n.Language) string {
	line := n.advice(l)
	output := n.Error
	if n.Kind == Request {
		output = "" // these are the user's words
	}
	if !Pasteable(line, output) {
		return ""
	}
	if n.Personal {
		return l.Text("On this machine: ") + lower(line)
	}
	return line
}

// Text returns the line for AGENTS.md, or else what went wrong, with no advice.
func (n *Lesson) Text(l i18n.Language) string {
	if line := n.Line(l); line != "" {
		return line
	}
	problem := code(n.Error)
	switch n.Kind {
	case Request:
		return l.Sprintf("The user kept saying %s.", problem)
	case MissingPath:
		return l.Sprintf("%s was looked for and not found.", code(n.Command))
	case RefusedRead:
		return l.Sprintf("%s was too large to read whole.", code(n.Command))
	case StrayFiles:
		return l.Sprintf("%s picked up tests under %s.", n.verbs(l), problem)
	case Timeout:
		return l.Sprintf("%s ran out of time.", n.verbs(l))
	case Hook:
		if n.details != nil {
			problem += " (" + code(strings.Join(n.details, ", ")) + ")"
		}
		return l.Sprintf("A hook or rule stopped %s with %s.", n.verbs(l), problem)
	default:
		return l.Sprintf("%s failed with %s.", n.verbs(l), problem)
	}
}

// rejectsFlag reports whether the error is about one of the command's flags.
func (n *Lesson) rejectsFlag() bool {
	return n.class&telling != 0 && slices.ContainsFunc(n.example.failed.words, func(word string) bool {
		flag, _, _ := strings.Cut(word, "=")
		return len(flag) > 1 && flag[0] == '-' && (mentions(n.Error, flag) || strings.HasSuffix(n.Error, "-- "+flag[1:]))
	})
}

// advice never quotes the error: a tool's output must not become an instruction.
func (n *Lesson) advice(l i18n.Language) string {
	cure, stop := n.Cure(l), l.Text(".")
	switch {
	case n.Kind == Request && n.Command == "":
		return capital(strings.TrimRight(n.Error, ".。")) + stop
	case n.Kind == Request:
		return l.Sprintf("When asked to commit, also %s.", n.Error)
	case cure == "":
		return ""
	case n.Kind == RefusedRead:
		return l.Sprintf("%s is too large to read whole: search it, or read it in ranges.", code(n.Command))
	case n.Kind == MissingPath:
		return l.Sprintf("There is no %s; the file is %s.",
			code(n.example.command), code(n.cure[0].word))
	case strings.Contains(cure, "<n>"):
		return "" // it stands for a number, and cannot be typed
	}
	return cure + stop
}

// withFlags returns the verb with the flags that follow it.
func (v invocation) withFlags() string {
	words := []string{v.verb()}
	for _, word := range v.words[v.program+1:] {
		if strings.HasPrefix(word, "-") && len(words) < 4 {
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}

func lower(s string) string {
	if s != "" && isLetter(s[0]) {
		return strings.ToLower(s[:1]) + s[1:]
	}
	return s
}

func capital(s string) string {
	if s != "" && isLetter(s[0]) {
		return strings.ToUpper(s[:1]) + s[1:]
	}
	return s
}
