package attempt

import (
	"testing"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/codec"
	"github.com/waymark/waymark/internal/codec/codectest"
)

func TestEveryFieldOfASequenceIsSaved(t *testing.T) {
	codectest.RoundTrip(t, codectest.State[Sequence]{Code: (*Sequence).Code})
}

func TestEveryFieldOfAJoinerIsSaved(t *testing.T) {
	const setting, cache = "a setting", "a cache"
	codectest.RoundTrip(t, codectest.State[Joiner]{
		Code: (*Joiner).Code,
		Unsaved: map[string]string{
			"Joiner.Lean": setting, "Joiner.settings": setting, "Joiner.temporary": setting, "Joiner.budget": setting,
			"Joiner.parser": cache, "Joiner.scratch": cache, "Joiner.spare": cache,
			"Joiner.held": cache, "Joiner.byID": cache,
			"Joiner.waiting": "a linked list cannot be filled; the next test has its items",
		},
	})
}

func TestEveryFieldOfAnOpenCallIsSaved(t *testing.T) {
	const private, later = "it may hold a secret", "it comes with the result"
	codectest.RoundTrip(t, codectest.State[open]{
		Code:   func(o *open, c *codec.Codec) { codeOpen(c, o) },
		Adjust: func(o *open) { o.Outcome = waymark.Unresolved },
		Unsaved: map[string]string{
			"ToolCall.Args": private, "Action.Command": private, "Action.Dir": private, "Action.Paths": private,
			"Check.Command": private, "Value.Text": "it is saved concealed",
			"Attempt.Result": later, "Attempt.FromText": later, "Attempt.Running": later,
			"Place.Inherited": "an inherited call is never opened",
		},
	})
}

func TestLeanCallsAreMasked(t *testing.T) {
	const token = "ghp_" + "R8dK2mQx7VbN4tLp9Zc3Wf6Hs1Jy5Ae0Ug2T"
	for _, test := range []struct{ tool, args, want string }{
		{"read", `{"file_path":"/p/src/a.go"}`, "src/a.go"},
		{"read", `{"file_path":"/p/keys/` + token + `"}`, "keys/[masked]"},
		{"edit", `{"file_path":"/p/keys/` + token + `"}`, "keys/[masked]"},
		{"upload", `{"file_path":"/p/keys/` + token + `"}`, "keys/[masked]"},
		{"bash", `{"command":"cat a.go # ` + token + `"}`, "cat a.go # [masked]"},
	} {
		j := NewJoiner(waymark.Header{Cwd: "/p"}, Options{}, 1<<20)
		j.Lean = true
		opened, _ := j.Call(waymark.ToolCall{ID: "c", Tool: test.tool, Args: test.args})
		if opened.Subject != test.want {
			t.Errorf("%s %s has the subject %q, want %q", test.tool, test.args, opened.Subject, test.want)
		}
	}
}
