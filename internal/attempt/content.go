package attempt

import (
	"slices"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/ascii"
	"github.com/waymark/waymark/internal/digest"
)

// contentHash fingerprints the lines of a file from line first on. A read tool
// numbers its lines and cat does not, so a number that is the right one for its
// line is left out, as are the line ends.
func contentHash(text string, first int) uint64 {
	var hash uint64
	number := first
	for line := range strings.Lines(strings.TrimRight(text, "\r\n")) {
		line = strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
		hash = digest.Add(hash, withoutNumber(line, number))
		number++
	}
	return hash
}

func withoutNumber(line string, number int) string {
	i, n := 0, 0
	for at(line, i) == ' ' {
		i++
	}
	for ; ascii.IsDigit(at(line, i)) && n <= number; i++ {
		n = n*10 + int(line[i]-'0')
	}
	if n != number {
		return line
	}
	for _, separator := range [...]string{"\t", "→", ": ", "| ", "|", ":"} {
		if rest, ok := strings.CutPrefix(line[i:], separator); ok {
			return rest
		}
	}
	return line
}

// contentKeys are the hashes of the arguments that hold the whole text of a file.
var contentKeys = [...]uint64{digest.Of("content"), digest.Of("contents"), digest.Of("file_text"), digest.Of("text")}

// WrittenText returns the fingerprint of the text with which a call fills one file, or 0.
func WrittenText(a *waymark.Attempt) uint64 {
	for _, value := range a.Values {
		if len(a.Writes) == 1 && slices.Contains(contentKeys[:], value.Key) {
			return value.Hash
		}
	}
	return 0
}
