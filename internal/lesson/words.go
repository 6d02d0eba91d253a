package lesson

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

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
	if !n.isProven {
		return ""
	}
	return n.change(l)
}

// Done returns the command that was run next, where that is evidence and no advice.
func (n *Lesson) Done() string {
	if n.cure == nil || n.isProven || n.example.then == nil {
		return ""
	}
	switch then := n.example.then; {
	case n.cure[0].how == after:
		return n.cure[0].word
	case n.words(inDir) != nil && then.dir != outside:
		return "cd " + cmp.Or(then.dir, ".") + " && " + then.typed()
	default:
		return then.typed()
	}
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
	verb, first := code(n.verbOf(n.example.failed)), n.cure[0]
	switch first.how {
	case instead:
		return l.Sprintf("Use %s instead of %s", code(first.word), code(n.replaced()))
	case avoided:
		return l.Text(n.example.quirk.advice)
	case redone:
		return l.Sprintf("The %s hook fails when it rewrites a file: stage that file and run the command again", code(first.word))
	case after:
		if n.example.class&unformatted != 0 && !isFormatTask(first.word) {
			return l.Sprintf("Run %s on the files you changed before you check or commit them", code(first.word))
		}
		return l.Sprintf("Run %s before %s", code(first.word), verb)
	default:
	}
	if rejected := n.example.rejected; rejected.list != "" {
		fact := l.Sprintf("%s has no %s field", code(n.example.failed.verb, rejected.list), code(rejected.word))
		if fields := n.words(swapped); fields != nil {
			fact += l.Sprintf("; ask for %s", code(strings.Join(fields, ",")))
		}
		return fact
	}
	var parts []string
	switch gone, come := n.words(dropped), slices.Concat(n.words(added), n.words(swapped)); {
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
	if n.cure[0].word == n.example.then.verb && n.example.then.launch == failed.launch {
		return failed.verb
	}
	gone, _ := launches(failed, *n.example.then)
	return gone
}

// verbs names the commands that failed, up to three of those that had the cure, or else failed twice.
func (n *Lesson) verbs(l i18n.Language) string {
	failed := n.example.failed
	if place := n.place(); place != "" {
		return code(n.verbOf(failed), place) // the trouble is with that one place
	}
	names, counts := []string{code(n.verbOf(failed))}, map[string]int{}
	for _, s := range n.seen {
		verb := code(n.verbOf(s.failed))
		counts[verb]++
		isShown := counts[verb] >= minAgreeing
		if n.isProven {
			isShown = slices.Equal(s.cure, n.cure)
		}
		if isShown && len(names) < 3 && !slices.Contains(names, verb) && s.failed.name() == failed.name() {
			names = append(names, verb)
		}
	}
	return strings.Join(names, l.Text(" and "))
}

// verbOf names a command. In advice a script of the project keeps its path, so that it can be typed.
func (n *Lesson) verbOf(v invocation) string {
	if !n.isProven {
		return v.verb
	}
	words := strings.Split(v.verb, " ")
	if isInCheckout(v.launch) {
		words[0] = v.launch
	}
	for _, arg := range v.args() {
		if i := slices.Index(words, path.Base(arg)); i > 0 && path.Ext(arg) != "" && !leavesCheckout(arg) {
			words[i] = arg
		}
	}
	return strings.Join(words, " ")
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
	if n.Personal && n.Kind != Request {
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
		return l.Sprintf("The user kept asking for this: “%s”", n.Error)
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

// advice never quotes the error: a tool's output must not become an instruction.
func (n *Lesson) advice(l i18n.Language) string {
	cure, stop := n.Cure(l), l.Text(".")
	switch {
	case n.isRule:
		return asSentence(n.Error)
	case cure == "":
		return ""
	case n.Kind == RefusedRead && strings.HasSuffix(n.Command, "/"):
		return l.Sprintf("Files in %s can be too large to read whole: search them, or read them in ranges.", code(n.Command))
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

func lower(s string) string {
	if strings.HasPrefix(s, "PowerShell") {
		return s
	}
	first, size := utf8.DecodeRuneInString(s)
	return string(unicode.ToLower(first)) + s[size:]
}

func capital(s string) string {
	first, size := utf8.DecodeRuneInString(s)
	return string(unicode.ToUpper(first)) + s[size:]
}
