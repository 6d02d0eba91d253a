package redact

import (
	"path"
	"strings"
	"unicode/utf8"

	"github.com/waymark/waymark/internal/ascii"
)

const (
	spaces      = " \t\r\n"
	minPassword = 6  // a shorter word is not taken for a password by its looks
	minToken    = 16 // nor a shorter one for a token
)

var quotePairs = [...][2]string{
	{`\"`, `\"`}, {`"`, `"`}, {"'", "'"}, {"`", "`"}, {"“", "”"}, {"‘", "’"}, {"「", "」"}, {"**", "**"},
}

// value returns the quoted text or the word that starts at i.
func (m *search) value(i int) (v span, quoted bool) {
	for _, pair := range quotePairs {
		if !strings.HasPrefix(m.text[i:], pair[0]) {
			continue
		}
		i += len(pair[0])
		// A quote that is followed by a space or a comma closes something else.
		if n := strings.Index(m.ahead(i), pair[1]); n >= 0 && !isSpace(m.at(i)) && m.at(i) != ',' {
			return span{i, i + n}, true
		}
		break
	}
	end := i
	for end < len(m.text) && end-i < reach && !m.endsValue(end) {
		end++
	}
	return span{i, i + len(strings.TrimRight(m.text[i:end], ".,;:)}*"))}, false
}

// endsValue reports whether an unquoted value stops at i. Punctuation may be part of a
// password, so it ends one only before another setting or command.
func (m *search) endsValue(i int) bool {
	switch c := m.text[i]; c {
	case '&', ';', ',':
		next := tokenEnd(m.text, i+1)
		return next == i+1 || m.at(next) == '=' || c == ';' && m.at(next) == ' '
	case '\\':
		return m.at(i+1) == 'n' || isQuote(m.at(i+1))
	case '<':
		return m.at(i+1) == '/'
	default:
		return isSpace(c) || isQuote(c) || c >= utf8.RuneSelf
	}
}

// isPlaceholder reports whether v is a variable, a template's gap or a mask.
func (m *search) isPlaceholder(v span) bool {
	s := m.of(v)
	switch s[0] {
	case '$':
		name := s[1:tokenEnd(s, 1)]
		oneCase := name == strings.ToUpper(name) || name == strings.ToLower(name)
		isHash := len(s) > 2 && ascii.IsDigit(s[1]) // $2b$..., unlike the argument $2
		isExpanded := m.at(v.from-1) != '\''
		return oneCase && !isHash || isExpanded && !hasDigit(name)
	case '{', '<':
		return !hasDigit(s)
	case '%':
		return strings.HasPrefix(s, "%s") || len(s) <= 2 || strings.HasSuffix(s, "%")
	}
	return strings.HasPrefix(s, Masked) || strings.Trim(s, "*.xX|>=-[]()\\:?") == ""
}

// isPath reports whether s is plainly a file or a URL.
func isPath(s string) bool {
	for _, start := range [...]string{"/", "./", "../", "~/", ".env", "http://", "https://"} {
		if strings.HasPrefix(s, start) {
			return !looksRandom(s)
		}
	}
	if len(s) > 2 && (s[1:3] == `:\` || s[1:3] == ":/") {
		return true
	}
	const maxExtension = 5
	extension := strings.TrimPrefix(path.Ext(s), ".")
	return extension != "" && len(extension) <= maxExtension && isWord(extension) && !strings.ContainsAny(s, "@!#")
}

func isWord(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r < 'a' || r > 'z' })
}

// isCode reports whether an unquoted value is a call, an index or a member.
func isCode(s string) bool {
	s = strings.TrimLeft(s, "&*!")
	end := tokenEnd(s, 0)
	if end == len(s) || hasDigit(s[:end]) {
		return false
	}
	return strings.IndexByte("([<", s[end]) >= 0 || strings.IndexByte(".?:", s[end]) >= 0 && !hasDigit(s)
}

func isPathOrCode(s string) bool { return isPath(s) || isCode(s) }

// looksChosen reports whether s could be a password and is no ordinary word, path or number.
func looksChosen(s string) bool {
	if len(s) < minPassword || s[0] == '-' || isPathOrCode(s) || strings.ContainsAny(s, spaces) {
		return false
	}
	if strings.ContainsAny(s[1:len(s)-1], "!@#$%^&*") {
		return true
	}
	return hasDigit(s) && !isPhrase(s)
}

// isPhrase reports whether s is words and small numbers with marks between them, as in app-tls-2024.
func isPhrase(s string) bool {
	parts := strings.FieldsFunc(s, func(r rune) bool { return strings.ContainsRune("-_/.:=,", r) })
	for _, part := range parts {
		word := strings.TrimRight(part, "0123456789")
		hasDigitsInside := hasDigit(word) && len(part) > len("k8s")
		endsInLongNumber := len(part)-len(word) > len("2024")
		if hasDigitsInside || endsInLongNumber {
			return false
		}
	}
	return len(parts) > 1
}

// looksIssued reports whether s could be a token. A hash could, so this needs a name beside it.
func looksIssued(s string) bool { return len(s) >= minToken && looksChosen(s) }
