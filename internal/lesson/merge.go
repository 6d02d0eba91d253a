package lesson

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// This file makes one lesson of troubles that are one mistake.

// mergeMissing makes one mistake of the files guessed inside a folder that is not there.
func mergeMissing(groups map[string][]seen) {
	const prefix = string(MissingPath) + " "
	for _, signature := range slices.Sorted(maps.Keys(groups)) {
		file, ok := strings.CutPrefix(signature, prefix)
		for folder := path.Dir(file); ok && folder != path.Dir(folder); folder = path.Dir(folder) {
			if groups[prefix+folder] != nil {
				groups[prefix+folder] = append(groups[prefix+folder], groups[signature]...)
				delete(groups, signature)
			}
		}
	}
}

// mergeRare regroups the troubles that are too rare by themselves under a wider signature.
func (h history) mergeRare(groups map[string][]seen, widen func(*trouble) string) {
	for _, signature := range slices.Sorted(maps.Keys(groups)) {
		group := groups[signature]
		if h.sessionsOf(group) >= minSessions {
			continue
		}
		delete(groups, signature)
		for _, s := range group {
			wider := cmp.Or(widen(s.trouble), signature)
			groups[wider] = append(groups[wider], s)
		}
	}
}

var quotation = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`'[^' ]+'|"[^" ]+"`) })

// widerSignature is shared by the large files of one folder, and by the errors of one
// command that differ in what they quote.
func (t *trouble) widerSignature() string {
	switch {
	case t.isUnexplained():
	case t.kind == RefusedRead && strings.Contains(t.command, "/"):
		return string(RefusedRead) + " " + path.Dir(t.command) + "/"
	case t.kind == Error && t.rejected.word == "" && quotation().MatchString(t.error) && !isInterpreter(t.failed.name()):
		return t.failed.verb + " " + quotation().ReplaceAllString(general(t.error), "*")
	}
	return ""
}

func (h history) sessionsOf(group []seen) int {
	sessions := map[string]bool{}
	for _, s := range group {
		sessions[h[s.log].Session] = true
	}
	return len(sessions)
}

var (
	isPythonProgram = oneOf(`python[\d.]*|py|pytest|pip3?`)
	saysWrongPython = containing(`No module named`, `bad interpreter`)
)

// isWrongPython reports whether the trouble is that of a Python outside the project's environment.
func (n *Lesson) isWrongPython() bool {
	return n.Kind == Error && isPythonProgram(n.example.failed.name()) && (n.class&noProgram != 0 || saysWrongPython(n.Error))
}

func (n *Lesson) entersEnvironment() bool {
	if !n.isProven {
		return false
	}
	cure := n.cure[0]
	return isActivation(cure.word) || cure.how == instead && strings.ContainsAny(cure.word, ` /\`)
}

// mergePythons keeps one lesson for a Python that is missing, broken or without its
// packages, if a way into the project's environment cured any of them. The lessons
// come in order of use, so it is the first such.
func (h history) mergePythons(lessons []*Lesson) []*Lesson {
	var best *Lesson
	var all []seen
	for _, n := range lessons {
		if !n.isWrongPython() {
			continue
		}
		all = append(all, n.seen...)
		if n.entersEnvironment() && best == nil {
			best = n
		}
	}
	if best == nil {
		return lessons
	}
	slices.SortStableFunc(all, func(a, b seen) int { return a.log - b.log })
	whole := h.gather(all)
	best.seen, best.Occurrences, best.First, best.Last = all, whole.Occurrences, whole.First, whole.Last
	return slices.DeleteFunc(lessons, func(n *Lesson) bool { return n != best && n.isWrongPython() })
}
