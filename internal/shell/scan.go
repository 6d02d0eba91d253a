package shell

import (
	"strings"
	"unicode/utf8"
)

// scanner splits a flat script into words and operators. For POSIX it is a
// shortcut that gives up on anything it might read differently from the Bash
// parser. For Windows, where there is no parser, it is lenient.
type scanner struct {
	src        string
	pos        int
	dialect    dialect
	nodes      []node
	cur        node
	words      []string // backs the words of every node
	first      int      // index in words of the current command's first
	start, end int      // the current command's source
	redirected bool
	depth      int // open brackets
}

func scan(src string, d dialect) ([]node, bool) {
	if d == posix && !utf8.ValidString(src) {
		return nil, false
	}
	s := scanner{src: src, dialect: d, words: make([]string, 0, min(strings.Count(src, " ")+1, 24))}
	for s.pos < len(src) {
		if !s.token() {
			return nil, false
		}
	}
	if !s.finish(then) && (s.redirected || len(s.nodes) > 0 && s.nodes[len(s.nodes)-1].next != then) {
		return nil, false
	}
	return s.nodes, s.depth == 0
}

func (s *scanner) token() bool {
	rest := s.src[s.pos:]
	switch c := rest[0]; {
	case c == ' ' || c == '\t':
		s.pos++
		return true
	case strings.HasPrefix(rest, "&&"):
		s.pos += 2
		return s.finish(and)
	case strings.HasPrefix(rest, "||"):
		s.pos += 2
		return s.finish(or)
	case c == '|':
		s.pos++
		return s.finish(pipe) || s.pipeFromBracket()
	case c == ';' || c == '\n':
		s.pos++
		return s.finish(then) || s.dialect == windows
	case c == '>':
		return s.redirection("")
	case len(rest) > 1 && rest[1] == '>' && (c == '1' || c == '2' || c == '*' && s.dialect == windows):
		return s.redirection(rest[:1])
	case s.dialect == windows && strings.IndexByte("(){}&#`\r", c) >= 0:
		return s.windowsPunctuation()
	}
	start := s.pos
	word, ok := s.word()
	if !ok || s.redirected && s.dialect == posix {
		return false
	}
	if len(s.words) == s.first {
		if s.dialect == posix && needsParser(s.src[start:s.pos]) {
			return false
		}
		s.start = start
	}
	s.words, s.end = append(s.words, word), s.pos
	return true
}

// needsParser reports whether a command's first word has a grammar of its own.
func needsParser(word string) bool {
	switch word {
	case "if", "then", "elif", "else", "fi", "for", "while", "until", "do", "done", "case", "esac", "select",
		"function", "coproc", "time", "let", "export", "declare", "local", "readonly", "typeset", "nameref":
		return true
	}
	return strings.IndexByte(word, '=') >= 0
}

// finish ends the current command, and reports whether there was one.
func (s *scanner) finish(next link) bool {
	last := len(s.words)
	if last == s.first {
		return false
	}
	s.cur.words, s.cur.text, s.cur.next = s.words[s.first:last:last], s.src[s.start:s.end], next
	if s.dialect == windows {
		s.cur.dropExpression()
	}
	if s.nodes == nil && next != then {
		s.nodes = make([]node, 0, 3)
	}
	s.nodes = append(s.nodes, s.cur)
	s.cur, s.first, s.redirected = node{}, last, false
	return true
}

func (s *scanner) redirection(fd string) bool {
	s.pos += len(fd) + 1
	s.redirected = true
	if rest := s.src[s.pos:]; strings.HasPrefix(rest, "&1") || strings.HasPrefix(rest, "&2") {
		s.cur.redirect(fd, rest[:2])
		s.pos += 2
		return s.pos == len(s.src) || endsWord(s.src[s.pos]) || s.dialect == windows
	}
	s.pos = len(s.src) - len(strings.TrimLeft(strings.TrimPrefix(s.src[s.pos:], ">"), " "))
	target, ok := s.word()
	s.cur.redirect(fd, target)
	return ok
}

func endsWord(c byte) bool {
	return c == ' ' || c == '\t' || c == '\n' || c == ';' || c == '|' || c == '&'
}

func isPlain(c byte) bool {
	const ( // bit sets of the characters below and above 64
		low  = 1<<'%' | 1<<'*' | 1<<'+' | 1<<',' | 1<<'-' | 1<<'.' | 1<<'/' | 0x3ff<<'0' | 1<<':' | 1<<'=' | 1<<'?'
		high = (1<<'@' | 0x3ffffff<<'A' | 1<<'^' | 1<<'_' | 0x3ffffff<<'a' | 1<<'~') >> 64
	)
	if c < 64 {
		return uint64(low)>>c&1 != 0
	}
	return c >= utf8.RuneSelf || uint64(high)>>(c-64)&1 != 0
}

// word reads one word and returns it unquoted.
func (s *scanner) word() (string, bool) {
	if s.dialect == windows {
		return s.windowsWord()
	}
	start := s.pos
	var word pieces
	for s.pos < len(s.src) && !endsWord(s.src[s.pos]) {
		rest := s.src[s.pos:]
		n := 0
		for n < len(rest) && isPlain(rest[n]) {
			n++
		}
		if n > 0 {
			word.add(rest[:n])
			s.pos += n
			continue
		}
		quote := rest[0]
		if quote != '\'' && quote != '"' {
			return "", false
		}
		n = strings.IndexByte(rest[1:], quote)
		if n < 0 || !isLiteral(rest[1:1+n], quote) {
			return "", false
		}
		word.add(rest[1 : 1+n])
		s.pos += n + 2
	}
	return word.String(), s.pos > start
}

// isLiteral reports whether quoted text stands for exactly itself.
func isLiteral(text string, quote byte) bool {
	for i := range len(text) {
		switch c := text[i]; {
		case c < ' ', quote == '"' && (c == '$' || c == '`'):
			return false
		case quote == '"' && c == '\\' && (i+1 == len(text) || text[i+1] == '\\'):
			return false
		}
	}
	return true
}

// pieces joins strings, without copying when there is only one.
type pieces struct {
	only string
	many []byte
}

func (p *pieces) add(s string) {
	switch {
	case p.many != nil:
		p.many = append(p.many, s...)
	case p.only == "":
		p.only = s
	default:
		p.many = append([]byte(p.only), s...)
	}
}

func (p *pieces) String() string {
	if p.many != nil {
		return string(p.many)
	}
	return p.only
}
