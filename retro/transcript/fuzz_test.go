package transcript_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/retro/transcript"
)

// FuzzRead has the forms of a neutral log as its seeds. The other readers have targets of their own.
func FuzzRead(f *testing.F) {
	const header = `{"type":"session","waymark":1.0,"created":1767225600}`
	const call = `{"type":"call","id":"c","tool":"t","args":{"a":1},"step":2.0,"time":"2026-01-01 00:00:00"}`
	const result = `{"type":"result","id":"c","exitCode":1.0,"text":"\u00e9"}`
	f.Add(header + "\n" + call + "\n" + result)
	f.Add("[\n" + header + ",\n" + call + ",\n" + result + "]")
	f.Add(`{"Header":` + header + `,"Events":[` + call + "," + result + "]}")
	f.Fuzz(func(t *testing.T, log string) {
		_, events, err := transcript.Read(strings.NewReader(log))
		if err != nil {
			return
		}
		said := false
		for event, err := range events {
			said = true
			if _, isIssue := errors.AsType[waymark.Issue](err); isIssue == (event != nil) {
				t.Fatalf("the event %v comes with the error %v", event, err)
			}
		}
		if !said {
			t.Error("the log has neither an event nor an issue")
		}
	})
}
