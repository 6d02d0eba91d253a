package hook

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync/atomic"
	"time"

	"github.com/waymark/waymark/internal/jsonl"
	"github.com/waymark/waymark/internal/rawjson"
)

// maxHead is more than the members take that both hosts send before a prompt or a result.
const maxHead = 64 << 10

var errTooLarge = fmt.Errorf("the payload is larger than the limit of %d MiB", jsonl.MaxLine>>20)

// readPayload returns the first members of a payload that is too large, with [errTooLarge].
func readPayload(stdin io.Reader) (rawjson.Value, error) {
	data, err := readUnlessSilent(stdin)
	if err != nil {
		return rawjson.Value{}, err
	}
	if len(data) > jsonl.MaxLine {
		head, _ := new(rawjson.Parser).Parse(wholeMembers(data[:maxHead]))
		return head, errTooLarge
	}
	payload, err := new(rawjson.Parser).Parse(data)
	if err != nil {
		return payload, fmt.Errorf("standard input: %w", err)
	}
	return payload, nil
}

// A watchedReader counts its reads.
type watchedReader struct {
	io.Reader
	reads atomic.Int64
}

func (w *watchedReader) Read(p []byte) (int, error) {
	defer w.reads.Add(1)
	return w.Reader.Read(p)
}

// readUnlessSilent returns up to one byte over the limit, and gives up on an input that
// stays silent. It counts ticks, as a process that a busy machine holds back misses those
// too, whereas a deadline would pass with the payload unread.
func readUnlessSilent(stdin io.Reader) ([]byte, error) {
	const tick = 100 * time.Millisecond
	var data []byte
	input, done := &watchedReader{Reader: stdin}, make(chan error, 1)
	go func() {
		var err error
		data, err = io.ReadAll(io.LimitReader(jsonl.Decoded(input), jsonl.MaxLine+1))
		if len(data) > jsonl.MaxLine {
			_, _ = io.Copy(io.Discard, input) // the host would report a broken pipe
		}
		done <- err
	}()
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	for silence := time.Duration(0); silence < patience; silence += tick {
		select {
		case err := <-done:
			return data, err
		case <-ticker.C:
		}
		if input.reads.Swap(0) > 0 {
			silence = 0
		}
	}
	return nil, errors.New("the hook gave up waiting for standard input")
}

// wholeMembers closes the start of a JSON object after its last whole member.
func wholeMembers(start []byte) []byte {
	decoder := json.NewDecoder(bytes.NewReader(start))
	_, err := decoder.Token()
	end := decoder.InputOffset()
	for err == nil {
		end = decoder.InputOffset()
		_, err = decoder.Token() // the member's name
		if err == nil {
			err = decoder.Decode(new(json.RawMessage))
		}
	}
	return append(start[:end:end], '}')
}
