package transcript_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/waymark/waymark/retro/transcript"
)

func TestReadKnowsEachHostPackedOrNot(t *testing.T) {
	for host, line := range map[string]string{
		"neutral":     `{"type":"session","waymark":1,"id":"a"}`,
		"dsh":         `{"type":"session","version":4,"id":"a","createdAt":1}`,
		"codex":       `{"type":"session_meta","payload":{"id":"a"}}`,
		"claude-code": `{"type":"user","sessionId":"a","message":{"content":"Hi"}}`,
	} {
		var packed bytes.Buffer
		packer := gzip.NewWriter(&packed)
		_, err := io.WriteString(packer, line)
		if err := errors.Join(err, packer.Close()); err != nil {
			t.Fatal(err)
		}
		for _, r := range []io.Reader{strings.NewReader(line), &packed} {
			if header, _, err := transcript.Read(r); err != nil || header.Host != host || header.ID != "a" {
				t.Errorf("%s from a %T: got %+v, %v", host, r, header, err)
			}
		}
	}
}

func TestReadRefusesWhatIsNoLog(t *testing.T) {
	for name, r := range map[string]io.Reader{
		"nil":       nil,
		"empty":     strings.NewReader(""),
		"prose":     strings.NewReader("Dear reader,"),
		"torn gzip": strings.NewReader("\x1F\x8B"),
		"failing":   iotest.ErrReader(io.ErrClosedPipe),
	} {
		_, events, err := transcript.Read(r)
		if err == nil {
			t.Errorf("%s: no error", name)
		}
		for event, issue := range events {
			t.Errorf("%s: got %v, %v", name, event, issue)
		}
	}
}
