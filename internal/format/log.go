package format

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/jsonl"
	"github.com/waymark/waymark/internal/rawjson"
)

// maxForeign is how many lines that no host knows may precede a header.
const maxForeign = 100

// ErrNotLog is the error for input that no format recognises.
var ErrNotLog = errors.New("not a session log of dsh, Claude Code or Codex, a neutral log, " +
	"OpenAI or Anthropic messages, or an ATIF trajectory")

// A Log is a session whose events have not been decoded yet.
type Log struct {
	Header waymark.Header
	Aside  bool // see [AsideFormat]
	// Format makes the reader. Until Events is called, a host may replace it with
	// one that can see the files around the log.
	Format Format

	records *jsonl.Scanner
	first   jsonl.Record
	out     Output
}

// Open reads uncompressed text as far as its header, which is in one of the formats.
func Open(text io.Reader, formats ...Format) (*Log, error) {
	log := &Log{records: jsonl.NewAnyScanner(text)}
	if err := log.recognize(formats); err != nil {
		return nil, err
	}
	log.Header.Host = cmp.Or(log.Header.Host, log.Format.Name())
	if format, ok := log.Format.(AsideFormat); ok {
		log.Aside = format.IsAside(log.first.Value)
	}
	return log, nil
}

// Offset returns how many bytes of the text have been read.
func (l *Log) Offset() int { return l.records.Offset() }

func (l *Log) recognize(formats []Format) error {
	var cause error
	foreign := 0
	for record := range l.records.All() {
		match, err := l.offer(record, formats)
		if err != nil || match == Begins {
			return err
		}
		if match == Preamble {
			continue
		}
		foreign++
		if record.Err != nil {
			l.skip(record)
		}
		if cause == nil {
			cause = fmt.Errorf("line %d: %w", record.Line, cmp.Or(record.Err, errors.New("no session header")))
		}
		if foreign > maxForeign && l.Format == nil {
			break
		}
	}
	switch {
	case l.Format != nil:
		return nil
	case cause == nil:
		return errors.New("the file is empty")
	case errors.Is(cause, jsonl.ErrNotUTF8):
		return fmt.Errorf("%w (%w; UTF-16 needs a byte-order mark)", ErrNotLog, cause)
	case errors.Is(cause, jsonl.ErrTooLong), errors.Is(cause, rawjson.ErrTooLarge):
		return fmt.Errorf("%w: too large for one record; write it with a message a line", cause)
	}
	return fmt.Errorf("%w (%w)", ErrNotLog, cause)
}

// offer shows a record to each format, and returns the best match.
func (l *Log) offer(record jsonl.Record, formats []Format) (Match, error) {
	best := Foreign
	for _, format := range formats {
		header, match, err := format.Recognize(record.Value)
		if err != nil {
			return Foreign, waymark.Issue{Line: record.Line, Message: err.Error()}
		}
		if match != Foreign {
			l.Format = format
			best = match
		}
		if header.Created.Before(l.Header.Created) {
			header.Created = l.Header.Created
		}
		l.Header.Created = header.Created
		if match == Begins {
			l.Header, l.first = header, record
			break
		}
	}
	return best, nil
}

func (l *Log) skip(record jsonl.Record) { l.out.Skip(record.Line, record.Err.Error()) }

// Events yields the events of the log, once, as they are read. Every error is a
// [waymark.Issue], and the events go on after it.
func (l *Log) Events() iter.Seq2[waymark.Event, error] {
	return func(yield func(waymark.Event, error) bool) {
		understood := false
		pass := func(event waymark.Event, err error) bool {
			_, isBoundary := event.(waymark.Boundary)
			understood = understood || event != nil && !isBoundary
			return yield(event, err)
		}
		reader := l.Format.NewReader(l.Header)
		for record, ok := l.first, l.first.Line > 0; ok; record, ok = l.records.Next() {
			if l.records.FirstMisencoded(record) {
				l.out.Issue(record.Line, jsonl.Misencoded)
			}
			if record.Err != nil {
				l.skip(record)
			} else {
				reader.Read(record, &l.out)
			}
			if !l.out.drain(pass) {
				return
			}
		}
		reader.End(&l.out)
		if l.out.drain(pass) && !understood {
			yield(nil, waymark.Issue{Message: "no message or call was found in this log"})
		}
	}
}
