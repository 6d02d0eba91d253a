package neutral

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/format"
)

func TestDocuments(t *testing.T) {
	const (
		header = "{\n" + `"type":"session","waymark":1,"id":"s"}`
		user   = `{"type":"user","text":"Go."}`
		call   = `{"type":"call","id":"c","tool":"t","args":{` + "\n" + `"a": 1}}`
	)
	tests := map[string]struct {
		text       string
		user, call waymark.Place
	}{
		"indented": {header + "\n" + user + "\n" + call, waymark.Place{Seq: 2, Line: 3}, waymark.Place{Seq: 3, Line: 4}},
		"array":    {"[" + header + "," + user + "," + call + "]", waymark.Place{Seq: 2, Line: 2}, waymark.Place{Seq: 3, Line: 2}},
		"session":  {`{"Header":` + header + `,"Events":[` + user + ",\n" + call + "]}", waymark.Place{Line: 2}, waymark.Place{Line: 3}},
	}
	for name, tt := range tests {
		log, err := format.Open(strings.NewReader(tt.text), Format{})
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		got := waymark.Session{Header: log.Header}
		for event, err := range log.Events() {
			if err != nil {
				t.Errorf("%s: %v", name, err)
			}
			got.Events = append(got.Events, event)
		}
		want := waymark.Session{Header: waymark.Header{ID: "s", Host: "neutral"}, Events: []waymark.Event{
			waymark.UserMessage{Place: tt.user, Text: "Go."},
			waymark.ToolCall{Place: tt.call, ID: "c", Tool: "t", Args: `{"a":1}`},
		}}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}
