// Package rawjson indexes a JSON text once and then reads parts of it in place.
//
// Logs and tool arguments are mostly long strings that nobody reads, in
// records whose fields change type from one release to the next. So [Parser]
// checks the structure but only finds where each string ends, and a [Value]
// that is missing or of another type reads as the zero value.
package rawjson

import (
	"bytes"
	"errors"
	"fmt"
	"math"
)

// Limits on one JSON text.
const (
	MaxDepth  = 10_000
	MaxValues = 4_000_000
)

// The errors of [Parser.Parse], apart from a misplaced character.
var (
	ErrTruncated = errors.New("unexpected end of JSON")
	ErrTooDeep   = errors.New("nested more than 10,000 deep")
	ErrTooLarge  = errors.New("more than 4,000,000 JSON values")
)

// A node is one value or object key. The nodes inside it follow it.
type node struct {
	start, end int32 // the text, with quotes or brackets
	next       int32 // the first node after those inside it
}

// A Parser holds the index of one text. The zero value is ready for use.
type Parser struct {
	text  []byte
	nodes []node
	err   error
}

// Parse indexes text, which must be exactly one JSON value. The result is valid
// until text changes or Parse is called again.
func (p *Parser) Parse(text []byte) (Value, error) {
	p.text, p.nodes, p.err = text, p.nodes[:0], nil
	if len(text) > math.MaxInt32 {
		return Value{}, ErrTooLarge
	}
	if end := p.value(p.space(0), 0); end >= 0 {
		if end = p.space(end); end < len(text) {
			p.fail(end)
		}
	}
	if p.err != nil {
		return Value{}, p.err
	}
	return Value{p, 0}, nil
}

// The methods below take an offset and return the offset after what they read,
// or -1 once p.err is set.

func (p *Parser) fail(i int) int {
	p.err = ErrTruncated
	if i < len(p.text) {
		p.err = fmt.Errorf("invalid JSON at byte %d", i+1)
	}
	return -1
}

func (p *Parser) space(i int) int {
	for t := p.text; i < len(t) && t[i] <= ' ' && 1<<t[i]&uint64(1<<' '|1<<'\t'|1<<'\r'|1<<'\n') != 0; {
		i++
	}
	return i
}

func (p *Parser) at(i int, c byte) bool { return i < len(p.text) && p.text[i] == c }

func (p *Parser) leaf(start, end int) int {
	p.nodes = append(p.nodes, node{int32(start), int32(end), int32(len(p.nodes) + 1)})
	return end
}

func (p *Parser) value(i, depth int) int {
	if i >= len(p.text) {
		return p.fail(i)
	}
	switch p.text[i] {
	case '"':
		return p.quoted(i)
	case '{':
		return p.container(i, depth+1, '}')
	case '[':
		return p.container(i, depth+1, ']')
	case 't':
		return p.literal(i, "true")
	case 'f':
		return p.literal(i, "false")
	case 'n':
		return p.literal(i, "null")
	}
	return p.number(i)
}

func (p *Parser) container(i, depth int, closer byte) int {
	if depth > MaxDepth {
		p.err = ErrTooDeep
		return -1
	}
	self := len(p.nodes)
	p.leaf(i, 0)
	i = p.space(i + 1)
	for more := !p.at(i, closer); more; {
		if closer == '}' {
			if !p.at(i, '"') {
				return p.fail(i)
			}
			if i = p.quoted(i); i < 0 {
				return -1
			}
			if i = p.space(i); !p.at(i, ':') {
				return p.fail(i)
			}
			i = p.space(i + 1)
		}
		if i = p.value(i, depth); i < 0 {
			return -1
		}
		if len(p.nodes) > MaxValues {
			p.err = ErrTooLarge
			return -1
		}
		i = p.space(i)
		if more = p.at(i, ','); more {
			i = p.space(i + 1)
		} else if !p.at(i, closer) {
			return p.fail(i)
		}
	}
	p.nodes[self].end, p.nodes[self].next = int32(i+1), int32(len(p.nodes))
	return i + 1
}

func (p *Parser) quoted(start int) int {
	t := p.text
	for i := start + 1; ; i++ {
		n := bytes.IndexByte(t[i:], '"')
		if n < 0 {
			return p.fail(len(t))
		}
		i += n
		slashes := 0
		for t[i-1-slashes] == '\\' {
			slashes++
		}
		if slashes%2 == 0 {
			return p.leaf(start, i+1)
		}
	}
}

func (p *Parser) literal(start int, word string) int {
	for i := range len(word) {
		if !p.at(start+i, word[i]) {
			return p.fail(start + i)
		}
	}
	return p.leaf(start, start+len(word))
}

func (p *Parser) number(start int) int {
	i := start
	if p.at(i, '-') {
		i++
	}
	if p.at(i, '0') {
		i++
	} else {
		i = p.digits(i)
	}
	if i >= 0 && p.at(i, '.') {
		i = p.digits(i + 1)
	}
	if i >= 0 && (p.at(i, 'e') || p.at(i, 'E')) {
		if i++; p.at(i, '+') || p.at(i, '-') {
			i++
		}
		i = p.digits(i)
	}
	if i < 0 {
		return -1
	}
	return p.leaf(start, i)
}

func (p *Parser) digits(start int) int {
	i := start
	for i < len(p.text) && p.text[i]-'0' < 10 {
		i++
	}
	if i == start {
		return p.fail(i)
	}
	return i
}
