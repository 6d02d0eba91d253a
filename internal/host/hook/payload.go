package hook

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"

	"github.com/waymark/waymark/internal/jsonl"
	"github.com/waymark/waymark/internal/rawjson"
)

// maxHead is more than the members take that both hosts send before a prompt or a result.
const maxHead = 64 << 10

var errTooLarge = fmt.Errorf("the payload is larger than the limit of %d MiB", jsonl.MaxLine>>20)

// readPayload returns the first members of a payload that is too large, with [errTooLarge].
func readPayload(stdin io.Reader) (rawjson.Value, error) {
	data, err := io.ReadAll(io.LimitReader(jsonl.Decoded(stdin), jsonl.MaxLine+1))
	if err != nil {
		return rawjson.Value{}, err
	}
	if len(data) > jsonl.MaxLine {
		_, _ = io.Copy(io.Discard, stdin) // the host would report a broken pipe
		head, _ := new(rawjson.Parser).Parse(wholeMembers(data[:maxHead]))
		return head, errTooLarge
	}
	payload, err := new(rawjson.Parser).Parse(data)
	if err != nil {
		return payload, fmt.Errorf("standard input: %w", err)
	}
	return payload, nil
}

// wholeMembers closes the start of a JSON object after its last whole member.
func wholeMembers(start []byte) []byte {
	decoder := json.NewDecoder(bytes.NewReader(start))
	_, err := decoder.Token()
	end := decoder.InputOffset()
	for err == nil {
		end = decoder.InputOffset()
		if _, err = decoder.Token(); err == nil {
			err = decoder.Decode(new(json.RawMessage))
		}
	}
	return append(start[:end:end], '}')
}
