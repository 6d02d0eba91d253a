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
}

// Parse indexes text, which must be exactly one JSON value. The result is valid
// until text changes or Parse is called again.
func (p *Parser) Parse(text []byte) (Value, error) {
	if len(text) > math.MaxInt32 {
		return Value{}, ErrTooLarge
	}
	nodes, at, err := index(text, p.nodes[:0])
	p.text, p.nodes = text, nodes
	switch {
	case err != nil:
		return Value{}, err
	case at >= len(text):
		return Value{}, ErrTruncated
	case at >= 0:
		return Value{}, fmt.Errorf("invalid JSON at byte %d", at+1)
	}
	return Value{p, 0}, nil
}

// index appends the nodes of t, and returns where it goes wrong, or -1. Every byte of
// every log passes through here, so it is one loop with its state in registers. While
// a container is open, its next field holds the container round it.
func index(t []byte, nodes []node) (_ []node, at int, err error) {
	open, depth := int32(-1), 0
	var closer byte // of the open container
	for i, isKey := 0, false; ; {
		i = space(t, i)
		if i == len(t) || isKey && t[i] != '"' {
			return nodes, i, nil
		}
		if len(nodes) >= MaxValues {
			return nodes, i, ErrTooLarge
		}
		start, ok := i, true
		switch c := t[i]; c {
		case '"':
			i, ok = quoted(t, i+1)
		case '{', '[':
			depth++
			if depth > MaxDepth {
				return nodes, i, ErrTooDeep
			}
			nodes, open, closer = append(nodes, node{int32(i), 0, open}), int32(len(nodes)), c+2
			i = space(t, i+1)
			if i == len(t) || t[i] != closer {
				isKey = c == '{'
				continue
			}
			start = -1
		case 't':
			i, ok = literal(t, i, "true")
		case 'f':
			i, ok = literal(t, i, "false")
		case 'n':
			i, ok = literal(t, i, "null")
		default:
			i, ok = number(t, i)
		}
		if !ok {
			return nodes, i, nil
		}
		if start >= 0 {
			nodes = append(nodes, node{int32(start), int32(i), int32(len(nodes) + 1)})
		}
		for i = space(t, i); !isKey && open >= 0 && i < len(t) && t[i] == closer; i = space(t, i+1) {
			n := &nodes[open]
			open, n.end, n.next = n.next, int32(i+1), int32(len(nodes))
			depth--
			if open >= 0 {
				closer = t[nodes[open].start] + 2
			}
		}
		switch {
		case open < 0 && i == len(t):
			return nodes, -1, nil
		case open < 0 || i == len(t) || t[i] != separatorAfter(isKey):
			return nodes, i, nil
		}
		i, isKey = i+1, !isKey && closer == '}'
	}
}

// The functions below take an offset, and return the offset after what they read or
// at which it goes wrong.

func space(t []byte, i int) int {
	for i < len(t) && t[i] <= ' ' && 1<<t[i]&uint64(1<<' '|1<<'\t'|1<<'\r'|1<<'\n') != 0 {
		i++
	}
	return i
}

// matches returns a word whose lowest set bit is in the first byte of word that is c.
func matches(word uint64, c byte) uint64 {
	const ones = 0x0101010101010101
	word ^= ones * uint64(c)
	return (word - ones) &^ word & (ones * 0x80)
}

// quoted finds the end of the string whose content starts at i.
func quoted(t []byte, i int) (int, bool) {
	for {
		n := bytes.IndexByte(t[i:], '"')
		if n < 0 {
			return len(t), false
		}
		i += n + 1
		if t[i-2] != '\\' {
			return i, true
		}
		slashes := 1
		for t[i-2-slashes] == '\\' {
			slashes++
		}
		if slashes%2 == 0 {
			return i, true
		}
	}
}

func is(t []byte, i int, c byte) bool { return i < len(t) && t[i] == c }

func literal(t []byte, i int, word string) (int, bool) {
	for k := range len(word) {
		if !is(t, i+k, word[k]) {
			return i + k, false
		}
	}
	return i + len(word), true
}

func number(t []byte, i int) (_ int, ok bool) {
	if is(t, i, '-') {
		i++
	}
	ok = is(t, i, '0')
	if ok {
		i++
	} else {
		i, ok = digits(t, i)
	}
	if ok && is(t, i, '.') {
		i, ok = digits(t, i+1)
	}
	if ok && (is(t, i, 'e') || is(t, i, 'E')) {
		i++
		if is(t, i, '+') || is(t, i, '-') {
			i++
		}
		i, ok = digits(t, i)
	}
	return i, ok
}

func digits(t []byte, start int) (int, bool) {
	i := start
	for i < len(t) && '0' <= t[i] && t[i] <= '9' {
		i++
	}
	return i, i > start
}

func separatorAfter(isKey bool) byte {
	if isKey {
		return ':'
	}
	return ','
}
