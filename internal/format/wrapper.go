package format

import (
	"slices"
	"strings"
	"unicode"
)

// maxWrappers bounds the searches for a closing tag. With more, the rest is all wrapper.
const maxWrappers = 64

// Front ends spell their tags in many ways, so a tag is judged by its words.
var (
	// These name a program as the speaker, or what only a program sends.
	machineWords = strings.Fields(`system sys ide editor app harness host client platform environment env runtime
		hook plugin skill subagent teammate internal injected hidden auto automated automation automatic scheduled
		cron heartbeat reminder notification delegation`)
	// A user writes these too, but alone: <context>, and not <workspace-context>.
	framingWords = strings.Fields(`context instruction prompt preamble metadata info state event notice caveat`)
	// With one of these, a framing word marks the user's own text, as in <user_prompt>.
	ownWords = strings.Fields(`user my task`)
)

// SplitPrompt separates what the user typed from the blocks that a front end has put
// round it, such as <system-instruction>. A block starts a line, outside a code fence.
// Tags that users write, such as <task>, stay in the typed text.
func SplitPrompt(prompt string) (wrappers, typed string) {
	if !strings.Contains(prompt, "<") {
		return "", prompt
	}
	var blocks []string
	var own strings.Builder
	fenced := false
	for rest := prompt; rest != ""; {
		line, _, _ := strings.Cut(rest, "\n")
		size := min(len(line)+1, len(rest))
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "```") {
			fenced = !fenced
		}
		tag := openingTag(line)
		if fenced || !isWrapperTag(tag) {
			own.WriteString(rest[:size])
			rest = rest[size:]
			continue
		}
		size = len(rest)
		if len(blocks) < maxWrappers {
			size = blockSize(rest, tag)
		}
		blocks = append(blocks, rest[:size])
		rest = rest[size:]
	}
	if blocks == nil {
		return "", prompt
	}
	return strings.Join(blocks, "\n"), strings.TrimSpace(own.String())
}

// openingTag returns the name of the tag that starts line, or "".
func openingTag(line string) string {
	rest, ok := strings.CutPrefix(line, "<")
	end := strings.IndexAny(rest, " \t/>")
	if !ok || end < 0 || !strings.Contains(rest, ">") {
		return ""
	}
	return rest[:end]
}

func isWrapperTag(tag string) bool {
	words := tagWords(tag)
	hasAny := func(class []string) bool {
		return slices.ContainsFunc(words, func(word string) bool {
			return slices.Contains(class, word) || slices.Contains(class, strings.TrimSuffix(word, "s"))
		})
	}
	isFraming := len(words) > 1 && hasAny(framingWords) && !hasAny(ownWords)
	return isFraming || hasAny(machineWords) || len(words) == 1 && strings.HasPrefix(words[0], "system")
}

// tagWords splits a name in kebab, snake or camel case into lower-case words.
func tagWords(tag string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range tag {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) })
}

// blockSize returns the length of the block that starts text. It runs to the last
// closing tag before the next block of its name, since what it wraps may quote that
// tag. One that is never closed runs to the end.
func blockSize(text, tag string) int {
	opened := strings.IndexByte(text, '>') + 1
	if strings.HasSuffix(text[:opened], "/>") {
		return opened
	}
	closing := "</" + tag + ">"
	first := strings.Index(text, closing)
	if first < 0 {
		return len(text)
	}
	limit := len(text)
	if next := strings.Index(text[first:], "<"+tag); next >= 0 {
		limit = first + next
	}
	return strings.LastIndex(text[:max(limit, first+len(closing))], closing) + len(closing)
}
