package attempt

import (
	_ "embed"
	"strings"
	"unicode/utf8"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/ascii"
	"github.com/waymark/waymark/internal/digest"
	"github.com/waymark/waymark/internal/wordlist"
)

//go:embed noise.txt
var noiseFile string

var noiseWords = wordlist.Lazy(noiseFile)

// An answer of longAnswer bytes is a listing or a diff. Any noise is within endLines of its ends.
const (
	longAnswer = 2048
	endLines   = 6
)

// fingerprintOutput is [outputHash], but looks for noise only at the ends of a long answer.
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
	text = strings.TrimSpace(text)
	if !success {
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

// The shapes of noise, for [fits].
const (
	uuidShape    = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx"
	addressShape = "0_xxxxxx"
	dateLength   = len("2026-01-31")
)

// noiseEnd returns the end of the noise that starts with the word at start, or
// 0 if that word is not noise. It runs for every number in an output, so each case
// tries its cheapest test first.
func noiseEnd(s string, start int) int {
	const (
		uuidGroup  = 8 // characters before the first hyphen
		yearDigits = 4
		portDigits = 5
	)
	digitsEnd := span(s, start, ascii.IsDigit)
	wordEnd := span(s, digitsEnd, isAlnum)
	digits, before := digitsEnd-start, at(s, start-1)
	switch {
	// The number of a line is no noise, and the commonest of all.
	case before == ':' && digits < portDigits && at(s, digitsEnd) == ':':
		return 0
	case wordEnd-start == uuidGroup && fits(s, start, uuidShape):
		return start + len(uuidShape)
	case wordEnd-start >= len(addressShape) && s[start+1] == 'x' && fits(s, start, addressShape):
		return wordEnd
	case digits == yearDigits && isDateAndTime(s, start):
		return span(s, start+dateLength+1, isClock)
	case digitsEnd == wordEnd && isUnixTime(s[start:digitsEnd]):
		return span(s, start, isDecimal)
	case before != ':' && isTimeOfDay(s, start, digits):
		return span(s, start, isClock)
	// The process in a system log: program[412]:
	case before == '[' && digits >= 2 && fits(s, digitsEnd, "]:") && isAlnum(at(s, start-2)):
		return digitsEnd
	case before == ':' && digits == portDigits && s[start:digitsEnd] >= firstChosenPort && isHost(s[:start-1]):
		return digitsEnd
	}
	if end := durationEnd(s, start); end > 0 {
		return end
	}
	if isLabelled(s, start) && !isCount(s, digitsEnd) {
		return span(s, start, isNameByte)
	}
	return 0
}

// firstChosenPort starts the range from which the system picks a port for a program.
const firstChosenPort = "32768"

// isDateAndTime leaves out a date before a comma, which is a column of a table.
func isDateAndTime(s string, start int) bool {
	return at(s, start+dateLength) != ',' && (fits(s, start, "9999-99-99_99") || fits(s, start, "9999/99/99 99"))
}

// isUnixTime reports whether a number is the seconds or milliseconds since 1970 of a time
// from 2017 to 2033.
func isUnixTime(number string) bool {
	const secondDigits, millisecondDigits = 10, 13
	hasLength := len(number) == secondDigits || len(number) == millisecondDigits
	return hasLength && number[0] == '1' && number[1] >= '5'
}

// isTimeOfDay reports whether the digits at start are the hours of "09:30" or "9:30:00".
func isTimeOfDay(s string, start, digits int) bool {
	if digits == 1 {
		return fits(s, start, "9:99:99")
	}
	return digits == 2 && fits(s, start, "99:99") && !ascii.IsDigit(at(s, start+len("99:99")))
}

// durationEnd reads "0.31s", "5 seconds" or "1m2.5s".
func durationEnd(s string, i int) (end int) {
	for ascii.IsDigit(at(s, i)) {
		i = span(s, i, isDecimal)
		if at(s, i) == ' ' {
			i++
		}
		unit := span(s, i, ascii.IsLetter)
		if at(s, i) >= utf8.RuneSelf {
			unit = chineseUnitEnd(s, i)
		}
		if unit <= i || noiseWords()[s[i:unit]] != "unit" || strings.IndexByte("_/=", at(s, unit)) >= 0 {
			break
		}
		i, end = unit, unit
	}
	if ascii.IsDigit(at(s, end)) { // part of a name, such as 3s4x
		return 0
	}
	return end
}

// chineseUnitEnd returns the end of the unit of one or two characters at i, which needs no
// space after it. If there is none, it returns i or less.
func chineseUnitEnd(s string, i int) int {
	end := min(i+2*hanBytes, len(s))
	for end > i && noiseWords()[s[i:end]] != "unit" {
		end -= hanBytes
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
	return class == "label" || class == "unit" && fits(s, i-1, "_ms") && !ascii.IsDigit(at(s, i-2))
}

// wordBefore returns the class and the start of the word that ends a few
// separators before i.
func wordBefore(s string, i int) (class string, start int) {
	const maxSeparators, maxWord = 4, 16
	end := i
	for end > 0 && i-end < maxSeparators && isSeparator(s[end-1]) {
		end--
	}
	var buffer [maxWord]byte
	n := len(buffer)
	for start = end; n > 0 && ascii.IsLetter(at(s, start-1)); start-- {
		n--
		buffer[n] = s[start-1] | lowerCaseBit
	}
	// In main.ts:12 and src/node:3 the word belongs to a file's name.
	if c := at(s, start-1); end-start < 2 || c == '.' || c == '/' && at(s, end) != '-' {
		return "", start
	}
	return noiseWords()[string(buffer[n:])], start
}

// isCount reports whether the number that ends at i counts something, as in
// "process 3 files": it has one or two digits, and a plural follows.
func isCount(s string, i int) bool {
	return at(s, i) == ' ' && !ascii.IsDigit(at(s, i-3)) && at(s, span(s, i+1, ascii.IsLetter)-1) == 's'
}

// isHost reports whether s ends in localhost or an IP address.
func isHost(s string) bool {
	if strings.HasSuffix(s, "localhost") || strings.HasSuffix(s, "]") {
		return true
	}
	const lastTwoParts = len("9.255.255")
	return ascii.IsDigit(at(s, len(s)-1)) && strings.Count(s[max(len(s)-lastTwoParts, 0):], ".") >= 2
}
