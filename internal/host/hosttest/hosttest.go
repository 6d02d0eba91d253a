// Package hosttest reads whole logs for the tests of the readers.
package hosttest

import (
	"errors"
	"strings"
	"testing"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/format"
	"github.com/waymark/waymark/internal/host"
)

// File returns the session in the log at path, and the issues in reading it.
func File(tb testing.TB, as format.Format, path string) (waymark.Session, []waymark.Issue) {
	tb.Helper()
	log, err := host.Open(path, as)
	if err != nil {
		tb.Fatal(err)
	}
	return collect(tb, log)
}

// Lines is [File] for a log that is given line by line.
func Lines(tb testing.TB, as format.Format, lines ...string) (waymark.Session, []waymark.Issue) {
	tb.Helper()
	log, err := host.OpenStream(strings.NewReader(strings.Join(lines, "\n")+"\n"), as)
	if err != nil {
		tb.Fatal(err)
	}
	return collect(tb, log)
}

// Only returns the events of one type.
func Only[E waymark.Event](session waymark.Session) []E {
	var events []E
	for _, event := range session.Events {
		if e, ok := event.(E); ok {
			events = append(events, e)
		}
	}
	return events
}

func collect(tb testing.TB, log *host.Log) (waymark.Session, []waymark.Issue) {
	tb.Helper()
	defer log.Close()
	session := waymark.Session{Header: log.Header}
	var issues []waymark.Issue
	for event, err := range log.Events() {
		if issue, ok := errors.AsType[waymark.Issue](err); ok {
			issues = append(issues, issue)
		} else if err != nil {
			tb.Fatal(err)
		} else {
			session.Events = append(session.Events, event)
		}
	}
	return session, issues
}
