// Package jsonl splits a stream into JSON objects, one a line, and carries on
// past the lines that are not.
package jsonl

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/waymark/waymark/internal/rawjson"
)

// MaxLine is the length in bytes of the longest line that is read.
const MaxLine = 64 << 20

// These end a stream that has stopped holding records, as a compression bomb has.
const (
	maxBarrenLines = 100_000
	maxBarrenBytes = 8 * MaxLine
)

var errBarren = errors.New("no record in 100,000 lines or 512 MiB")

// Why a line is skipped, apart from the errors of [rawjson.Parser.Parse].
var (
	ErrTooLong   = errors.New("longer than 64 MiB")
	ErrNotObject = errors.New("not a JSON object")
	ErrNotUTF8   = errors.New("not UTF-8 text")
	ErrTorn      = errors.New("the log is cut off")
)

// A Record is one line that is not blank. Its Value is valid until the next
// line is read.
type Record struct {
	rawjson.Value
	Line int // from 1
	// Number is the Line or, in a document, what that would be with a record a line.
	Number int
	Err    error // why the line has no Value
}

// A Scanner reads the records of a stream, without waiting for more input than
// the line that it returns.
type Scanner struct {
	in                       *bufio.Reader
	parser                   rawjson.Parser
	long                     [][]byte // the pieces of a line that is longer than the buffer
	line, offset             int
	barrenLines, barrenBytes int // since the last record
	done, misencoded         bool
	document                 *document // nil if the records are lines
}

// NewScanner returns a scanner of UTF-8 text, or of UTF-16 with a byte-order
// mark. If r is a [bufio.Reader], the scanner uses its buffer.
func NewScanner(r io.Reader) *Scanner { return &Scanner{in: Decoded(r)} }

// Decoded returns the text of r as UTF-8 with no byte-order mark.
func Decoded(r io.Reader) *bufio.Reader {
	in := bufio.NewReader(r)
	// The transformer copies every byte twice, so text with no mark skips it.
	const lowestMarkByte = 0xEF // of UTF-8's mark; UTF-16's starts with 0xFE or 0xFF
	if first, _ := in.Peek(1); len(first) == 1 && first[0] >= lowestMarkByte {
		in = bufio.NewReader(transform.NewReader(in, unicode.BOMOverride(transform.Nop)))
	}
	return in
}

// Offset returns how many bytes of whole lines have been read.
func (s *Scanner) Offset() int { return s.offset }

// All yields the records that have not been read yet.
func (s *Scanner) All() iter.Seq[Record] {
	return func(yield func(Record) bool) {
		for record, ok := s.Next(); ok && yield(record); {
			record, ok = s.Next()
		}
	}
}

// Next returns the next record, or false at the end. A stream that fails or
// stops inside a line ends in a record whose Err is [ErrTorn].
func (s *Scanner) Next() (Record, bool) {
	if s.document != nil {
		return s.nextInDocument()
	}
	for !s.done {
		text, fits, err := s.readLine()
		s.line, s.offset = s.line+1, s.offset+len(text)
		s.done = err != nil
		record := Record{Line: s.line, Number: s.line}
		switch {
		case s.done && !errors.Is(err, io.EOF):
			record.Err = fmt.Errorf("%w: %w", ErrTorn, err)
		case !fits:
			record.Err = ErrTooLong
		case len(bytes.TrimSpace(text)) == 0:
			continue
		default:
			record.Value, record.Err = s.parseObject(text)
			if s.done && errors.Is(record.Err, rawjson.ErrTruncated) {
				record.Err = ErrTorn
			}
		}
		return record, true
	}
	return Record{}, false
}

func (s *Scanner) parseObject(text []byte) (rawjson.Value, error) {
	value, err := s.parser.Parse(text)
	if err != nil {
		return rawjson.Value{}, causeOf(text, err)
	}
	if value.Kind() != rawjson.Object {
		return rawjson.Value{}, ErrNotObject
	}
	s.barrenLines, s.barrenBytes = 0, 0
	return value, nil
}

// causeOf blames the encoding, if that is why text did not parse.
func causeOf(text []byte, err error) error {
	// UTF-16 has a zero beside each ASCII character.
	isWide := bytes.HasPrefix(text, []byte("{\x00")) || bytes.HasPrefix(text, []byte("[\x00")) ||
		bytes.HasPrefix(text, []byte("\x00{\x00")) || bytes.HasPrefix(text, []byte("\x00[\x00"))
	if isWide || !errors.Is(err, rawjson.ErrTruncated) && !utf8.Valid(text) {
		return ErrNotUTF8
	}
	return err
}

// Misencoded is what to tell of the first record for which [Scanner.FirstMisencoded] holds.
const Misencoded = "the text is not UTF-8, so some words may be misread: save the log as UTF-8"

// Long records are most of the bytes of a log. An encoding is that of the whole file, so
// past its start the short ones are enough to show it.
const (
	checkedStart  = 64 << 10
	checkedRecord = 2 << 10
)

// FirstMisencoded reports whether the latest record is the first found not to be UTF-8.
func (s *Scanner) FirstMisencoded(record Record) bool {
	size := len(record.Bytes())
	isChecked := size <= checkedRecord || s.offset-size <= checkedStart
	if s.misencoded || !isChecked || utf8.Valid(record.Bytes()) {
		return false
	}
	s.misencoded = true
	return true
}

func (s *Scanner) readLine() (text []byte, fits bool, err error) {
	defer func() { s.long = nil }()
	s.barrenLines++
	for size := 0; ; {
		if s.barrenLines > maxBarrenLines || s.barrenBytes > maxBarrenBytes {
			return nil, false, errBarren
		}
		text, err = s.in.ReadSlice('\n')
		s.barrenBytes += len(text)
		more := errors.Is(err, bufio.ErrBufferFull)
		size += len(text)
		switch {
		case size > MaxLine+len("\r\n"):
			s.long = nil
			if !more {
				return nil, false, err
			}
		case more:
			s.long = append(s.long, bytes.Clone(text))
		case s.long != nil:
			return bytes.Join(append(s.long, text), nil), true, err
		default:
			return text, true, err
		}
	}
}
