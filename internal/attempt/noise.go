package attempt

import (
	_ "embed"
	"math/bits"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/digest"
	"github.com/waymark/waymark/internal/wordlist"
)

//go:embed noise.txt
var noiseFile string

var noiseWords = wordlist.Lazy(noiseFile)

// A long answer is a listing or a diff, with any noise at its ends.
const (
	longAnswer = 2048
	endLines   = 6
)

func (o *open) fingerprintOutput(text string) uint64 {
	success := o.Outcome == waymark.Success || o.Outcome == waymark.Unknown
	if !success || !o.Inspects || o.Checks != nil || len(text) < longAnswer {
		return outputHash(text, success)
	}
	head, tail := 0, len(text)
	for range endLines {
		head += strings.IndexByte(text[head:tail], '\n') + 1
		tail = head + max(strings.LastIndexByte(text[head:tail], '\n'), 0)
	}
	return digest.Mix(digest.Add(outputHash(text[:head], true), text[head:tail]), outputHash(text[tail:], true))
}

// outputHash fingerprints output without what changes from run to run:
// durations, times, process and request ids, addresses and temporary folders.
// Counts and names stay. Temporary folders matter in errors, and searching for
// them is slow, so they stay in the output of a success.
func outputHash(text string, success bool) uint64 {
	if text = strings.TrimSpace(text); !success {
		text = withoutTemporaryFolders(text)
	}
	var hash uint64
	kept := 0 // where the text that is not hashed yet starts
	for i := nextDigit(text, 0); i < len(text); i = nextDigit(text, i) {
		start := i
		for start > kept && isAlnum(text[start-1]) {
			start--
		}
		end := noiseEnd(text, start)
		if end <= i {
			i = span(text, i, isAlnum)
			continue
		}
		// Padding and the parts of "1m 2s" vary with the value.
		if between := strings.TrimRight(text[kept:start], " "); between != "" {
			hash = digest.Add(hash, between)
		}
		kept, i = end, end
	}
	return digest.Add(hash, text[kept:])
}

// QuietHash fingerprints a part of the output of a call without its noise. What a read
// shows has none.
func QuietHash(a *waymark.Attempt, text string) uint64 {
	if a.Reads != nil {
		return digest.Of(text)
	}
	return outputHash(text, Finished(a))
}

// nextDigit returns the offset of the first digit from i on, or len(s).
func nextDigit(s string, i int) int {
	const ones = 0x0101010101010101
	for ; i+8 <= len(s); i += 8 {
		// A byte is a digit if, less '0', adding 118 leaves its top bit clear.
		w := digest.Word(s[i:]) ^ ones*'0'
		if digits := ^(w&(ones*0x7F) + ones*118 | w) & (ones * 0x80); digits != 0 {
			return i + bits.TrailingZeros64(digits)/8
		}
	}
	for i < len(s) && !isDigit(s[i]) {
		i++
	}
	return i
}

// noiseEnd returns the end of the noise that starts with the word at start, or
// 0 if that word is not noise.
func noiseEnd(s string, start int) int {
	digits := span(s, start, isDigit)
	word := span(s, digits, isAlnum)
	n, before := digits-start, at(s, start-1)
	switch {
	case before == ':' && n < 5 && at(s, digits) == ':': // the number of a line, and the commonest of all
		return 0
	case word-start == 8 && fits(s, start, "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx"):
		return start + 36
	case word-start >= 8 && fits(s, start, "0_xxxxxx") && s[start+1] == 'x':
		return word
	case n == 4 && at(s, start+10) != ',' && (fits(s, start, "9999-99-99_99") || fits(s, start, "9999/99/99 99")):
		return span(s, start+11, isClock)
	case n == word-start && (n == 10 || n == 13) && s[start] == '1' && s[start+1] >= '5': // seconds or milliseconds since 1970
		return span(s, start, isDecimal)
	case before != ':' && (n == 2 && fits(s, start, "99:99") && !isDigit(at(s, start+5)) || n == 1 && fits(s, start, "9:99:99")):
		return span(s, start, isClock)
	case before == '[' && n >= 2 && fits(s, digits, "]:") && isAlnum(at(s, start-2)): // program[pid]:
		return digits
	case before == ':' && n == 5 && s[start:digits] >= "32768" && isHost(s[:start-1]): // a port that the system chose
		return digits
	}
	if end := durationEnd(s, start); end > 0 {
		return end
	}
	if isLabelled(s, start) && !isCount(s, digits) {
		return span(s, start, func(c byte) bool { return isAlnum(c) || c == '-' || c == '_' || c == '.' })
	}
	return 0
}

// durationEnd reads "0.31s", "5 seconds" or "1m2.5s".
func durationEnd(s string, i int) (end int) {
	for isDigit(at(s, i)) {
		if i = span(s, i, isDecimal); at(s, i) == ' ' {
			i++
		}
		unit := span(s, i, isLetter)
		if at(s, i) >= 0x80 { // these units need no space after them
			for unit = min(i+6, len(s)); unit > i && noiseWords()[s[i:unit]] != "unit"; {
				unit -= 3
			}
		}
		if unit <= i || noiseWords()[s[i:unit]] != "unit" || strings.IndexByte("_/=", at(s, unit)) >= 0 {
			break
		}
		i, end = unit, unit
	}
	if isDigit(at(s, end)) { // part of a name, such as 3s4x
		return 0
	}
	return end
}

// isLabelled reports whether the words before start announce noise, as in
// "pid 412" and "request_id=f3a9".
func isLabelled(s string, start int) bool {
	class, i := wordBefore(s, start)
	if class == "identifier" {
		class, _ = wordBefore(s, i)
		return class == "label" || class == "id"
	}
	return class == "label" || class == "unit" && fits(s, i-1, "_ms") && !isDigit(at(s, i-2))
}

// wordBefore returns the class and the start of the word that ends a few
// separators before i.
func wordBefore(s string, i int) (class string, start int) {
	end := i
	for end > 0 && i-end < 4 && isSeparator(s[end-1]) {
		end--
	}
	var buffer [16]byte
	n := len(buffer)
	for start = end; n > 0 && isLetter(at(s, start-1)); start-- {
		n--
		buffer[n] = s[start-1] | 0x20
	}
	// In main.ts:12 and src/node:3 the word belongs to a file's name.
	if c := at(s, start-1); end-start < 2 || c == '.' || c == '/' && at(s, end) != '-' {
		return "", start
	}
	return noiseWords()[string(buffer[n:])], start
}

// isCount reports whether the number that ends at i counts something, as in
// "process 3 files".
func isCount(s string, i int) bool {
	return at(s, i) == ' ' && !isDigit(at(s, i-3)) && at(s, span(s, i+1, isLetter)-1) == 's'
}

func isHost(s string) bool {
	return strings.HasSuffix(s, "localhost") || strings.HasSuffix(s, "]") || isDigit(at(s, len(s)-1)) && strings.Count(s[max(len(s)-9, 0):], ".") >= 2
}

// withoutTemporaryFolders drops the generated name that follows /tmp/ and its
// like on other systems. A plain file there keeps its name.
func withoutTemporaryFolders(s string) string {
	for _, root := range [...]string{"/tmp/", "/T/", `\Temp\`, "/Temp/"} {
		// Slashes are common, so a rarer letter is looked for first.
		if !strings.Contains(s, root[max(strings.IndexByte(root, 'm'), 1):]) || !strings.Contains(s, root) {
			continue
		}
		parts := strings.Split(s, root)
		for i, part := range parts[1:] {
			end := span(part, 0, func(c byte) bool { return isAlnum(c) || c == '-' || c == '_' || c == '.' })
			name := part[:end]
			if c := at(part, end); c == '/' || c == '\\' || strings.HasPrefix(name, "tmp") || nextDigit(name, 0) < end && !strings.Contains(name, ".") {
				parts[i+1] = part[end:]
			}
		}
		s = strings.Join(parts, root)
	}
	return s
}

// fits reports whether s has the shape at offset i: 9 is a digit, x a hex digit,
// _ any byte, and anything else itself.
func fits(s string, i int, shape string) bool {
	for k := range len(shape) {
		c, want := at(s, i+k), shape[k]
		ok := c == want && want != 'x' || want == '9' && isDigit(c) || want == '_' && c != 0 || want == 'x' && (isDigit(c) || c|0x20-'a' < 6)
		if !ok {
			return false
		}
	}
	return true
}

// at returns s[i], or 0 outside s.
func at(s string, i int) byte {
	if uint(i) < uint(len(s)) {
		return s[i]
	}
	return 0
}

// span returns the end of the run of bytes from i that are in the class.
func span(s string, i int, in func(byte) bool) int {
	for i < len(s) && in(s[i]) {
		i++
	}
	return i
}

func isDigit(c byte) bool   { return c-'0' < 10 }
func isLetter(c byte) bool  { return c|0x20-'a' < 26 }
func isAlnum(c byte) bool   { return isDigit(c) || isLetter(c) }
func isDecimal(c byte) bool { return isDigit(c) || c == '.' }
func isClock(c byte) bool {
	return isDecimal(c) || c == ':' || c == ',' || c == '_' || c == '-' || c == '+' || c == 'Z'
}
func isSeparator(c byte) bool {
	return c == ' ' || c == ':' || c == '=' || c == '#' || c == '"' || c == '\'' || c == '-' || c == '_' || c == '('
}
