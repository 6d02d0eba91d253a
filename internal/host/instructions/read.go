package instructions

import (
	"bytes"
	"errors"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/waymark/waymark/internal/jsonl"
	"github.com/waymark/waymark/retro"
)

const maxBytes = 1 << 20 // a file may link to anything

// read returns a file as UTF-8 whose lines end in LF or CRLF. One that had to be
// converted is read-only, since git would not find the lines of a patch in it.
func read(path string) (file retro.Instructions, err error) {
	info, err := os.Stat(path)
	if err != nil {
		return file, err
	}
	if !info.Mode().IsRegular() { // to open a FIFO would wait for a writer
		return file, errors.New("it is not a plain file")
	}
	if info.Size() > maxBytes {
		return file, errors.New("it is larger than 1 MiB")
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return file, err
	}
	text, err := decode(data)
	if !strings.Contains(strings.TrimSuffix(text, "\n"), "\n") {
		text = strings.NewReplacer("\r\n", "\r\n", "\r", "\n").Replace(text)
	}
	return retro.Instructions{Text: text, Changed: info.ModTime(), ReadOnly: text != string(data)}, err
}

func decode(data []byte) (string, error) {
	if !utf8.Valid(data) {
		data, _ = io.ReadAll(jsonl.Decoded(bytes.NewReader(data))) // bytes in memory cannot fail to be read
	}
	if !utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0 {
		return "", errors.New("it is neither UTF-8 nor UTF-16 with a byte-order mark")
	}
	return string(data), nil
}
