package loop

import (
	"strings"

	"github.com/waymark/waymark/internal/rawjson"
)

const (
	// maxEnvelope is the most JSON that is taken for the wrapping of a text, and not for data.
	maxEnvelope = 200
	// longestUnwrapped bounds the work and the memory of unwrapping.
	longestUnwrapped = 64 << 10
)

// unwrap returns the text that an answer such as {"output":"a\nb","step":3} carries, with the
// rest of the JSON as its last line. Any other answer stays as it is.
func unwrap(answer string) string {
	if !strings.HasPrefix(answer, "{") && !strings.HasPrefix(answer, "[{") || len(answer) > longestUnwrapped {
		return answer
	}
	start := payloadStart(answer[:min(len(answer), maxEnvelope)])
	if start < 0 {
		return answer
	}
	end := start
	for end < len(answer) && answer[end] != '"' {
		if answer[end] == '\\' {
			end++
		}
		end++
	}
	if end >= len(answer) || start+len(answer)-end > maxEnvelope {
		return answer
	}
	envelope := strings.ReplaceAll(answer[:start]+answer[end:], "\n", "")
	return rawjson.Unescape([]byte(answer[start:end])) + "\n" + envelope
}

// payloadStart returns where the first string under a key such as "output" begins, or -1.
func payloadStart(json string) int {
	for i := 0; ; {
		n := strings.Index(json[i:], `":`)
		if n < 0 {
			return -1
		}
		key := json[i : i+n]
		key = key[strings.LastIndexByte(key, '"')+1:]
		i += n + len(`":`)
		value := strings.TrimLeft(json[i:], " ")
		if strings.HasPrefix(value, `"`) && strings.Contains(wordClasses()[key], "payload") {
			return len(json) - len(value) + 1
		}
	}
}
