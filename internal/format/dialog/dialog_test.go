package dialog

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/format"
	"github.com/waymark/waymark/internal/rawjson"
)

func parse(t *testing.T, text string) rawjson.Value {
	t.Helper()
	v, err := new(rawjson.Parser).Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func TestUsageLeavesTheCacheOutOfTheInput(t *testing.T) {
	want := &waymark.Usage{Input: 70, Output: 5, CacheRead: 30}
	for _, text := range []string{
		`{"input_tokens":70,"output_tokens":5,"cache_read_input_tokens":30}`,
		`{"input_tokens":100,"output_tokens":5,"input_tokens_details":{"cached_tokens":30}}`,
		`{"prompt_tokens":100,"completion_tokens":5,"prompt_tokens_details":{"cached_tokens":30}}`,
		`{"prompt_tokens":100,"completion_tokens":5,"cached_tokens":30}`,
	} {
		if diff := cmp.Diff(want, Usage(parse(t, text), 1, new(format.Output))); diff != "" {
			t.Errorf("%s:\n%s", text, diff)
		}
	}
}

func TestOutcome(t *testing.T) {
	for text, want := range map[string]waymark.Outcome{
		`{}`:                               "",
		`{"is_error":null}`:                "",
		`{"is_error":true}`:                waymark.Failure,
		`{"isError":false}`:                waymark.Success,
		`{"is_error":false,"exit_code":2}`: waymark.Failure,
		`{"is_error":true,"exit_code":0}`:  waymark.Failure,
		`{"returncode":0}`:                 waymark.Success,
		`{"returncode":-1}`:                waymark.Unknown,
	} {
		var result waymark.ToolResult
		SetOutcome(&result, parse(t, text))
		if result.Outcome != want {
			t.Errorf("%s: got %q, want %q", text, result.Outcome, want)
		}
	}
}
