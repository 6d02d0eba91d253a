package codex

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/waymark/waymark/internal/rawjson"
	"github.com/waymark/waymark/internal/shell"
)

// A site is a place in a script's source that calls a tool.
type site struct {
	tool        string
	text        string // the command, the patch, or the arguments of a poll as JSON
	dir         string
	literal     bool // the source spells out text, and the tool is one that is followed
	conditional bool // a branch or a handler may keep it from running or from throwing
	logged      bool // an item has reported it
}

func (s site) unlogged() bool { return s.literal && !s.logged }

// patchesByShell reports whether the call is a command that Codex takes for a patch.
func (s site) patchesByShell() bool {
	callsPatch := s.tool == execTool && strings.Contains(firstLine(s.text), patchTool)
	return callsPatch && strings.Contains(s.text, "*** Begin Patch")
}

// isQuotedBy reports whether an error names the command or a patched file.
func (s site) isQuotedBy(message string) bool {
	if s.tool == patchTool || s.patchesByShell() {
		return contains(message, shell.PatchPaths(s.text)...)
	}
	return strings.Contains(message, s.text)
}

// findSites returns the calls of the form tools.name(...) in order. It only
// reads: an argument is known if it is a literal or a constant that holds one.
func findSites(source string) (sites []site) {
	l := lexer{rest: source}
	conditional := false
	for l.next(); l.kind != endToken; {
		switch {
		case l.take("const"):
			if name := l.text; l.kind == wordToken && l.take(name) && l.take("=") {
				l.define(name)
			}
		case l.take("tools"):
			if !l.take(".") {
				continue
			}
			if tool := l.text; l.kind == wordToken && l.take(tool) && l.take("(") {
				at := l.arguments(tool)
				at.conditional = conditional
				sites = append(sites, at)
			}
		case l.take("if"), l.take("try"), l.take("switch"):
			conditional = true
		default:
			l.next()
		}
	}
	return sites
}

type tokenKind int

const (
	endToken      tokenKind = iota
	wordToken               // a name, a keyword or a whole number
	stringToken             // its text is the value
	computedToken           // a template with substitutions, or a regular expression
	signToken
)

// A lexer holds the current token of JavaScript source.
type lexer struct {
	rest      string
	kind      tokenKind
	text      string
	constants map[string]string
}

func (l *lexer) is(text string) bool { return l.kind != stringToken && l.text == text }

func (l *lexer) take(text string) bool {
	ok := l.is(text)
	if ok {
		l.next()
	}
	return ok
}

func (l *lexer) define(name string) {
	delete(l.constants, name)
	if value, ok := l.value(); ok && (l.is(";") || l.is(",") || l.kind == wordToken) {
		if l.constants == nil {
			l.constants = map[string]string{}
		}
		l.constants[name] = value
	}
}

// value reads strings and constants that are joined by +.
func (l *lexer) value() (string, bool) {
	var pieces []string
	for {
		if constant, ok := l.constants[l.text]; ok && l.kind == wordToken {
			// Joining constants could double the text with each line.
			if l.next(); len(pieces) > 0 || l.is("+") {
				return "", false
			}
			return constant, true
		} else if l.kind != stringToken {
			return "", false
		}
		pieces = append(pieces, l.text)
		if l.next(); !l.take("+") {
			return strings.Join(pieces, ""), true
		}
	}
}

// arguments reads what follows the opening parenthesis of a call.
func (l *lexer) arguments(tool string) site {
	at := site{tool: tool}
	switch tool {
	case patchTool:
		at.text, at.literal = l.value()
		at.literal = at.literal && (l.is(")") || l.is(","))
	case execTool:
		fields, computed := l.object()
		at.text, at.dir = fields["cmd"], fields["workdir"]
		at.literal = at.text != "" && !computed["workdir"]
	case stdinTool:
		fields, computed := l.object()
		session, _ := strconv.Atoi(fields["session_id"])
		at.text, at.literal = `{"session_id":`+strconv.Itoa(session)+`,"chars":`+quote(fields["chars"])+`}`, !computed["chars"]
	}
	return at
}

// object reads an object literal: its plain values, and the keys of the others.
func (l *lexer) object() (fields map[string]string, computed map[string]bool) {
	fields, computed = map[string]string{}, map[string]bool{}
	for more := l.take("{"); more && !l.is("}"); more = l.take(",") {
		key := l.text
		value, ok := l.constants[key] // the shorthand {cmd}
		if l.next(); l.take(":") {
			if _, err := strconv.Atoi(l.text); err == nil && l.kind == wordToken && key != "cmd" {
				value, ok = l.text, l.take(l.text)
			} else {
				value, ok = l.value()
			}
		}
		if ok && (l.is(",") || l.is("}")) {
			fields[key] = value
		} else {
			computed[key] = true
			l.skipValue()
		}
	}
	return fields, computed
}

func (l *lexer) skipValue() {
	for depth := 0; l.kind != endToken && (depth > 0 || !l.is(",") && !l.is("}")); l.next() {
		if l.is("(") || l.is("[") || l.is("{") {
			depth++
		} else if l.is(")") || l.is("]") || l.is("}") {
			depth--
		}
	}
}

func (l *lexer) next() {
	// A slash divides after an operand, and starts a pattern anywhere else.
	afterOperand := l.kind != signToken && !l.is("return") || l.is(")") || l.is("]")
	l.skipSpace()
	if l.rest == "" {
		l.kind, l.text = endToken, ""
		return
	}
	raw := strings.HasPrefix(l.rest, "String.raw`")
	if raw {
		l.rest = l.rest[len("String.raw"):]
	}
	n := 1
	switch c := l.rest[0]; {
	case c == '"' || c == '\'' || c == '`' || c == '/' && !afterOperand:
		l.quoted(c, raw)
		return
	case isWordByte(c):
		for l.kind = wordToken; n < len(l.rest) && isWordByte(l.rest[n]); {
			n++
		}
	default:
		l.kind = signToken
	}
	l.text, l.rest = l.rest[:n], l.rest[n:]
}

func (l *lexer) skipSpace() {
	for {
		switch l.rest = strings.TrimLeft(l.rest, " \t\r\n"); {
		case strings.HasPrefix(l.rest, "//"):
			_, l.rest, _ = strings.Cut(l.rest, "\n")
		case strings.HasPrefix(l.rest, "/*"):
			_, l.rest, _ = strings.Cut(l.rest[2:], "*/")
		default:
			return
		}
	}
}

// quoted reads up to the closing mark.
func (l *lexer) quoted(mark byte, raw bool) {
	s, depth, computed := l.rest, 0, mark == '/'
	for i := 1; i < len(s); i++ {
		switch c := s[i]; {
		case c == '\\':
			i++
		case mark == '`' && c == '{' && (depth > 0 || s[i-1] == '$' && s[i-2] != '\\'):
			depth, computed = depth+1, true
		case c == '}' && depth > 0:
			depth--
		case c == mark && depth == 0 || c == '\n' && mark != '`':
			if l.kind, l.text, l.rest = stringToken, s[1:i], s[i+1:]; computed || c != mark {
				l.kind, l.text = computedToken, ""
			} else if !raw {
				l.text = unescape(l.text)
			}
			return
		}
	}
	l.kind, l.text, l.rest = endToken, "", ""
}

func isWordByte(c byte) bool {
	return c|0x20-'a' < 26 || c-'0' < 10 || c == '_' || c == '$' || c >= 0x80
}

// unescape rewrites the escapes that JSON lacks, and leaves the rest to its decoder.
func unescape(s string) string {
	if !strings.Contains(s, `\`) {
		return s
	}
	text := make([]byte, 0, len(s))
	for {
		before, after, _ := strings.Cut(s, `\`)
		if text = append(text, before...); after == "" {
			return rawjson.Unescape(text)
		}
		c := after[0]
		switch s = after[1:]; {
		case strings.IndexByte(`\bfnrt`, c) >= 0, c == 'u' && isHex(s, 4):
			text = append(text, '\\', c)
		case c == 'x' && isHex(s, 2):
			text = append(text, `\u00`...)
		case c == 'u' && strings.HasPrefix(s, "{"):
			var digits string
			digits, s, _ = strings.Cut(s[1:], "}")
			point, _ := strconv.ParseInt(digits, 16, 32)
			quoted := quote(string(rune(point)))
			text = append(text, quoted[1:len(quoted)-1]...)
		case c == '0':
			text = append(text, 0)
		case c == 'v':
			text = append(text, '\v')
		case c != '\n':
			text = append(text, c)
		}
	}
}

func isHex(s string, digits int) bool {
	return len(s) >= digits && strings.Trim(s[:digits], "0123456789abcdefABCDEF") == ""
}

// quote returns s as a JSON string, with no more escapes than JSON needs.
func quote(s string) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(s) // a string always encodes
	return strings.TrimSuffix(text.String(), "\n")
}
