// Package transcript reads the logs of agent hosts as events: those of Claude Code,
// Codex and dsh, Waymark's own neutral log, the message arrays of OpenAI and Anthropic,
// and ATIF trajectories. It opens no files.
package transcript

import (
	"bufio"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/format"
	"github.com/waymark/waymark/internal/format/known"
	"github.com/waymark/waymark/internal/jsonl"
)

// bufferSize holds most lines, which then need not be copied.
const bufferSize = 64 << 10

// Read finds out which format r holds, and returns the session's header and its events.
// The input may be packed with gzip.
//
// The events are read from r as they are ranged over, and a second range yields only an
// error. Every other error among them is a [waymark.Issue], and the events go on after it.
//
// A fork of a Codex session may keep its earlier turns in another file. Read sees
// only r, so it reports those as an issue.
func Read(r io.Reader) (waymark.Header, iter.Seq2[waymark.Event, error], error) {
	log, err := open(r)
	if err != nil {
		noEvents := func(func(waymark.Event, error) bool) {}
		return waymark.Header{}, noEvents, fmt.Errorf("transcript: %w", err)
	}
	return log.Header, jsonl.Once(log.Events()), nil
}

func open(r io.Reader) (*format.Log, error) {
	if r == nil {
		return nil, errors.New("the reader is nil")
	}
	text := bufio.NewReaderSize(r, bufferSize)
	magic, err := text.Peek(format.MagicSize)
	if err != nil && err != io.EOF {
		return nil, err
	}
	switch {
	case format.IsZstd(magic):
		return nil, errors.New("the log is compressed with zstd: unpack it, or pass a zstd decoder as the reader")
	case format.IsGzip(magic):
		unpacked, err := gzip.NewReader(text)
		if err != nil {
			return nil, err
		}
		text = bufio.NewReaderSize(unpacked, bufferSize)
	}
	return format.Open(text, known.Formats()...)
}
