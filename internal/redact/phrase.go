package redact

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// sentence finds a credential among the words near its name: "password x" or
// "the password for staging is x". The further away it is, the more it must look like one.
func (m *search) sentence(name span, sure meaning) {
	const maxWords = 7
	i, linked, isOwnedBy := name.to, false, false
	if strings.HasPrefix(m.text[i:], "'s ") {
		i += len("'s")
		linked = true
	}
	for n := 0; n < maxWords && isSpace(m.at(i)); n++ {
		v, quoted := m.value(m.skip(i, spaces))
		text := m.of(v)
		isNext := n == 0 || linked && (n == 1 || isOwnedBy)
		switch {
		case text == "" && m.at(v.from) >= utf8.RuneSelf:
			m.chineseValue(v.from, sure)
			return
		case text == "", text[0] == '-', strings.ContainsAny(text[:1], "|&;"):
			return
		case looksIssued(text) && (isNext || linked) && !strings.ContainsAny(text, "=:"):
			m.mask(v)
			return
		case sure == weak:
			if isNext && isMixed(text) && !strings.ContainsAny(text, "=:]") {
				m.mask(v)
			}
		case isNext && quoted && (sure == password || linked),
			(isNext || linked && sure == password) && looksChosen(text):
			m.assigned(v, sure)
			return
		case isNext && sure == password && m.isPlainPassword(name, v, linked):
			m.mask(v)
			return
		}
		keepsLink := text == "now" || text == "just" // as in "is now x"
		linked = classOf(text) == "link" || m.at(v.to) == ':' || linked && keepsLink
		if n == 0 {
			isOwnedBy = text == "for" || text == "of" || text == "on"
		}
		i = m.skip(v.to, ":")
	}
}

// isPlainPassword reports whether v is a password by its place alone, though it may look
// like any word: it ends a clause such as "the password is x" or "DB_PASSWORD x".
func (m *search) isPlainPassword(name, v span, linked bool) bool {
	return (linked || m.isSetting(name)) && m.isLastWord(v)
}

// isSetting reports whether a name is a variable or a directive rather than an English word.
func (m *search) isSetting(name span) bool {
	text := m.of(name)
	if strings.Contains(text, "_") || !hasPrefixFold(text, "p") && isWord(text) {
		return true
	}
	// In "login kim password x" the words come in pairs.
	before := strings.Fields(m.behind(name.from))
	if len(before) < 2 || classOf(before[len(before)-1]) == "prose" {
		return false
	}
	return slices.Contains([]string{"login", "user", "username", "connect"}, before[len(before)-2])
}

// isLastWord reports whether v ends its clause and is no word that describes a password.
func (m *search) isLastWord(v span) bool {
	const minLength = 4
	text := m.of(v)
	isInflected := strings.HasSuffix(text, "ed") || strings.HasSuffix(text, "ing") || strings.HasSuffix(text, "ly")
	describes := isInflected || classOf(text) != ""
	if describes || len(text) < minLength || isPathOrCode(text) {
		return false
	}
	next, _ := m.value(m.skip(v.to, spaces))
	return !isSpace(m.at(v.to)) || m.of(next) == "" || classOf(m.of(next)) == "prose" || classOf(m.of(next)) == "link"
}

// valueBeforeName reads "x as the password".
func (m *search) valueBeforeName(name span, sure meaning) {
	before := m.behind(name.from)
	for _, link := range [...]string{" as the ", " as ", " is the ", " is my ", " for the "} {
		rest, found := strings.CutSuffix(before, link)
		if !found {
			continue
		}
		start := name.from - len(before) + strings.LastIndexAny(rest, spaces) + 1
		if v, _ := m.value(start); looksIssued(m.of(v)) || sure == password && looksChosen(m.of(v)) {
			m.mask(v)
		}
	}
}

var chineseNames = [...]struct {
	name string
	sure meaning
}{
	{"密码", password}, {"密碼", password}, {"口令", password}, {"授权码", password}, {"提取码", password},
	{"密钥", credential}, {"秘钥", credential}, {"私钥", credential}, {"密鑰", credential}, {"金鑰", credential},
	{"令牌", credential}, {"凭证", credential}, {"凭据", credential}, {"验证码", credential}, {"激活码", credential},
}

func (m *search) chinesePhrases() {
	if utf8.RuneCountInString(m.text) == len(m.text) {
		return
	}
	for _, known := range chineseNames {
		for i := 0; ; {
			n := strings.Index(m.text[i:], known.name)
			if n < 0 {
				break
			}
			i += n + len(known.name)
			m.chineseValue(i, known.sure)
		}
	}
}

// chineseValue judges the first word in Latin letters within a few characters of a name.
func (m *search) chineseValue(start int, sure meaning) {
	const maxGap = 8 * len("字")
	i := start
	for i < len(m.text) && i-start <= maxGap {
		r, size := utf8.DecodeRuneInString(m.text[i:])
		if strings.ContainsRune("。；！？", r) {
			return
		}
		if r < utf8.RuneSelf && !strings.ContainsRune(" \n:=", r) || strings.ContainsRune("“‘「", r) {
			break
		}
		i += size
	}
	gap := strings.TrimSpace(m.text[start:i])
	last, _ := utf8.DecodeLastRuneInString(gap)
	linked := strings.ContainsRune("是为為成:：=", last) && !strings.ContainsAny(gap, "，不")
	v, _ := m.value(i)
	switch text := m.of(v); {
	case classOf(text) == "blank":
	case linked && sure == password && !isCode(text):
		m.assigned(v, sure)
	case looksIssued(text), isMixed(text), sure != weak && (linked || gap == "") && looksChosen(text):
		m.mask(v)
	}
}
