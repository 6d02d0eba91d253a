package redact

import (
	"strings"

	"github.com/waymark/waymark/internal/ascii"
)

// privateKeys finds armoured keys, even if one end is cut off.
func (m *search) privateKeys() {
	const label, end = "PRIVATE KEY", "-----END"
	for i := 0; ; {
		n := strings.Index(m.text[i:], label)
		if n < 0 {
			break
		}
		before := m.behind(i + n)
		previous := i
		i += n + len(label)
		heading := before[max(strings.LastIndex(before, "--"), 0):]
		switch {
		case strings.Contains(heading, "BEGIN"):
			length := strings.Index(m.text[i:], end)
			if length < 0 {
				length = len(m.text) - i
			}
			m.found = append(m.found, span{m.skip(i, " BLOCK"), i + length})
			i += length
		case strings.HasPrefix(heading, "--END") && previous == 0:
			m.mask(span{0, i - len(label) - len(heading)})
		}
	}
	if i := strings.Index(m.text, "Private-Lines:"); i >= 0 { // PuTTY
		m.mask(span{i + len("Private-Lines:"), len(m.text)})
	}
}

// shortestToken is the length of a vendor's shortest prefix and eight characters.
const shortestToken = 11

// randomTokens finds what is a secret by its looks alone.
func (m *search) randomTokens() {
	for i := 0; i < len(m.text); i++ {
		start := i
		i = tokenEnd(m.text, i)
		for m.at(i) == '/' || m.at(i) == '+' {
			i = tokenEnd(m.text, i+1)
		}
		if isBase64(m.text[start:i]) {
			m.mask(span{start, i})
		}
	}
	for i := 0; i < len(m.text); i++ {
		start := i
		i = tokenEnd(m.text, i)
		token := m.text[start:i]
		if len(token) < shortestToken {
			continue
		}
		isJWT := strings.HasPrefix(token, "eyJ") && len(token) > shortestToken
		if !isJWT && !hasVendorPrefix(token) && !m.isRandom(span{start, i}) {
			continue
		}
		// Signed tokens have several parts. A file's extension is none of them.
		for m.at(i) == '.' && tokenEnd(m.text, i+1) > i+1 {
			end := tokenEnd(m.text, i+1)
			if isWord(m.text[i+1 : end]) {
				break
			}
			i = end
		}
		m.mask(span{start, i})
	}
}

// isRandom leaves out the id of a call, and the generated name of a folder, which has no capitals.
func (m *search) isRandom(v span) bool {
	token := m.of(v)
	if !looksRandom(token) {
		return false
	}
	isIdentifier := secretWords()[token[:strings.IndexAny(token, "_-")+1]] == "identifier"
	isFolder := m.at(v.from-1) == '/' && token == strings.ToLower(token)
	return !isIdentifier && !isFolder
}

// isBase64 tells a key with slashes in it from a path, whose parts are mostly words.
func isBase64(s string) bool {
	const minLength = 24
	if len(s) < minLength || !hasUpper(s) || strings.ContainsAny(s, "-_") || !strings.ContainsAny(s, "/+") {
		return false
	}
	plain := 0
	for part := range strings.SplitSeq(s, "/") {
		if part == strings.ToLower(part) {
			plain += len(part)
		}
	}
	return plain*5 < len(s) && looksRandom(s)
}

func hasVendorPrefix(token string) bool {
	const minPrefix, maxPrefix, minRest = 3, 11, 8
	for n := minPrefix; n <= maxPrefix && n+minRest <= len(token); n++ {
		// A prefix ends in a separator, or has four letters and none.
		mayEndPrefix := n == len("AKIA") || token[n-1] == '_' || token[n-1] == '-'
		if !mayEndPrefix || secretWords()[token[:n]] != "prefix" {
			continue
		}
		rest := token[n:]
		unbroken := len(rest) >= minToken && !strings.ContainsAny(rest, "-_")
		return unbroken || !isPhrase(rest) && hasDigit(rest)
	}
	return false
}

// looksRandom reports whether a long token keeps switching between digits, capitals and
// small letters. Names do not. Hashes, dates and UUIDs do, so their parts are left out.
func looksRandom(token string) bool {
	const minLength, minUnbroken = 20, 10
	if len(token) < minLength {
		return false
	}
	length, switches, longest := 0, 0, 0
	for part := range strings.FieldsFuncSeq(token, func(r rune) bool { return r == '-' || r == '_' }) {
		if isWord(part) || isHash(part) {
			continue
		}
		length += len(part)
		longest = max(longest, len(part))
		switches += countSwitches(part)
	}
	if !hasDigit(token) {
		switches /= 2 // a name may be made of very short words
	}
	if longest >= minLength && token == strings.ToLower(token) {
		switches += switches / 2 // without capitals there are fewer kinds to switch between
	}
	return length >= minLength && longest >= minUnbroken && switches*10 >= length*3
}

// isHash allows a letter or two before the digits, as in git's g1a2b3c.
func isHash(s string) bool { return len(strings.TrimRight(s, "0123456789abcdefABCDEF")) <= 2 }

// countSwitches counts the changes between kinds of character, but not those around a capitalised word.
func countSwitches(s string) (n int) {
	for i := 1; i < len(s); i++ {
		previous, c := s[i-1], s[i]
		isCapitalised := ascii.IsUpper(c) && i+2 < len(s) && isWord(s[i+1:i+3])
		startsWord := isCapitalised && strings.ContainsAny(s[i:i+3], "aeiou")
		switch {
		case ascii.IsDigit(previous) != ascii.IsDigit(c):
			n++
		case ascii.IsLower(previous) && ascii.IsUpper(c) && !startsWord:
			n += 2
		}
	}
	return n
}
