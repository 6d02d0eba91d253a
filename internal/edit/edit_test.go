package edit_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/edit"
)

func TestChanges(t *testing.T) {
	lines := strings.NewReplacer("ONE", "the first long line", "TWO", "the second long line")
	for args, want := range map[string]string{
		`{"old_string":"ONE\n}","new_string":"  ONE\nTWO\n}"}`:                        "+1-0 false;",
		`{"edits":[{"old":"ONE","new":""},{"old":"TWO","new":""}]}`:                   "+0-2 false;",
		`{"content":"ONE\nTWO\nONE"}`:                                                 "+2-0 true;",
		"*** Update File: a.go\n@@\n-ONE\n*** Add File: b.go\n+ONE\n+TWO":             "+0-1 false;+2-0 true;",
		`{"patch":"--- a/b.go\n+++ b/b.go\n@@\n ONE\n-TWO\n+short\n\n\\ No newline"}`: "+0-0 false;+0-1 false;",
	} {
		a := &waymark.Attempt{}
		a.Call.Action.Kind, a.Call.Args, a.Writes = waymark.Write, lines.Replace(args), []string{"/p/a.go", "/p/b.go"}
		got := ""
		for _, c := range new(edit.Reader).Changes(a) {
			got += fmt.Sprintf("+%d-%d %t;", len(c.Added), len(c.Removed), c.Whole)
		}
		if got != want {
			t.Errorf("%q: got %s, want %s", args, got, want)
		}
	}
}
