package claudecode

import (
	"slices"
	"strings"
	"unicode"
)

// maxTag is the length beyond which a "<" is not taken to open a tag.
const maxTag = 1024

// A tag is the start or the end of an element that a program wrote.
type tag struct {
	name       string
	start, end int
	closes     bool
	next       int // the index of the next tag with this name, or 0
}

// splitContext takes out the elements that the host, an editor or another front
// end adds to a prompt. One that opens the prompt and never ends takes all of it.
func splitContext(text string) (words, context string) {
	var kept, added strings.Builder
	tags := wrapperTags(text)
	done := 0
	for i, t := range tags {
		if t.closes || t.start < done {
			continue
		}
		end := elementEnd(tags, i)
		if end == 0 && kept.Len() == 0 && isBlank(text[done:t.start]) {
			end = len(text)
		}
		if end == 0 {
			continue
		}
		if before := text[done:t.start]; kept.Len() > 0 || !isBlank(before) {
			kept.WriteString(before)
		}
		added.WriteString(text[t.start:end])
		done = end
	}
	if done == 0 {
		return strings.TrimSpace(text), ""
	}
	kept.WriteString(text[done:])
	return strings.TrimSpace(kept.String()), added.String()
}

func isBlank(text string) bool { return strings.TrimLeftFunc(text, unicode.IsSpace) == "" }

// elementEnd returns where the element that starts at tags[i] ends, or 0. What it
// wraps may hold an end tag of its own, so the last of those in a row counts.
func elementEnd(tags []tag, i int) (end int) {
	for i = tags[i].next; i != 0; i = tags[i].next {
		if tags[i].closes {
			end = tags[i].end
		} else if end != 0 {
			break
		}
	}
	return end
}

// wrapperTags returns the tags of wrappers in text, in order.
func wrapperTags(text string) []tag {
	var tags []tag
	for at := 0; ; at++ {
		skipped := strings.IndexByte(text[at:], '<')
		if skipped < 0 {
			break
		}
		at += skipped
		if t, ok := wrapperTagAt(text, at); ok {
			tags = append(tags, t)
		}
	}
	// Only tags with an end tag still to come are linked, which keeps the search linear.
	following := map[string]int{}
	for i := len(tags) - 1; i >= 0; i-- {
		next, isClosed := following[tags[i].name]
		tags[i].next = next
		if isClosed || tags[i].closes {
			following[tags[i].name] = i
		}
	}
	return tags
}

func wrapperTagAt(text string, start int) (tag, bool) {
	rest := text[start+1 : min(start+maxTag, len(text))]
	length := strings.IndexAny(rest, "<>")
	if length < 0 || rest[length] != '>' || strings.HasSuffix(rest[:length], "/") {
		return tag{}, false
	}
	name, closes := strings.CutPrefix(rest[:length], "/")
	if i := strings.IndexFunc(name, unicode.IsSpace); i >= 0 {
		name = name[:i]
	}
	t := tag{name: strings.ToLower(name), start: start, end: start + length + len("<>"), closes: closes}
	return t, isWrapperName(name)
}

// isWrapperName reports whether a tag is named for the machinery around the
// conversation, in any spelling. People name theirs for what they say: <task>,
// <rules>, <context>.
func isWrapperName(name string) bool {
	words := nameWords(name)
	for _, word := range words {
		if strings.HasPrefix(word, "system") || isAmong(machinery, word) {
			return true
		}
		if len(words) > 1 && isAmong(surroundings, word) {
			return true
		}
	}
	return false
}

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
)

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
