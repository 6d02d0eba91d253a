package loop

import (
	"strings"

	"github.com/waymark/waymark/internal/rawjson"
)

const (
	// maxEnvelope is the most markup that is taken for the wrapping of a text, and not for data.
	maxEnvelope = 200
	// longestUnwrapped bounds the work and the memory of unwrapping.
	longestUnwrapped = 64 << 10
)

// unwrap returns the text that an answer carries in JSON or in tags, as {"output":"a\nb","step":3}
// and <output>a</output> do, with all the rest as its last line. Any other answer stays as it is.
func unwrap(answer string) string {
	isJSON := strings.HasPrefix(answer, "{") || strings.HasPrefix(answer, "[{")
	var start, end int
	switch {
	case len(answer) > longestUnwrapped:
	case isJSON:
		start, end = payloadInJSON(answer)
	case strings.HasPrefix(answer, "<"):
		start, end = payloadInTags(answer)
	}
	if start == 0 || end < start || start+len(answer)-end > maxEnvelope {
		return answer
	}
	text := answer[start:end]
	if isJSON {
		text = rawjson.Unescape([]byte(text))
	}
	return text + "\n" + strings.ReplaceAll(answer[:start]+answer[end:], "\n", "")
}

func isPayload(name string) bool { return strings.Contains(wordClasses()[name], "payload") }

// payloadInJSON returns the bounds of the first string under a key such as "output", or zeros.
func payloadInJSON(json string) (start, end int) {
	head := json[:min(len(json), maxEnvelope)]
	for rest := head; ; {
		before, after, found := strings.Cut(rest, `":`)
		if !found {
			return 0, 0
		}
		rest = strings.TrimLeft(after, " ")
		if strings.HasPrefix(rest, `"`) && isPayload(before[strings.LastIndexByte(before, '"')+1:]) {
			start = len(head) - len(rest) + 1
			return start, closingQuote(json, start)
		}
	}
}

// closingQuote returns the end of the JSON string whose text starts at i, or 0.
func closingQuote(json string, i int) int {
	for ; i < len(json); i++ {
		switch json[i] {
		case '"':
			return i
		case '\\':
			i++
		}
	}
	return 0
}

// payloadInTags returns the bounds of the innermost element such as <output> near the start, or zeros.
func payloadInTags(text string) (start, end int) {
	head := text[:min(len(text), maxEnvelope)]
	for rest := head; ; {
		before, after, found := strings.Cut(rest, ">")
		if !found {
			return start, end
		}
		rest = after
		if name := before[strings.LastIndexByte(before, '<')+1:]; isPayload(name) {
			start, end = len(head)-len(rest), strings.LastIndex(text, "</"+name+">")
		}
	}
}
