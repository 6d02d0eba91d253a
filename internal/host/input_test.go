package host_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/waymark/waymark/internal/format/neutral"
	"github.com/waymark/waymark/internal/host"
)

func TestUnusualZstd(t *testing.T) {
	const header = `{"type":"session","waymark":1,"id":"s"}` + "\n"
	encoder, err := zstd.NewWriter(nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, kind := range []byte{0x50, 0x5F} {
		skippable := []byte{kind, 0x2A, 0x4D, 0x18, 2, 0, 0, 0, 'h', 'i'}
		log, err := host.OpenStream(bytes.NewReader(encoder.EncodeAll([]byte(header), skippable)), neutral.Format{})
		if err != nil || log.Header.ID != "s" {
			t.Fatalf("after a skippable frame %x: %v", kind, err)
		}
		log.Close()
	}

	// A frame that asks for 2 GiB, with one block that is not compressed.
	wide := append([]byte{0x28, 0xB5, 0x2F, 0xFD, 0, 21 << 3, byte(len(header)<<3&0xFF | 1), 1, 0}, header...)
	_, err = host.OpenStream(bytes.NewReader(wide), neutral.Format{})
	if err == nil || !strings.HasPrefix(err.Error(), "the zstd window is over 128 MiB") {
		t.Errorf("with a wide window: %v", err)
	}
}
