package format

import (
	"slices"
	"strings"
	"unicode"
)

// A suspicion is how surely a tag's name belongs to a program. Front ends spell their
// tags in many ways, so a name is judged by its words. People name theirs for what they
// say: <task>, <rules>, <context>.
type suspicion int

const (
	usersOwn suspicion = iota
	likely             // a wrapper only where it starts a line
	certain
)

var (
	// machinery names a speaker or a mechanism other than the user.
	machinery = []string{
		"sys", "developer", "harness", "ide", "teammate", "subagent", "peer", "channel", "injected",
		"reminder", "notification", "heartbeat", "tick", "scheduled", "wakeup", "cron",
	}
	// surroundings names what a front end reports on. Alone, each is a heading that
	// a person might write.
	surroundings = []string{
		"host", "app", "client", "platform", "runtime", "editor", "environment", "env", "workspace", "session",
		"hook", "agent", "assistant", "tool", "event", "monitor", "metadata", "attached", "internal", "hidden", "auto",
	}
	// programs names what can send text of its own, but also occurs in pasted markup.
	programs = []string{
		"host", "app", "client", "platform", "runtime", "editor", "environment", "env", "hook", "plugin", "skill",
		"internal", "hidden", "auto", "automated", "automation", "automatic", "delegation",
	}
	// A user writes these too, but alone: <context>, and not <project-context>.
	framings = []string{"context", "instruction", "prompt", "preamble", "info", "state", "notice", "caveat"}
	// With one of these, a framing word marks the user's own text, as in <user_prompt>.
	owners = []string{"user", "my", "task"}
)

func suspect(name string) suspicion {
	words := nameWords(name)
	hasAny := func(class []string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return isAmong(class, word) })
	}
	namesSystem := slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(word, "system") })
	isCompound := len(words) > 1
	switch {
	case namesSystem, hasAny(machinery), isCompound && hasAny(surroundings):
		return certain
	case hasAny(programs), isCompound && hasAny(framings) && !hasAny(owners):
		return likely
	}
	return usersOwn
}

// nameWords splits a name at punctuation and at the humps of camel case.
func nameWords(name string) []string {
	var spaced strings.Builder
	afterLower := false
	for _, r := range name {
		if afterLower && unicode.IsUpper(r) {
			spaced.WriteByte(' ')
		}
		afterLower = unicode.IsLower(r)
		switch {
		case unicode.IsLetter(r), unicode.IsDigit(r):
			spaced.WriteRune(unicode.ToLower(r))
		case strings.ContainsRune("-_:.", r):
			spaced.WriteByte(' ')
		default:
			return nil // an address or a comparison
		}
	}
	return strings.Fields(spaced.String())
}

// isAmong reports whether a word or its singular is in a class.
func isAmong(class []string, word string) bool {
	return slices.Contains(class, word) || slices.Contains(class, strings.TrimSuffix(word, "s"))
}
