package redact

import (
	"strings"

	"github.com/waymark/waymark/internal/ascii"
)

const endsAddress = spaces + "\"'`<>"

// addresses finds the credentials in URLs and connection strings.
func (m *search) addresses() {
	if !strings.Contains(m.text, "@") && !strings.Contains(m.text, "hook") {
		return
	}
	for i := 0; i < len(m.text); i++ {
		n := strings.IndexAny(m.text[i:], endsAddress)
		if n < 0 {
			n = len(m.text) - i
		}
		end := i + n
		if !strings.Contains(m.text[i:end], "://") {
			m.connectionString(span{i, end})
		}
		for {
			scheme, rest, found := strings.Cut(m.text[i:end], "://")
			if !found {
				break
			}
			i = end - len(rest)
			address, _, _ := strings.Cut(rest, "://")
			m.userPart(scheme, span{i, i + len(address)})
			m.webhook(span{i, i + len(address)})
		}
		i = end
	}
}

// userPart masks what comes before the host. Only a plain name for ssh or git stays.
func (m *search) userPart(scheme string, address span) {
	s := m.of(address)
	at := strings.IndexByte(s, '@')
	if at < 0 {
		return
	}
	host, _, _ := strings.Cut(s[at:], "/")
	at += strings.LastIndexByte(host, '@')
	user, password, hasPassword := strings.Cut(s[:at], ":")
	port, _, hasPath := strings.Cut(password, "/")
	if strings.ContainsAny(user, "/?[") || hasPath && port != "" && isNumber(port) {
		return // the @ is in the path
	}
	isName := len(user) < minToken && (user == "git" || strings.HasSuffix(scheme, "ssh"))
	if !isName {
		m.mask(span{address.from, address.from + len(user)})
	}
	if hasPassword {
		m.mask(span{address.from + len(user) + 1, address.from + at})
	}
}

// webhook masks the parts of a hook's path that let anyone post to it.
func (m *search) webhook(address span) {
	path, _, _ := strings.Cut(m.of(address), "?")
	isHook := false
	i := address.from
	for part := range strings.SplitSeq(path, "/") {
		if isHook && looksIssued(part) {
			m.mask(span{i, i + len(part)})
		}
		isHook = isHook || strings.Contains(part, "hook")
		i += len(part) + 1
	}
}

// connectionString masks the user and the password in user:password@host, but not the like in image:tag@digest.
func (m *search) connectionString(word span) {
	s := m.of(word)
	at := strings.LastIndexByte(s, '@')
	if at < 0 {
		return
	}
	user, password, found := strings.Cut(s[:at], ":")
	host := s[at+1:]
	isFile := strings.ContainsAny(user, "/@") || isPath(password) || strings.HasPrefix(password, `\`)
	if !found || host == "" || isFile || strings.HasPrefix(host, "sha") {
		return
	}
	isSocket := strings.HasPrefix(host, "tcp(") || strings.HasPrefix(host, "unix(") || host[0] == '/'
	_, port, _ := strings.Cut(host, ":")
	hasPort := port != "" && ascii.IsDigit(port[0])
	isPackageOrMail := user == "npm" || user == "jsr" || user == "mailto"
	if isSocket || !isPackageOrMail && (looksChosen(password) || hasPort) {
		name := strings.LastIndexAny(user, "=(") + 1
		m.mask(span{word.from + name, word.from + len(user)})
		m.mask(span{word.from + len(user) + 1, word.from + at})
	}
}
