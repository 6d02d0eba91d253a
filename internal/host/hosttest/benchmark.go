package hosttest

import (
	"bytes"
	"testing"

	"github.com/waymark/waymark/internal/corpus"
	"github.com/waymark/waymark/internal/format"
	"github.com/waymark/waymark/internal/host"
)

// ReadCorpus measures how fast a format reads the packed logs in a folder of the corpus.
func ReadCorpus(b *testing.B, dir string, f format.Format) {
	b.Helper()
	var logs [][]byte
	size := 0
	for _, path := range corpus.Glob(b, dir, "*.gz") {
		data := corpus.Unpack(b, path)
		logs = append(logs, data)
		size += len(data)
	}
	b.SetBytes(int64(size))
	b.ReportAllocs()
	for b.Loop() {
		for _, data := range logs {
			log, err := host.OpenStream(bytes.NewReader(data), f)
			if err != nil {
				b.Fatal(err)
			}
			for event, err := range log.Events() {
				if event == nil && err == nil {
					b.Fatal("neither an event nor an issue")
				}
			}
			log.Close()
		}
	}
}
