package jsonl

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
)

func TestScanner(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("{\"a\":\"中\"}\r\n")
	if err != nil {
		t.Fatal(err)
	}
	text := strings.NewReader
	long := strings.Repeat("x", 10_000)
	for name, test := range map[string]struct {
		in   io.Reader
		want []string
	}{
		"empty":             {text(""), nil},
		"blank lines, CRLF": {text("\r\n{\"a\":\"x\"}\r\n \n{\"a\":\"y\"}"), []string{"2 x", "4 y"}},
		"UTF-8 mark":        {text("\uFEFF{\"a\":\"x\"}\n"), []string{"1 x"}},
		"UTF-16":            {text(utf16), []string{"1 中"}},
		"over the buffer":   {text(`{"a":"` + long + "\"}\n{\"a\":\"y\"}\n"), []string{"1 " + long, "2 y"}},
		"bad lines":         {text("// no\n[1]\n{\"a\":\n{\"a\":\"y\"}\n"), []string{"1 invalid JSON at byte 1", "2 not a JSON object", "3 unexpected end of JSON", "4 y"}},
		"torn tail":         {text("{\"a\":\"x\"}\n{\"a\":\"y"), []string{"1 x", "2 the log is cut off"}},
		"failing stream":    {io.MultiReader(text("{\"a\":\"x\"}\n"), iotest.ErrReader(io.ErrUnexpectedEOF)), []string{"1 x", "2 the log is cut off: unexpected EOF"}},
		"too long":          {text(strings.Repeat("x", MaxLine+3) + "\n{\"a\":\"y\"}\n"), []string{"1 longer than 64 MiB", "2 y"}},
	} {
		var got []string
		for record := range NewScanner(test.in).All() {
			if record.Err != nil {
				got = append(got, fmt.Sprint(record.Line, " ", record.Err))
			} else {
				got = append(got, fmt.Sprint(record.Line, " ", record.Get("a").Text()))
			}
		}
		if diff := cmp.Diff(test.want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}
