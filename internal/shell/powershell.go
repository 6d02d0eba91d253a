package shell

import (
	"strings"

	"github.com/waymark/waymark/internal/ascii"
)

// isPowerShell reports whether a script has, outside quotes and where a command
// starts, something that only PowerShell has.
func isPowerShell(src string) bool {
	starts := true
	for i := 0; i < len(src); i++ {
		switch c := src[i]; c {
		case ' ', '\t':
		case ';', '|', '&', '(', '{', '\n':
			if c == '&' && i == 0 && !strings.HasPrefix(src, "&>") {
				return true // the call operator
			}
			starts = true
		case '\\':
			i, starts = i+1, false
		case '#':
			comment, _, _ := strings.Cut(src[i:], "\n")
			i += len(comment) - 1
		case '\'', '"':
			for i++; i < len(src) && src[i] != c; i++ {
				if c == '"' && strings.HasPrefix(src[i:], "<<") {
					return false
				} else if c == '"' && src[i] == '\\' {
					i++
				}
			}
			starts = false
		default:
			if strings.HasPrefix(src[i:], "<<") {
				return false
			}
			if starts && startsPowerShell(src[i:min(len(src), i+64)]) {
				return true
			}
			starts = false
		}
	}
	return false
}

func startsPowerShell(s string) bool {
	if s[0] == '$' {
		name, _, assigns := strings.Cut(s[1:], "=")
		return strings.HasPrefix(s, "$env:") || assigns && isName(strings.TrimSpace(name))
	}
	return isCmdlet(s) || strings.HasPrefix(s, `@'`) || strings.HasPrefix(s, `@"`) || strings.HasPrefix(s, "foreach (")
}

// isCmdlet reports whether s starts like Verb-Noun.
func isCmdlet(s string) bool {
	if !ascii.IsUpper(s[0]) {
		return false
	}
	i := 1
	for i < len(s) && ascii.IsLetter(s[i]) {
		i++
	}
	isVerb := i > 2 && !ascii.IsUpper(s[1])
	return isVerb && i+1 < len(s) && s[i] == '-' && ascii.IsUpper(s[i+1])
}

// windowsPunctuation reads what separates words on Windows. Brackets only end
// a command, so the commands inside them join the flat list.
func (s *scanner) windowsPunctuation() bool {
	c := s.src[s.pos]
	s.pos++
	switch c {
	case '#':
		comment, _, _ := strings.Cut(s.src[s.pos:], "\n")
		s.pos += len(comment)
	case '`':
		s.pos = len(s.src) - len(strings.TrimLeft(s.src[s.pos:], "\r\n"))
	case '&':
		s.finish(then)
		if strings.HasPrefix(strings.TrimLeft(s.src[s.pos:], ` "`), "$") {
			s.cur.shape = opaque // the call of a program that a variable names
		}
	case '(', '{':
		s.depth++
		s.cur.expands = true
		s.finish(then)
	case ')', '}':
		s.depth--
		// What a bracketed command prints is a value for the expression around it.
		s.cur.diverts = s.cur.diverts || c == ')'
		s.finish(then)
		if c == ')' && s.pos < len(s.src) && !strings.ContainsRune(";|&\r\n", rune(s.src[s.pos])) {
			s.start, s.end = s.pos, s.pos
			s.words = append(s.words, "$_")
		}
	}
	return s.depth >= 0
}

// pipeFromBracket handles a pipe that follows a closing bracket.
func (s *scanner) pipeFromBracket() bool {
	if len(s.nodes) == 0 {
		return false
	}
	s.nodes[len(s.nodes)-1].next = pipe
	return true
}

func (s *scanner) windowsWord() (string, bool) {
	start := s.pos
	var word pieces
	for s.pos < len(s.src) {
		rest := s.src[s.pos:]
		opener, closer := "", ""
		switch {
		case strings.HasPrefix(rest, `@'`):
			opener, closer = `@'`, "\n'@"
		case strings.HasPrefix(rest, `@"`):
			opener, closer = `@"`, "\n\"@"
		case rest[0] == '\'' || rest[0] == '"':
			opener, closer = rest[:1], rest[:1]
		}
		if opener == "" {
			n := strings.IndexAny(rest[1:], windowsStops+`'"`) + 1
			if strings.IndexByte(windowsStops, rest[0]) >= 0 {
				break
			}
			if n == 0 {
				n = len(rest)
			}
			s.cur.expands = s.cur.expands || strings.ContainsAny(rest[:n], "$%")
			word.add(rest[:n])
			s.pos += n
			continue
		}
		text, ok := quotedText(rest[len(opener):], closer)
		if !ok {
			return "", false
		}
		s.cur.expands = s.cur.expands || strings.HasSuffix(opener, `"`) && strings.Contains(text, "$")
		word.add(text)
		s.pos += len(opener) + len(text) + len(closer)
	}
	return word.String(), s.pos > start
}

const windowsStops = " \t\r\n;|&(){}>"

// quotedText returns what comes before closer, which a backtick escapes in
// double quotes.
func quotedText(s, closer string) (string, bool) {
	for i := 0; i < len(s); i++ {
		if s[i] == '`' && closer == `"` {
			i++
		} else if strings.HasPrefix(s[i:], closer) {
			return s[:i], true
		}
	}
	return "", false
}

// dropExpression removes the words of a PowerShell statement that name no
// command: keywords, values and the left side of an assignment.
func (n *node) dropExpression() {
	if len(n.words) > 2 && (n.words[1] == "=" || n.words[1] == "in") && strings.HasPrefix(n.words[0], "$") {
		_, value, _ := strings.Cut(n.text, n.words[1]+" ")
		n.words, n.text, n.diverts = n.words[2:], strings.TrimSpace(value), true
	}
	variable, value, _ := strings.Cut(n.words[0], "=")
	if strings.HasPrefix(variable, "$") && value != "" && isCmdlet(value) {
		n.words[0], n.text, n.diverts = value, strings.TrimPrefix(n.text, variable+"="), true
	}
	if key, _, assigns := strings.Cut(n.text, "="); assigns && isName(strings.TrimSpace(key)) {
		n.words = nil // an entry of a hash table
		return
	}
	switch first := n.words[0]; first {
	case "if", "else", "elseif", "foreach", "for", "while", "do", "try", "catch", "finally", "@", "":
		n.words = nil
	default:
		quoted := n.text != "" && strings.IndexByte(`'"@`, n.text[0]) >= 0
		isMember := n.expands && strings.Contains(first, ".") && !strings.HasPrefix(first, "$_")
		switch {
		case strings.HasSuffix(strings.ToLower(first), ".exe"):
		case first[0] == '[' || isMember && len(n.words) == 1:
			n.shape = opaque // a method call can do anything
		case quoted && len(n.words) == 1:
			n.words = []string{"echo", first}
		case first[0] == '$' || first[0] == '-' || ascii.IsDigit(first[0]):
			n.words = nil
		}
	}
}
