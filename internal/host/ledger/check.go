package ledger

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/waymark/waymark/internal/host/private"
)

var errNotLedger = errors.New("the file exists and is not a ledger")

// checkExisting keeps a mistyped or hostile path from adding lines to some other file.
func checkExisting(dir *private.Dir, path string) error {
	file, err := dir.Open(filepath.Base(path))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if info.Size() == 0 && mayStartLedger(path, info) || startsWithRecord(file) {
		return nil
	}
	return errNotLedger
}

// mayStartLedger judges an empty file, which has no content to go by. It must be named by the user
// or as a ledger, or be private, as one that Waymark made is and one that git checked out is not.
func mayStartLedger(path string, info fs.FileInfo) bool {
	isPrivate := info.Mode().Perm()&0o077 == 0 || runtime.GOOS == "windows"
	return isPrivate || filepath.IsAbs(path) || strings.Contains(strings.ToLower(info.Name()), "ledger")
}

// startsWithRecord reports whether the first line is a record, or one that a crash cut short.
func startsWithRecord(file *os.File) bool {
	const (
		start   = `{"constraint":"`
		maxLine = 1 << 20
	)
	lines := bufio.NewScanner(io.LimitReader(file, maxLine))
	lines.Buffer(nil, 2*maxLine)
	for lines.Scan() {
		line := bytes.TrimSpace(bytes.TrimPrefix(lines.Bytes(), []byte("\uFEFF")))
		if len(line) == 0 {
			continue
		}
		var record struct{ Constraint, Status, Session *string }
		if json.Valid(line) {
			err := json.Unmarshal(line, &record)
			return err == nil && record.Constraint != nil && record.Status != nil && record.Session != nil
		}
		return bytes.HasPrefix(line, []byte(start)) || len(line) > 1 && strings.HasPrefix(start, string(line))
	}
	return false
}
