package tries

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/shell"
)

// This file tells a success that answers a failure from one that only runs the same program.

// maxTargets is how many targets of failed commands are remembered.
const maxTargets = 32

// A Need is what some failed tries set out to do.
type Need struct {
	all     aim // the targets of them all
	latest  aim
	goal    string // of the latest
	subject string // of the latest
	output  string // of the latest
	isCheck bool   // the latest was a check
	changes bool   // one of them was to change something
	isFixed bool   // an edit has followed it
}

// An aim is what a command is run on.
type aim struct {
	paths   []string // files, folders and addresses
	tests   []string // the names by which it picks tests
	types   []string // the extensions of its wildcards
	stashes bool     // it puts the work aside, and so runs on other code
	isHelp  bool
}

// add takes a failed try.
func (n *Need) add(a *waymark.Attempt) {
	tried := n.aimOf(a)
	if n.goal != "" && n.isProbe(tried) {
		return
	}
	n.all.paths = latestOf(n.all.paths, tried.paths)
	n.all.types = latestOf(n.all.types, tried.types)
	n.all.tests = latestOf(n.all.tests, tried.tests)
	n.latest, n.goal, n.subject, n.output = tried, a.Goal, a.Subject, a.Result.Text
	n.isCheck = len(a.Checks) > 0
	n.changes = n.changes || a.Changes && !n.isCheck
	n.isFixed = false
}

// aimOf does not parse the latest try again.
func (n *Need) aimOf(a *waymark.Attempt) aim {
	if a.Subject == n.subject && a.Goal == n.goal {
		return n.latest
	}
	return aimOf(a)
}

// isProbe reports whether a command looks into the failure, and is no try at getting past it.
func (n *Need) isProbe(tried aim) bool {
	return tried.isHelp && !n.latest.isHelp || tried.stashes && !n.latest.stashes
}

func latestOf(earlier, later []string) []string {
	all := slices.Concat(earlier, later)
	return all[max(len(all)-maxTargets, 0):]
}

// IsMetBy reports whether an attempt, if it works, does what the failed ones could not. It does not if:
//
//   - it asks for help, or runs with the work stashed
//   - it only looks, where they were to change something
//   - it names only other files, types of file, addresses or tests than they did
//   - it commits other work
//   - it is a part of a check that failed as a whole, unless the failure names that part
//     and an edit came between: a test may well pass alone
func (n *Need) IsMetBy(a *waymark.Attempt) bool {
	if a.Call.Action.Kind != waymark.Shell {
		return true
	}
	tried := n.aimOf(a)
	if n.isProbe(tried) || n.changes && a.Inspects {
		return false
	}
	isSameType := func(x, y string) bool { return x == y }
	if n.isOtherCommit(a) || !overlap(n.all.types, tried.types, isSameType) {
		return false
	}
	if parts := tried.partsOf(n.latest); len(parts) > 0 && n.isCheck && a.Goal == n.goal {
		isNamed := func(part string) bool { return strings.Contains(n.output, path.Base(part)) }
		return n.isFixed && slices.ContainsFunc(parts, isNamed)
	}
	return overlap(n.all.paths, tried.paths, isSamePlace) && overlap(n.all.tests, tried.tests, isSameTest)
}

// isOtherCommit reports whether edits and a new commit followed one that git itself refused.
// An edit may satisfy a hook, but not git.
func (n *Need) isOtherCommit(a *waymark.Attempt) bool {
	wasRefused := n.goal == "git commit" && strings.HasPrefix(strings.TrimSpace(n.output), "fatal:")
	return wasRefused && n.isFixed && a.Subject != n.subject
}

// partsOf returns the targets by which an aim is narrower than another.
func (m *aim) partsOf(whole aim) (parts []string) {
	if len(whole.tests) == 0 {
		parts = append(parts, m.tests...)
	}
	for _, place := range m.paths {
		if !slices.Contains(whole.paths, place) && overlap([]string{place}, whole.paths, liesIn) {
			parts = append(parts, place)
		}
	}
	return parts
}

// sharesTarget reports whether an attempt is run on what an earlier try was run on, or on a part of it.
func sharesTarget(earlier Try, a *waymark.Attempt) bool {
	before := aimOfLine(earlier.Subject, earlier.Goal, earlier.Check)
	return overlap(before.paths, aimOf(a).paths, isSamePlace)
}

// overlap reports whether two lists of targets have one in common. An empty list stands for any.
func overlap(x, y []string, isSame func(x, y string) bool) bool {
	for _, target := range x {
		if slices.ContainsFunc(y, func(other string) bool { return isSame(target, other) }) {
			return true
		}
	}
	return len(x) == 0 || len(y) == 0
}

// isSamePlace reports whether one path lies in the other, or is the other with its folder or extension put right.
func isSamePlace(x, y string) bool {
	stem := func(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }
	return stem(x) == stem(y) || liesIn(x, y) || liesIn(y, x)
}

func liesIn(place, folder string) bool { return strings.HasPrefix(place, folder+"/") }

func isSameTest(x, y string) bool { return strings.Contains(x, y) || strings.Contains(y, x) }

func aimOf(a *waymark.Attempt) aim {
	if a.Call.Action.Kind != waymark.Shell {
		return aim{}
	}
	return aimOfLine(a.Subject, a.Goal, checkOf(a))
}

func aimOfLine(line, goal, check string) (found aim) {
	for _, step := range shell.Steps(line) {
		found.stashes = found.stashes || step.Goal == "git stash"
		if step.Goal == goal {
			found.read(step.Text, check == "test")
		}
	}
	return found
}

// read takes the targets of one command.
func (m *aim) read(command string, runsTests bool) {
	// What follows is a message or a script.
	command, _, _ = strings.Cut(command, "$(")
	words := strings.Fields(command)
	for len(words) > 1 && strings.Contains(words[0], "=") { // a variable, before a program that may have a path
		words = words[1:]
	}
	for i := 1; i < len(words); i++ {
		word, before := strings.Trim(words[i], `"'^$`), words[i-1]
		word, test, picksTest := strings.Cut(word, "::")
		option, value := cutOption(word)
		switch {
		case word == "--help":
			m.isHelp = true
		case runsTests && slices.Contains(testPickers, before):
			m.tests = append(m.tests, word)
		case runsTests && value != "" && slices.Contains(testPickers, option):
			m.tests = append(m.tests, value)
		case picksType(word) && !takesSetting(before):
			m.types = append(m.types, path.Ext(word))
		case isPath(word) && !takesSetting(before):
			m.paths = append(m.paths, placeOf(word))
		}
		if runsTests && picksTest {
			m.tests = append(m.tests, test)
		}
	}
}

// testPickers are the options by which runners pick tests.
var testPickers = []string{"-run", "-k", "-t", "--grep", "--tests", "--testNamePattern", "-only-testing", "-Dtest"}

// cutOption parts an option from a value in the same word, as in -run=Tax or -only-testing:Shop/Tax.
func cutOption(word string) (option, value string) {
	i := strings.IndexAny(word, "=:")
	if i < 0 {
		return word, ""
	}
	return word[:i], strings.Trim(word[i+1:], `"'^$`)
}

// placeOf leaves out the wildcard of a folder, and the query of an address.
func placeOf(word string) string {
	word, _, _ = strings.Cut(word, "?")
	return path.Clean(strings.TrimSuffix(word, "..."))
}

// isPath reports whether a word names one file, folder or address, other than the whole project.
func isPath(word string) bool {
	place := placeOf(word)
	if strings.HasPrefix(word, "-") || strings.ContainsAny(place, `=*{}[]()|\,`) {
		return false
	}
	// A version such as 1.2 has none.
	hasExtension := strings.ContainsFunc(path.Ext(place), unicode.IsLetter)
	return place != "." && (strings.Contains(word, "/") || hasExtension)
}

// picksType reports whether a word is a wildcard for the files with one extension.
func picksType(word string) bool {
	return strings.HasPrefix(path.Base(word), "*.") && !strings.Contains(word, "{")
}

// takesSetting reports whether a word is a long option, whose value says how to run and not on what.
func takesSetting(word string) bool {
	return strings.HasPrefix(word, "--") && word != "--" && !strings.Contains(word, "=")
}
