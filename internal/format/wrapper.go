package format

import (
	"cmp"
	"strings"
	"unicode"
)

// maxTag is the length beyond which a "<" is not taken to open a tag.
const maxTag = 1024

// A tag is the start or the end of an element that a program may have written.
type tag struct {
	name       string
	suspicion  suspicion
	start, end int
	closes     bool
	isEmpty    bool // as in <ide_file/>
	next       int  // the index of the next tag with this name, or 0
}

// SplitPrompt separates what the user typed from the elements that the host, an editor
// or another front end has put round it, such as <system-instruction>. Its rules:
//   - A tag in a code fence is the user's.
//   - An element that starts a line is a wrapper if its name is likely a program's.
//     If it never ends, it takes the rest of the prompt.
//   - Within a line, it must have an end tag and a name that is certainly a program's.
func SplitPrompt(prompt string) (wrappers []string, typed string) {
	tags := wrapperTags(prompt)
	if len(tags) == 0 {
		return nil, prompt
	}
	var kept strings.Builder
	done := 0
	fenceEnd := 0
	searched := 0 // for fences, which count only in the user's own text
	for i, t := range tags {
		if t.closes || t.start < max(done, fenceEnd) {
			continue
		}
		fenceEnd = endOfFence(prompt, max(searched, done, fenceEnd), t.start)
		searched = t.start
		if fenceEnd > 0 {
			continue
		}
		before := prompt[done:t.start]
		end := wrapperEnd(tags, i, endsInIndent(before), len(prompt))
		if end == 0 {
			continue
		}
		kept.WriteString(before)
		wrappers = append(wrappers, prompt[t.start:end])
		done = end
	}
	if wrappers == nil {
		return nil, prompt
	}
	kept.WriteString(prompt[done:])
	return wrappers, strings.TrimSpace(kept.String())
}

// endOfFence returns the end of a code fence that opens in text[from:at] and closes
// after at, or 0. One that never closes is no fence: it would hide what a host appends.
func endOfFence(text string, from, at int) int {
	for {
		opened := afterFenceMark(text[:at], from)
		if opened == 0 {
			return 0
		}
		from = afterFenceMark(text, opened)
		if from == 0 || from > at {
			return from
		}
	}
}

// afterFenceMark returns the end of the next ``` that starts a line, or 0.
func afterFenceMark(text string, from int) int {
	const mark = "```"
	for {
		before, _, found := strings.Cut(text[from:], mark)
		if !found {
			return 0
		}
		start := from + len(before)
		from = start + len(mark)
		if endsInIndent(text[:start]) {
			return from
		}
	}
}

// endsInIndent reports whether the last line of text is blank.
func endsInIndent(text string) bool {
	text = strings.TrimRightFunc(text, func(r rune) bool { return r != '\n' && unicode.IsSpace(r) })
	return text == "" || strings.HasSuffix(text, "\n")
}

// wrapperEnd returns where the wrapper that tags[i] opens ends, or 0 if it opens none.
func wrapperEnd(tags []tag, i int, startsLine bool, promptEnd int) int {
	switch t := tags[i]; {
	case startsLine && t.isEmpty:
		return t.end
	case startsLine:
		return cmp.Or(elementEnd(tags, i), promptEnd)
	case t.suspicion == certain && !t.isEmpty:
		return elementEnd(tags, i)
	}
	return 0
}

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

// wrapperTags returns the suspect tags in text, in order.
func wrapperTags(text string) []tag {
	var tags []tag
	for at := 0; ; at++ {
		skipped := strings.IndexByte(text[at:], '<')
		if skipped < 0 {
			break
		}
		at += skipped
		if t := tagAt(text, at); t.suspicion != usersOwn {
			tags = append(tags, t)
		}
	}
	// Only tags with an end tag still to come are linked, which keeps the search linear.
	following := map[string]int{}
	for i := len(tags) - 1; i >= 0; i-- {
		next, isClosed := following[tags[i].name]
		tags[i].next = next
		if !tags[i].isEmpty && (isClosed || tags[i].closes) {
			following[tags[i].name] = i
		}
	}
	return tags
}

// tagAt returns the zero tag if the "<" at start opens none.
func tagAt(text string, start int) tag {
	rest := text[start+1 : min(start+maxTag, len(text))]
	length := strings.IndexAny(rest, "<>")
	if length < 0 || rest[length] != '>' {
		return tag{}
	}
	name, isEmpty := strings.CutSuffix(rest[:length], "/")
	name, closes := strings.CutPrefix(name, "/")
	if i := strings.IndexFunc(name, unicode.IsSpace); i >= 0 {
		name = name[:i]
	}
	return tag{
		name:      strings.ToLower(name),
		suspicion: suspect(name),
		start:     start,
		end:       start + length + len("<>"),
		closes:    closes,
		isEmpty:   isEmpty,
	}
}
