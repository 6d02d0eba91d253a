package jsonl_test

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"

	"github.com/waymark/waymark/internal/jsonl"
	"github.com/waymark/waymark/internal/rawjson"
)

func anyRecords(r io.Reader) (got []string) {
	for record := range jsonl.NewAnyScanner(r).All() {
		text := rawjson.Unindented(record.Bytes())
		if record.Err != nil {
			text = record.Err.Error()
		}
		got = append(got, fmt.Sprint(record.Line, " ", text))
	}
	return got
}

func TestDocuments(t *testing.T) {
	tests := map[string]struct {
		text string
		want []string
	}{
		"array on a line":   {`[{"a":"]}\""},{"b":[{}]}]`, []string{`1 {"a":"]}\""}`, `1 {"b":[{}]}`}},
		"mark and CRLF":     {"\ufeff\r\n[\r\n {\r\n  \"a\": 1\r\n },\r\n {}\r\n]\r\n", []string{`3 {"a":1}`, `6 {}`}},
		"CR alone":          {"{\"a\":1}\r{}\r\r{}\r", []string{`1 {"a":1}`, `2 {}`, `4 {}`}},
		"indented objects":  {"{\n \"a\": 1\n}\n{\n \"b\": 2\n}", []string{`1 {"a":1}`, `4 {"b":2}`}},
		"written by hand":   {"{\"m\": [\n{\"a\":1},\n{\"b\":2}\n]}", []string{`1 {"m":[{"a":1},{"b":2}]}`}},
		"torn in a record":  {"[\n{},\n{\"a\":", []string{`2 {}`, "3 the log is cut off"}},
		"torn between them": {"[{},", []string{`1 {}`, "1 the log is cut off"}},
		"bad elements": {"[{},null,[1],\n{a},{}]", []string{
			`1 {}`, "1 not a JSON object", "1 not a JSON object", "2 invalid JSON at byte 2", `2 {}`,
		}},
		"two arrays": {"[{}]\n[{}]\n", []string{
			`1 {}`, "2 only the first array of a file is read; give them one at a time",
		}},
		"lines after text":        {"[INFO] go\n{}\n", []string{"1 invalid JSON at byte 2", `2 {}`}},
		"lines after a torn line": {"{\"a\":[\n{}\n{}\n", []string{"1 unexpected end of JSON", `2 {}`, `3 {}`}},
		"torn in a string":        {"{\"a\":\"b,\n{}\n", []string{"1 unexpected end of JSON", `2 {}`}},
	}
	for name, tt := range tests {
		for _, r := range []io.Reader{strings.NewReader(tt.text), iotest.OneByteReader(strings.NewReader(tt.text))} {
			if diff := cmp.Diff(tt.want, anyRecords(r)); diff != "" {
				t.Errorf("%s:\n%s", name, diff)
			}
		}
	}
}

func TestDocumentIsBounded(t *testing.T) {
	long := "[{},\n{\"a\":\"" + strings.Repeat("x", jsonl.MaxLine) + "\"}]"
	if diff := cmp.Diff([]string{"1 {}", "2 longer than 64 MiB"}, anyRecords(strings.NewReader(long))); diff != "" {
		t.Error(diff)
	}
	got := anyRecords(strings.NewReader("[" + strings.Repeat("\n", 200_000) + "{}]"))
	if len(got) != 1 || !strings.Contains(got[0], "no record in 100,000 lines") {
		t.Errorf("got %q", got)
	}
}
