package attempt

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/digest"
	"github.com/waymark/waymark/internal/redact"
)

// concealedMark starts the text of a value that was restored from saved state.
// No text that was read as UTF-8 starts with it.
const concealedMark = "\xff\xfe"

// conceal returns what is saved in place of an argument: the sorted hashes of its pairs of
// characters, which is all that similarity needs. So even a secret that masking misses is not in clear.
func conceal(text string) string {
	if strings.HasPrefix(text, concealedMark) {
		return text
	}
	out := []byte(concealedMark)
	pairs := appendPairs(nil, text)
	slices.Sort(pairs)
	for _, pair := range pairs {
		out = binary.BigEndian.AppendUint16(out, pair)
	}
	return string(out)
}

// appendPairs gives the same pairs for a text and for its concealed form.
func appendPairs(pairs []uint16, text string) []uint16 {
	if rest, ok := strings.CutPrefix(text, concealedMark); ok {
		for ; len(rest) >= 2; rest = rest[2:] {
			pairs = append(pairs, uint16(rest[0])<<8|uint16(rest[1]))
		}
		return pairs
	}
	var previous rune
	for i, r := range redact.Secrets(text) {
		if i > 0 {
			pairs = append(pairs, uint16(digest.Mix(uint64(previous), uint64(r))))
		}
		previous = r
	}
	return pairs
}

// maskPaths masks the paths that a call keeps. It is done when the call is opened, so
// that the detectors see the same whether or not the call is saved in between.
// It reports whether there are paths, and none had a secret.
func (o *open) maskPaths() (areClear bool) {
	areClear = len(o.Reads)+len(o.Writes) > 0
	for i, read := range o.Reads {
		o.Reads[i].Path = maskPath(read.Path)
		areClear = areClear && o.Reads[i].Path == read.Path
	}
	for i, path := range o.Writes {
		o.Writes[i] = maskPath(path)
		areClear = areClear && o.Writes[i] == path
	}
	return areClear
}

// maskPath keeps paths apart that differ only in what is masked.
func maskPath(path string) string {
	masked := redact.Secrets(path)
	if masked == path {
		return path
	}
	return strings.Replace(masked, redact.Masked, fmt.Sprintf("%s%04x", redact.Masked, uint16(digest.Of(path))), 1)
}
