package rawjson

import (
	"bytes"
	"encoding/json"
)

// Unindented returns a JSON text as it is if it takes one line, and else compacted.
// So a value has the same size whether or not the file round it was indented.
func Unindented(text []byte) string {
	var compact bytes.Buffer
	if bytes.IndexByte(text, '\n') < 0 || json.Compact(&compact, text) != nil {
		return string(text)
	}
	return compact.String()
}
