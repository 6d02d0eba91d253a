package jsonl

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/waymark/waymark/internal/rawjson"
)

const whitespace = " \t\r\n"

var errSecondArray = errors.New("only the first array of a file is read; give them one at a time")

// NewAnyScanner is [NewScanner] for a stream that may also be a document: JSON objects
// that take several lines each, or an array of objects. Each object is then a record,
// whose Line is where it starts and whose size is limited as that of a line is.
func NewAnyScanner(r io.Reader) *Scanner {
	s := NewScanner(r)
	if isDocument(s.in) {
		s.document = &document{line: 1}
	}
	return s
}

// isDocument looks at the start of a stream. It waits for more than the first line
// only if that line leaves something open.
func isDocument(in *bufio.Reader) bool {
	line, rest := firstLines(in, 1)
	switch {
	case len(line) == 0:
		return false
	case line[0] == '[': // but not a line of text such as "[INFO] started"
		inside := bytes.TrimLeft(line[1:], whitespace)
		return len(inside) == 0 || inside[0] == '{'
	case line[0] == '{' && bytes.Contains(line, []byte("}\r{")): // lines that end in CR alone
		return true
	case line[0] != '{' || !rest || !bytes.ContainsAny(line[len(line)-1:], "{[,:"):
		return false
	case len(line) == 1:
		return true
	}
	// The line may also be a torn record, but then the next two do not go on with it.
	head, _ := firstLines(in, 3)
	_, err := new(rawjson.Parser).Parse(head)
	return err == nil || errors.Is(err, rawjson.ErrTruncated) && !endsInString(line)
}

// firstLines returns up to n lines, from the first that is not blank, without consuming
// them. It reports whether they fit in the buffer and end in a line break.
func firstLines(in *bufio.Reader, n int) (text []byte, whole bool) {
	for size := 1; ; size = in.Buffered() + 1 {
		_, err := in.Peek(size)
		text, _ = in.Peek(in.Buffered())
		text = bytes.TrimLeft(text, whitespace)
		end, found := 0, 0
		for line := range bytes.Lines(text) {
			end += len(line)
			found++
			if found == n && line[len(line)-1] == '\n' {
				return bytes.TrimRight(text[:end], whitespace), true
			}
		}
		if err != nil {
			return text, false
		}
	}
}

func endsInString(text []byte) bool {
	var n nesting
	n.scan(text)
	return n.inString
}

// A document is the state of a [Scanner] whose records are not lines.
type document struct {
	line    int // of the next byte
	arrays  int // how many have been opened outside any record
	inArray bool
	text    []byte // of the latest record
}

func (s *Scanner) nextInDocument() (Record, bool) {
	if s.done {
		return Record{}, false
	}
	err := s.skipToRecord()
	s.line++
	record := Record{Line: s.document.line, Number: s.line}
	if errors.Is(err, io.EOF) && !s.document.inArray {
		s.done = true
		return Record{}, false
	}
	if err == nil {
		err = s.readRecord()
	}
	switch {
	case err == nil:
		record.Value, record.Err = s.parseObject(s.document.text)
		return record, true
	case errors.Is(err, io.EOF):
		record.Err = ErrTorn
	case errors.Is(err, ErrTooLong), errors.Is(err, errSecondArray):
		record.Err = err
	default:
		record.Err = fmt.Errorf("%w: %w", ErrTorn, err)
	}
	s.done = true
	return record, true
}

// skipToRecord passes over white space and the punctuation of the outer array.
func (s *Scanner) skipToRecord() error {
	d := s.document
	s.barrenLines++
	for ; s.barrenLines <= maxBarrenLines && s.barrenBytes <= maxBarrenBytes; s.barrenBytes++ {
		c, err := s.in.ReadByte()
		switch {
		case err != nil:
			return err
		case c == '\n', c == '\r' && !s.isAt('\n'):
			d.line++
			s.barrenLines++
		case c == '[' && !d.inArray:
			d.inArray = true
			d.arrays++
		case c == ']' && d.inArray:
			d.inArray = false
		case c == ' ', c == '\t', c == '\r', c == ',':
		case d.inArray && d.arrays > 1:
			return errSecondArray
		default:
			return s.in.UnreadByte()
		}
	}
	return errBarren
}

func (s *Scanner) isAt(c byte) bool {
	next, _ := s.in.Peek(1)
	return len(next) == 1 && next[0] == c
}

// readRecord reads the next value, or what stands in the place of one.
func (s *Scanner) readRecord() error {
	d := s.document
	d.text = d.text[:0]
	var n nesting
	for complete := false; !complete; {
		if _, err := s.in.Peek(1); err != nil {
			return err
		}
		chunk, _ := s.in.Peek(s.in.Buffered())
		var size int
		size, complete = n.scan(chunk)
		if len(d.text)+size > MaxLine {
			return ErrTooLong
		}
		d.text = append(d.text, chunk[:size]...)
		_, _ = s.in.Discard(size) // the bytes are in the buffer
	}
	d.line += bytes.Count(d.text, []byte("\n"))
	s.barrenBytes += len(d.text)
	s.offset += len(d.text)
	return nil
}

// A nesting finds the end of a value by its brackets and quotes alone.
type nesting struct {
	depth                      int
	started, inString, escaped bool
}

// scan returns how much of chunk belongs to the value, and whether that is all of it.
func (n *nesting) scan(chunk []byte) (size int, complete bool) {
	for i, c := range chunk {
		switch {
		case n.escaped:
			n.escaped = false
		case n.inString:
			n.escaped, n.inString = c == '\\', c != '"'
		case c == '"':
			n.inString = true
		case c == '{', c == '[':
			n.depth++
		case n.depth == 0 && n.started && endsScalar(c):
			return i, true
		case c == '}', c == ']':
			n.depth--
			if n.depth <= 0 {
				return i + 1, true
			}
		}
		n.started = true
	}
	return len(chunk), false
}

func endsScalar(c byte) bool { return c == ',' || c == ']' || c == '\n' }
