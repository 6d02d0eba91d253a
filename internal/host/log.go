package host

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/waymark/waymark/internal/format"
)

// A Log is an admitted session whose events have not been decoded yet.
type Log struct {
	*format.Log
	Path string // empty for a stream

	input *input
}

// Open opens the log at path, which is plain, gzip or zstd and in one of the
// formats. Errors name the path.
func Open(path string, formats ...format.Format) (*Log, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	return openFile(file, formats)
}

// OpenFound is [Open] for a path that the user did not name. See [OpenRegular].
func OpenFound(path string, formats ...format.Format) (*Log, error) {
	file, _, err := OpenRegular(path)
	if err != nil {
		return nil, err
	}
	return openFile(file, formats)
}

func openFile(file *os.File, formats []format.Format) (*Log, error) {
	path := file.Name()
	log, err := start(file, file, formats)
	if err == nil {
		err = log.admit(path)
		if err != nil {
			log.Close()
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return log, nil
}

// OpenStream is [Open] for a log that has no path to check for admission.
func OpenStream(r io.Reader, formats ...format.Format) (*Log, error) { return start(r, nil, formats) }

func start(r io.Reader, closer io.Closer, formats []format.Format) (*Log, error) {
	log := &Log{input: &input{closer: closer}}
	text, err := log.input.open(r)
	if err == nil {
		log.Log, err = format.Open(text, formats...)
	}
	if err != nil {
		log.Close()
		return nil, err
	}
	return log, nil
}

// admit checks both the path as it was named and the file that it leads to.
func (l *Log) admit(path string) error {
	named, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	l.Path = Resolve(named)
	keeper, ok := l.Format.(Keeper)
	if !ok {
		return nil
	}
	for _, path := range slices.Compact([]string{named, l.Path}) {
		if err := keeper.Admit(path, l.Header); err != nil {
			return err
		}
	}
	l.Format = keeper.At(l.Path)
	return nil
}

// Resolve returns path without links, or as it is if they cannot be followed.
func Resolve(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// Close releases the file and the buffers.
func (l *Log) Close() { l.input.close() }
