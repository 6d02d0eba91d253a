package redact

import (
	"slices"
	"strings"
)

// passwordOption returns the option by which a program or a subcommand takes a password. One
// that ends in * takes it only when joined to it, and otherwise asks for it.
func passwordOption(program string) string {
	switch program {
	case "mysql", "mysqldump", "mysqladmin", "mysqlimport", "mariadb", "mariadb-dump", "7z", "7za", "rar", "unrar":
		return "-p*"
	case "sshpass", "login", "useradd", "usermod", "cqlsh", "cypher-shell":
		return "-p"
	case "sqlcmd", "bcp", "osql", "isql", "zip", "unzip", "ipmitool":
		return "-P"
	case "redis-cli", "valkey-cli", "redis-benchmark":
		return "-a"
	case "ssh-keygen":
		return "-N"
	case "enc":
		return "-k"
	case "plink", "pscp", "putty":
		return "-pw"
	case "secret":
		return "--body"
	case "add-generic-password", "add-internet-password":
		return "-w"
	}
	switch {
	case strings.HasPrefix(program, "mongo"):
		return "-p"
	case strings.HasPrefix(program, "ldap"):
		return "-w"
	}
	return ""
}

// commands finds the passwords that are passed or piped to programs. The text may be
// a sentence or a cut line, so it is split into words rather than parsed.
func (m *search) commands() {
	if isLoneArgument(m.text) { // a path, most often
		return
	}
	var piped []span
	words := make([]span, 0, 16)
	for i := 0; i <= len(m.text); i++ {
		c := m.at(i)
		switch {
		case i == len(m.text), endsCommand(c):
			m.command(words, piped)
			piped = nil
			if c == '|' && m.at(i+1) != '|' {
				piped = slices.Clone(words)
			}
			words = words[:0]
		case !isSpace(c):
			start := i
			i = m.wordEnd(i)
			words = append(words, span{start, i})
			i--
		}
	}
}

// isLoneArgument reports whether a text is one word and no option, which may hold its own value.
func isLoneArgument(text string) bool {
	return !strings.ContainsAny(text, spaces+"\f\v|;&`") && !strings.HasPrefix(withoutOpening(text), "-")
}

func endsCommand(c byte) bool {
	switch c {
	case '|', ';', '&', '\n', '`':
		return true
	}
	return false
}

// wordEnd keeps a quoted word whole. A quoted command is split, so that its own words are seen.
func (m *search) wordEnd(i int) int {
	for start := i; i < len(m.text); i++ {
		c := m.text[i]
		if i > start && (isSpace(c) || endsCommand(c)) {
			break
		}
		if c == '"' || c == '\'' {
			if n := strings.IndexAny(m.ahead(i+1), spaces+string(c)); n >= 0 && m.at(i+1+n) == c {
				i += n + 1
			}
		}
	}
	return i
}

func (m *search) command(words, piped []span) {
	hasHereText := slices.ContainsFunc(words, func(word span) bool { return m.text[word.from] == '<' })
	option := ""
	hasUser, isSudo, readsPassword := false, false, false
	for n, word := range words {
		text := withoutOpening(m.of(word))
		rest := words[n+1:]
		flag, program := "", ""
		if strings.HasPrefix(text, "-") {
			flag, _, _ = strings.Cut(text, "=")
		} else {
			program = programName(text)
		}
		switch {
		case option != "" && strings.HasPrefix(text, strings.TrimSuffix(option, "*")):
			joined := len(strings.TrimSuffix(option, "*"))
			if len(text) > joined || !strings.HasSuffix(option, "*") {
				m.optionValue(word.to - len(text) + joined)
			}
			option = ""
		case isUserOption(flag):
			hasUser = true
			m.userAndPassword(word.to - len(text) + len(flag))
		case hasUser && (flag == "-p" || flag == "-P" || flag == "-w"):
			if v, _ := m.value(m.skip(word.to-len(text)+len(flag), " =")); isMixed(m.of(v)) {
				m.mask(v)
			}
		case isSudo && strings.HasPrefix(text, "-") && strings.Contains(text, "S"), asksOnInput(text):
			readsPassword = true
		case readsPassword && strings.HasPrefix(text, "<<"):
			m.hereText(word.to - len(text))
		case text == "-b" && len(rest) > 0 && strings.Contains(m.of(rest[0]), "="):
			m.cookies(word.to)
		case strings.EqualFold(program, "ConvertTo-SecureString"):
			m.literal(m.skip(word.to, " -String"), password)
		case program == "sqlplus", program == "expdp", program == "impdp":
			m.slashPassword(rest)
		case takesPasswordAsArgument(program):
			m.chosenAmong(rest)
		case text == "/" && n > 0 && len(rest) > 0 && isAccount(m.of(words[n-1])):
			m.chosenAmong(rest[:1])
		case passwordOption(program) != "" && option == "":
			option = passwordOption(program)
		case program == "run", program == "ssh":
			option = "" // their -p is a port
		}
		isSudo = program == "sudo" || isSudo && strings.HasPrefix(text, "-")
		// Further along a pipeline's command, such a word is an argument, as in "grep -i -n -r login".
		mayBeProgram := hasHereText
		if piped != nil {
			const maxLeadingWords = 4
			mayBeProgram = n < maxLeadingWords && !isFilter(m.of(words[0]))
		}
		readsPassword = readsPassword || mayBeProgram && program == text && isReader(text)
	}
	if readsPassword {
		m.echoed(piped)
	}
}

// withoutOpening drops the quotes and brackets before a word.
func withoutOpening(word string) string {
	for word != "" && isOpening(word[0]) {
		word = word[1:]
	}
	return word
}

func isOpening(c byte) bool { return c == '"' || c == '\'' || c == '(' || c == '$' }

func programName(path string) string {
	start := len(path)
	for start > 0 && path[start-1] != '/' && path[start-1] != '\\' {
		start--
	}
	return strings.TrimSuffix(path[start:], ".exe")
}

func isReader(program string) bool {
	return program == "passwd" || secretWords()[program] == "reader"
}

func isFilter(program string) bool { return program == "rg" || strings.HasSuffix(program, "grep") }

func isAccount(word string) bool {
	return word == "admin" || word == "root" || strings.Contains(word, "@")
}

func takesPasswordAsArgument(program string) bool {
	switch program {
	case "htpasswd", "add_user", "change_password", "wpa_passphrase", "mkpasswd", "net", "AUTH":
		return true
	}
	return false
}

// asksOnInput reports whether an option says that a credential comes on standard input.
func asksOnInput(option string) bool {
	name := strings.TrimSuffix(strings.TrimSuffix(option, "-stdin"), "-fd")
	return strings.HasPrefix(option, "--") && !strings.Contains(option, "=") && meaningOf(name) >= credential
}

func isUserOption(flag string) bool {
	const maxCluster = len("-fsSLu")
	if strings.HasPrefix(flag, "--") {
		return strings.HasSuffix(flag, "user") || flag == "--username" || flag == "--auth"
	}
	isCluster := strings.HasPrefix(flag, "-") && strings.HasSuffix(flag, "u") && len(flag) <= maxCluster
	return isCluster || flag == "-U" || flag == "-a"
}

func (m *search) optionValue(i int) {
	v, _ := m.value(m.skip(i, " ="))
	isPorts := strings.Contains(m.of(v), ":") && strings.Trim(m.of(v), "0123456789:.") == ""
	if m.at(v.from) != '-' && !isPorts {
		m.mask(v)
	}
}

// userAndPassword reads user:password, which a container's user:group and rsync's host:path are not.
func (m *search) userAndPassword(i int) {
	v, _ := m.value(m.skip(i, " ="))
	text := m.of(v)
	n := strings.IndexAny(text, ":%,")
	if n < 0 {
		return
	}
	user, secret := text[:n], text[n+1:]
	isOwner := user == secret || isNumber(user) && isNumber(secret)
	// Many programs have an option -a, so its value must look like a password.
	isDoubtful := m.at(i-1) == 'a' && !looksChosen(secret)
	isOther := m.at(v.from) == '-' || strings.ContainsAny(user, "/+ ") || isPath(secret) || isDoubtful
	switch {
	case text[n] == ',' && !looksChosen(secret): // a list
	case secret == "" && looksIssued(user):
		m.mask(span{v.from, v.from + n})
	case user != "" && !isOwner && !isOther:
		m.mask(span{v.from + n + 1, v.to})
	}
}

// maxArguments is how far from a program its password is looked for.
const maxArguments = 6

// slashPassword reads Oracle's user/password@database.
func (m *search) slashPassword(words []span) {
	for _, word := range words[:min(len(words), maxArguments)] {
		login, _, _ := strings.Cut(m.of(word), "@")
		if n := strings.IndexByte(login, '/'); n > 0 {
			m.mask(span{word.from + n + 1, word.from + len(login)})
			return
		}
	}
}

func (m *search) chosenAmong(words []span) {
	for _, word := range words[:min(len(words), maxArguments)] {
		if v, _ := m.value(word.from); looksChosen(m.of(v)) && strings.Trim(m.of(v), "0123456789.") != "" {
			m.mask(v)
		}
	}
}

// echoed masks what a command prints, if it is echo or its like.
func (m *search) echoed(words []span) {
	start := slices.IndexFunc(words, func(word span) bool {
		program := withoutOpening(m.of(word))
		return program == "echo" || program == "printf" || program == "yes"
	})
	if start < 0 {
		return
	}
	for _, word := range words[start+1:] {
		text := strings.Trim(m.of(word), `"'`)
		from := word.from + strings.Index(m.of(word), text)
		if !strings.HasPrefix(text, "-") && !strings.HasPrefix(text, "%s") {
			m.mask(span{from, from + len(text)})
		}
	}
}

// hereText masks the here-string or here-document that starts at i.
func (m *search) hereText(i int) {
	v, _ := m.value(m.skip(i, "<- "))
	if strings.HasPrefix(m.text[i:], "<<<") {
		m.mask(v)
		return
	}
	start := m.skip(v.to, `"'`+spaces)
	body, _, _ := strings.Cut(m.ahead(start), m.of(v))
	m.mask(span{start, start + len(strings.TrimRight(body, spaces))})
}
