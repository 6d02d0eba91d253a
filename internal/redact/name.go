package redact

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/waymark/waymark/internal/ascii"
)

// namedValues finds the values that follow the names of credentials.
func (m *search) namedValues() {
	for i := 0; i < len(m.text); i++ {
		name := span{i, tokenEnd(m.text, i)}
		i = name.to
		if name.to-name.from < 2 || m.isInsideSecret(name.from) {
			continue
		}
		switch text := m.of(name); {
		case hasSuffixFold(text, "authorization"):
			m.authorization(name.to)
		case hasSuffixFold(text, "cookie"):
			m.cookies(name.to)
		case strings.EqualFold(text, "identified"):
			m.identifiedBy(name.to)
		case m.at(name.from-1) == '/' && m.at(name.to) == ':' && m.at(name.to+1) == ' ':
			// a file, and an error about it
		case m.at(name.to) == '(' && signsIn(text):
			m.arguments(name.to)
			m.named(name)
		case text == "1Password": // a product
		case strings.EqualFold(text, "pass") && m.at(name.to) != '=' && !m.isFollowedBySecret(name.to):
			// a verb or a verdict
		default:
			m.named(name)
		}
	}
}

func (m *search) named(name span) {
	if sure := meaningOf(m.of(name)); sure != ordinary {
		m.valueBeforeName(name, sure)
		m.afterName(name, sure)
	}
}

// signsIn reports whether a function, by its name, may be given a password without a label.
func signsIn(function string) bool {
	return slices.ContainsFunc(signingIn[:], func(verb string) bool { return hasSuffixFold(function, verb) })
}

var signingIn = [...]string{
	"login", "logon", "signin", "sign_in", "connect", "connection", "auth", "authenticate", "credential", "credentials",
}

// arguments masks the strings after the first in a call, if they look like passwords.
func (m *search) arguments(open int) {
	for i := open; i-open < reach && m.at(i) != ')' && i < len(m.text); i++ {
		if m.text[i] != ',' {
			continue
		}
		if v, quoted := m.value(m.skip(i+1, spaces)); quoted && isMixed(m.of(v)) {
			m.mask(v)
			i = v.to
		}
	}
}

func (m *search) isInsideSecret(i int) bool {
	if len(m.found) == 0 {
		return false
	}
	latest := m.found[len(m.found)-1]
	return latest.from <= i && i < latest.to
}

func (m *search) isFollowedBySecret(i int) bool {
	operator, next := m.operator(i)
	v, quoted := m.value(next)
	if operator == "" {
		return isMixed(m.of(v))
	}
	return quoted && m.at(next) != '`' || looksChosen(m.of(v)) && !strings.HasPrefix(m.of(v), "Test")
}

func hasSuffixFold(s, suffix string) bool {
	return len(s) >= len(suffix) && strings.EqualFold(s[len(s)-len(suffix):], suffix)
}

// operator reads what assigns a value to the name that ends at i, and returns where the value starts.
func (m *search) operator(i int) (operator string, next int) {
	i = m.skip(m.skip(i, "\\\"'`]*"), spaces)
	for _, operator := range [...]string{"==", "::", ":=", "=>", ":-", "?=", "=", ":", "：", "＝"} {
		if strings.HasPrefix(m.text[i:], operator) {
			return operator, m.skip(i+len(operator), spaces)
		}
	}
	return "", i
}

// afterName finds the value in each of the ways that code, commands and sentences give one.
func (m *search) afterName(name span, sure meaning) {
	operator, next := m.operator(name.to)
	isQuoted := isQuote(m.at(name.from-1)) && (isQuote(m.at(name.to)) || m.at(name.to) == '\\')
	isFlag := m.at(name.from) == '-'
	switch {
	case operator == "::":
	case operator == "==":
		m.literal(m.skip(next, "= "), sure)
	case operator != "":
		m.assignment(name, operator, next, sure)
	case m.at(name.to) == '>' && m.at(name.from-1) != '/':
		if v, _ := m.value(m.skip(name.to+1, spaces)); m.at(m.skip(v.to, spaces)) == '<' {
			m.assigned(v, sure)
		}
	case m.at(name.to) == '(':
		m.literal(name.to+1, min(sure, m.certaintyOfCall(name)))
	case hasPrefixFold(m.text[next:], "value"):
		if operator, next := m.operator(next + len("value")); operator != "" {
			v, _ := m.value(next)
			m.assigned(v, sure)
		}
	case isQuoted && m.at(name.to) != '`' && m.at(next) == ',':
		m.secondArgument(name, m.skip(next+1, spaces), sure)
	case isFlag && isSpace(m.at(name.to)):
		if v, _ := m.value(m.skip(name.to, spaces)); m.at(v.from) != '-' {
			m.assigned(v, sure)
		}
	case isSpace(m.at(name.to)) || m.at(name.to) == '\'':
		m.sentence(name, sure)
	case m.at(name.to) >= utf8.RuneSelf:
		m.chineseValue(name.to, sure)
	}
}

func hasPrefixFold(s, prefix string) bool {
	return len(s) >= len(prefix) && strings.EqualFold(s[:len(prefix)], prefix)
}

// certaintyOfCall tells setPassword("x"), which is given one, from getPassword("kim").
func (m *search) certaintyOfCall(name span) meaning {
	if text := m.of(name); hasPrefixFold(text, "set") || hasPrefixFold(text, "with") {
		return password
	}
	return weak
}

// secondArgument reads define("PASSWORD", "x") and {"name": "PASSWORD", "value": "x"}, but no list of names.
func (m *search) secondArgument(name span, i int, sure meaning) {
	v, quoted := m.value(i)
	switch {
	case m.of(v) == "value":
		_, next := m.operator(v.to)
		m.literal(next, sure)
	case m.at(name.from-2) == '(' || m.at(name.from) == '-':
		m.literal(i, sure)
	case quoted && looksChosen(m.of(v)):
		m.mask(v)
	}
}

func (m *search) literal(i int, sure meaning) {
	if v, quoted := m.value(i); quoted {
		m.assigned(v, sure)
	}
}

func (m *search) assignment(name span, operator string, i int, sure meaning) {
	if operator == "=" && isSpace(m.at(name.to+1)) && m.at(name.to) == '=' {
		sure = weak // an empty variable, and then a command
	}
	if c := m.at(i); operator == ":" && (c == '|' || c == '>') { // a block in YAML
		i = m.skip(i+1, "-+"+spaces)
	}
	if m.at(i) == '(' { // a user and a password
		_, rest, found := strings.Cut(m.ahead(i), ",")
		if found && isQuote(m.at(i+1)) {
			m.literal(m.skip(i+len(m.ahead(i))-len(rest), spaces), max(sure, credential))
		}
		return
	}
	v, quoted := m.value(i)
	text := m.of(v)
	isTight := operator == "=" && i == name.to+1
	switch {
	case quoted:
		m.assigned(v, sure)
	case text == "value" && m.at(v.to) == ':': // a quotation has joined two lines of YAML
		next, _ := m.value(m.skip(v.to+1, spaces))
		m.assigned(next, sure)
	case classOf(text) == "blank" && m.at(m.skip(v.to, spaces)) == '=': // a type, and then the value
		m.literal(m.skip(v.to, "= "), sure)
	case isCode(text), !hasDigit(text) && meaningOf(text) != ordinary && !isShellVariable(m.of(name)):
	case isTight, looksChosen(text):
		m.assigned(v, sure)
	case classOf(text) == "prose", classOf(text) == "link":
		m.sentence(span{name.from, i - 1}, weak)
	case sure == password, sure == credential && classOf(m.of(name)) == "":
		m.assigned(v, sure)
	case sure == credential && len(text) > minPassword && !m.followsWord(name.from):
		m.assigned(v, sure)
	}
}

func isShellVariable(name string) bool { return !strings.ContainsFunc(name, unicode.IsLower) }

// followsWord reports whether the name at i ends a phrase, as in "unexpected token".
func (m *search) followsWord(i int) bool {
	before := m.behind(i)
	word := strings.TrimSuffix(before, " ")
	return word != before && word != "" && ascii.IsLetter(word[len(word)-1])
}

// assigned masks a value that was given to a name.
func (m *search) assigned(v span, sure meaning) {
	const minLength = 3
	text := m.of(v)
	switch {
	case len(text) < minLength, isPath(text), classOf(text) == "blank", strings.EqualFold(text, "bearer"):
	case sure == weak && !looksIssued(text) && !isMixed(text):
	case sure == credential && isNumber(text) && len(text) < minPassword:
	default:
		m.mask(v)
	}
}

// isMixed reports whether s has digits among its letters or marks, which names seldom do.
func isMixed(s string) bool {
	const minLength = 8
	return len(s) >= minLength && looksChosen(s) && (countSwitches(s) >= 2 || strings.ContainsAny(s, "!@#%^*"))
}

// identifiedBy reads SQL's IDENTIFIED [WITH plugin] BY 'password'.
func (m *search) identifiedBy(i int) {
	for range 3 {
		word, _ := m.value(m.skip(i, spaces))
		i = word.to
		if !strings.EqualFold(m.of(word), "by") {
			continue
		}
		if v, quoted := m.value(m.skip(i, spaces)); quoted || m.of(word) == "BY" {
			m.mask(v)
		}
		return
	}
}
