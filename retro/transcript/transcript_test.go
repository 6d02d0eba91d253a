package transcript_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"iter"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/retro"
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

func TestASecondRangeGivesNoCleanReport(t *testing.T) {
	const log = `{"type":"session","waymark":1}` + "\n" + `{"type":"user","text":"Hi"}`
	type reader func(io.Reader) (waymark.Header, iter.Seq2[waymark.Event, error], error)
	for name, read := range map[string]reader{"Read": transcript.Read, "ReadLog": waymark.ReadLog} {
		header, events, err := read(strings.NewReader(log))
		_, first := retro.AnalyzeStream(header, events, retro.DefaultConfig())
		if err := errors.Join(err, first); err != nil {
			t.Fatal(err)
		}
		_, err = retro.AnalyzeStream(header, events, retro.DefaultConfig())
		if err == nil || !strings.Contains(err.Error(), "only once") {
			t.Errorf("%s: the second analysis gave the error %v", name, err)
		}
	}
}
