package redact

import (
	"strings"
	"unicode/utf8"
)

// authorization masks what follows the scheme of a header, whatever the scheme.
func (m *search) authorization(i int) {
	operator, next := m.operator(i)
	if operator == "" && m.at(next) != ',' {
		return
	}
	first, _ := m.value(m.skip(next, " ,\\\"'`"))
	second, _ := m.value(m.skip(first.to, " "))
	scheme, text := m.of(first), m.of(second)
	switch {
	case looksIssued(scheme), isMixed(scheme):
		m.mask(first)
	case m.at(first.to) != ' ':
	case classOf(scheme) != "" && classOf(scheme) != "prose" && classOf(text) != "prose":
		m.assigned(second, credential)
	case looksChosen(text), len(text) >= minToken:
		m.assigned(second, credential)
	}
}

// cookies masks every value of a cookie header or option.
func (m *search) cookies(i int) {
	_, next := m.operator(i)
	next = m.skip(next, " \\\"'")
	if v, _ := m.value(next); next > i && !strings.Contains(m.of(v), "=") && looksIssued(m.of(v)) {
		m.mask(v)
	}
	for next > i {
		end := next + len(m.ahead(next)) - len(strings.TrimLeftFunc(m.ahead(next), isCookieName))
		if m.at(end) != '=' {
			return
		}
		v, _ := m.value(end + 1)
		m.assigned(v, credential)
		if m.at(v.to) != ';' || v.to-i > 4*reach {
			return
		}
		next = m.skip(v.to+1, " ")
	}
}

func isCookieName(r rune) bool { return r == '.' || r < utf8.RuneSelf && isNameByte(byte(r)) }
