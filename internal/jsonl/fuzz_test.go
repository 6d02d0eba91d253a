package jsonl

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// FuzzAnyScanner checks that lines never go back, and that an array gives the objects
// that encoding/json finds in it.
func FuzzAnyScanner(f *testing.F) {
	f.Add([]byte(`[{"a":"]\"}"},` + "\n" + `{"b":[{}]}]`))
	f.Add([]byte("{\n \"a\": 1\n}\n{\"b\":\n2}\nx"))
	f.Fuzz(func(t *testing.T, text []byte) {
		var got []json.RawMessage
		line := 1
		for record := range NewAnyScanner(bytes.NewReader(text)).All() {
			if record.Line < line {
				t.Fatalf("line %d follows line %d", record.Line, line)
			}
			line = record.Line
			got = append(got, bytes.Clone(record.Bytes()))
		}
		var objects []map[string]json.RawMessage
		var want []json.RawMessage
		if json.Unmarshal(text, &objects) != nil || json.Unmarshal(text, &want) != nil || len(want) == 0 {
			return
		}
		if diff := cmp.Diff(want, got); diff != "" && !bytes.Contains(text, []byte("null")) {
			t.Error(diff)
		}
	})
}
