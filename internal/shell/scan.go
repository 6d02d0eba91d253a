package shell

import "strings"

// scanner splits a PowerShell or cmd script into words and operators. There is no parser
// for those, so it is lenient.
type scanner struct {
	src        string
	pos        int
	nodes      []node
	cur        node
	words      []string // backs the words of every node
	first      int      // index in words of the current command's first
	start, end int      // the current command's source
	redirected bool
	depth      int // open brackets
}

func scanWindows(src string) ([]node, bool) {
	s := scanner{src: src}
	for s.pos < len(src) {
		if !s.token() {
			return nil, false
		}
	}
	if !s.finish(then) && s.awaitsCommand() {
		return nil, false
	}
	return s.nodes, s.depth == 0
}

// awaitsCommand reports whether an operator or a redirection has no command to go with it.
func (s *scanner) awaitsCommand() bool {
	return s.redirected || len(s.nodes) > 0 && s.nodes[len(s.nodes)-1].next != then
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
		s.finish(then)
		return true
	case c == '>':
		return s.redirection("")
	case strings.HasPrefix(rest[1:], ">") && strings.IndexByte("12*", c) >= 0:
		return s.redirection(rest[:1])
	case strings.IndexByte("(){}&#`\r", c) >= 0:
		return s.windowsPunctuation()
	}
	start := s.pos
	word, ok := s.windowsWord()
	if !ok {
		return false
	}
	if len(s.words) == s.first {
		s.start = start
	}
	s.words = append(s.words, word)
	s.end = s.pos
	return true
}

// finish ends the current command, and reports whether there was one.
func (s *scanner) finish(next link) bool {
	last := len(s.words)
	if last == s.first {
		return false
	}
	s.cur.words = s.words[s.first:last:last]
	s.cur.text = s.src[s.start:s.end]
	s.cur.next = next
	s.cur.dropExpression()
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
		return true
	}
	s.pos = len(s.src) - len(strings.TrimLeft(strings.TrimPrefix(s.src[s.pos:], ">"), " "))
	target, ok := s.windowsWord()
	s.cur.redirect(fd, target)
	return ok
}
