package host

import (
	"errors"
	"io/fs"
	"os"
	"strings"
	"syscall"
)

// ErrNotRegular is the error for a pipe, a device or a folder in the place of a file.
var ErrNotRegular = errors.New("not a regular file")

// OpenRegular opens a file that a search has found, and returns its size. It refuses a
// pipe, which only the user may name: nobody might ever write to it.
func OpenRegular(path string) (file *os.File, size int64, err error) {
	// Without the flag, opening a pipe waits for a writer. A regular file ignores it.
	file, err = os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, 0, err
	}
	info, err := file.Stat()
	if err == nil && !info.Mode().IsRegular() {
		err = &fs.PathError{Op: "open", Path: path, Err: ErrNotRegular}
	}
	if err != nil {
		file.Close()
		return nil, 0, err
	}
	return file, info.Size(), nil
}

// ReadDir is [os.ReadDir], but a path that leads to no folder has no entries: it may be
// missing, a file, or a link that is dead or loops.
func ReadDir(dir string) ([]fs.DirEntry, error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || errors.Is(err, syscall.ELOOP) {
		return nil, nil
	}
	return entries, err
}

// CutExtension is [strings.CutSuffix] in any case, which some file systems do not keep.
func CutExtension(name, extension string) (stem string, found bool) {
	end := len(name) - len(extension)
	if end < 0 || !strings.EqualFold(name[end:], extension) {
		return name, false
	}
	return name[:end], true
}
