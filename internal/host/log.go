package host

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/jsonl"
)

// maxForeign is how many lines that no host knows may precede a header.
const maxForeign = 100

// ErrNotLog is the error for input that no format recognises.
var ErrNotLog = errors.New("not a session log of dsh, Claude Code or Codex, nor a neutral log")

// A Log is an admitted session whose events have not been decoded yet.
type Log struct {
	Header waymark.Header
	Path   string // empty for a stream
	Aside  bool   // see [AsideFormat]

	format  Format
	input   *input
	records *jsonl.Scanner
	first   jsonl.Record
	out     Output
}

// Open opens the log at path, which is plain, gzip or zstd and in one of the
// formats. Errors name the path.
func Open(path string, formats ...Format) (*Log, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	log, err := start(file, file, formats)
	if err == nil {
		if err = log.admit(path); err != nil {
			log.Close()
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return log, nil
}

// OpenStream is [Open] for a log that has no path to check for admission.
func OpenStream(r io.Reader, formats ...Format) (*Log, error) { return start(r, nil, formats) }

func start(r io.Reader, closer io.Closer, formats []Format) (*Log, error) {
	log := &Log{input: &input{closer: closer}}
	text, err := log.input.open(r)
	if err == nil {
		log.records = jsonl.NewScanner(text)
		err = log.recognize(formats)
	}
	if err != nil {
		log.Close()
		return nil, err
	}
	log.Header.Host = cmp.Or(log.Header.Host, log.format.Name())
	if format, ok := log.format.(AsideFormat); ok {
		log.Aside = format.IsAside(log.first.Value)
	}
	return log, nil
}

// admit checks both the path as it was named and the file that it leads to.
func (l *Log) admit(path string) (err error) {
	if l.Path, err = filepath.Abs(path); err != nil {
		return err
	}
	if target, err := filepath.EvalSymlinks(l.Path); err == nil && target != l.Path {
		if err := l.format.Admit(l.Path, l.Header); err != nil {
			return err
		}
		l.Path = target
	}
	return l.format.Admit(l.Path, l.Header)
}

func (l *Log) recognize(formats []Format) error {
	var cause error
	foreign := 0
	for record := range l.records.All() {
		known := false
		for _, format := range formats {
			header, match, err := format.Recognize(record.Value)
			if err != nil {
				return waymark.Issue{Line: record.Line, Message: err.Error()}
			}
			if match != Foreign {
				l.format, known = format, true
			}
			if header.Created.Before(l.Header.Created) {
				header.Created = l.Header.Created
			}
			if l.Header.Created = header.Created; match == Begins {
				l.Header, l.first = header, record
				return nil
			}
		}
		if known {
			continue
		}
		if foreign++; record.Err != nil {
			l.skip(record)
		}
		if cause == nil {
			cause = fmt.Errorf("line %d: %w", record.Line, cmp.Or(record.Err, errors.New("no session header")))
		}
		if foreign > maxForeign && l.format == nil {
			break
		}
	}
	switch {
	case l.format != nil:
		return nil
	case cause == nil:
		return errors.New("the file is empty")
	}
	return fmt.Errorf("%w (%w)", ErrNotLog, cause)
}

func (l *Log) skip(record jsonl.Record) { l.out.Issue(record.Line, "skipped: "+record.Err.Error()) }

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
		reader := l.format.NewReader(l.Path, l.Header)
		for record, ok := l.first, l.first.Line > 0; ok; record, ok = l.records.Next() {
			if record.Err != nil {
				l.skip(record)
			} else {
				reader.Read(record, &l.out)
			}
			if !l.out.drain(pass) {
				return
			}
		}
		if reader.End(&l.out); l.out.drain(pass) && !understood {
			yield(nil, waymark.Issue{Message: "no message or call was found in this log"})
		}
	}
}

// Close releases the file and the buffers.
func (l *Log) Close() { l.input.close() }
