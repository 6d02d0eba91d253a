package host

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"github.com/waymark/waymark/internal/format"
)

// maxWindow bounds the memory that a zstd frame can ask for.
const maxWindow = 128 << 20

var buffers = sync.Pool{New: func() any { return bufio.NewReaderSize(nil, 256<<10) }}

// A decoder costs more to make than a small log takes to read.
var decoders = sync.Pool{New: func() any {
	// The options are valid.
	decoder, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow))
	return decoder
}}

// An input is the bytes of a log, unpacked if need be.
type input struct {
	closer  io.Closer
	zstd    *zstd.Decoder
	buffers []*bufio.Reader
}

func (in *input) open(r io.Reader) (io.Reader, error) {
	raw := in.buffer(r)
	magic, err := raw.Peek(format.MagicSize)
	switch {
	case format.IsGzip(magic):
		unpacked, err := gzip.NewReader(raw)
		if err != nil {
			return nil, fmt.Errorf("gzip: %w", err)
		}
		return in.buffer(unpacked), nil
	case format.IsZstd(magic):
		return in.openZstd(raw)
	case err != nil && err != io.EOF:
		return nil, err
	}
	return raw, nil
}

func (in *input) openZstd(raw io.Reader) (io.Reader, error) {
	in.zstd = decoders.Get().(*zstd.Decoder)
	if err := in.zstd.Reset(raw); err != nil {
		return nil, fmt.Errorf("zstd: %w", err)
	}
	text := in.buffer(in.zstd)
	// The decoder repeats any other error when the first line is read.
	_, err := text.Peek(1)
	if errors.Is(err, zstd.ErrWindowSizeExceeded) || errors.Is(err, zstd.ErrDecoderSizeExceeded) {
		return nil, fmt.Errorf("the zstd window is over %d MiB: unpack the log with zstd -d --long=31", maxWindow>>20)
	}
	return text, nil
}

func (in *input) buffer(r io.Reader) *bufio.Reader {
	b := buffers.Get().(*bufio.Reader)
	b.Reset(r)
	in.buffers = append(in.buffers, b)
	return b
}

func (in *input) close() {
	if in.zstd != nil && in.zstd.Reset(nil) == nil {
		decoders.Put(in.zstd)
	}
	if in.closer != nil {
		in.closer.Close()
	}
	for _, b := range in.buffers {
		b.Reset(nil)
		buffers.Put(b)
	}
	*in = input{}
}
