// Package ledger keeps the append-only file of constraints that were not kept.
package ledger

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/waymark/waymark/compaction"
	"github.com/waymark/waymark/internal/host/private"
	"github.com/waymark/waymark/internal/jsonl"
)

// patience is how long a writer waits for the others.
const patience = 10 * time.Second

// Append adds the records that were not kept to the ledger at path, apart from those
// that it has already. It creates nothing if there are none.
//
// A relative path starts at base and cannot leave it, by a link or otherwise, so a
// project's own config is safe to follow.
func Append(base, path string, records []compaction.Record, now time.Time) error {
	isKept := func(r compaction.Record) bool { return r.Status == compaction.Kept }
	records = slices.DeleteFunc(slices.Clone(records), isKept)
	if len(records) == 0 {
		return nil
	}
	if err := appendNew(base, path, records, now); err != nil {
		return fmt.Errorf("cannot write the ledger %s: %w", path, err)
	}
	return nil
}

func appendNew(base, path string, records []compaction.Record, now time.Time) error {
	folders, name := split(&base, path)
	dir, err := private.OpenDir(base, folders...)
	if err != nil {
		return err
	}
	defer dir.Close()
	if err := checkExisting(dir, path); err != nil {
		return err
	}
	// In a folder that git cannot be told to ignore, the user's words could get committed.
	if err := dir.Ignore(name, name+".lock"); err != nil {
		return fmt.Errorf("cannot keep it out of git: %w", err)
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	file, unlock, err := dir.OpenLocked(ctx, name, os.O_APPEND)
	if err != nil {
		return err
	}
	defer unlock()

	known := map[compaction.RecordKey]bool{}
	for line := range jsonl.NewScanner(bufio.NewReaderSize(file, 64<<10)).All() {
		if line.Get("session").Text() == records[0].Session {
			constraint, seq := line.Get("constraint").Text(), line.Get("seq").Int()
			known[compaction.RecordKey{Session: records[0].Session, Constraint: constraint, Seq: seq}] = true
		}
	}
	size, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return err
	}
	var lines []byte
	for _, record := range records {
		if known[record.Key()] {
			continue
		}
		known[record.Key()] = true
		if record.Time == nil {
			record.Time = new(now.UTC())
		}
		lines, err = record.AppendLine(lines)
		if err != nil {
			return err
		}
	}
	if lines == nil {
		return nil
	}
	// A writer that crashed may have left half a line.
	if last := []byte{0}; size > 0 {
		if _, err := file.ReadAt(last, size-1); err != nil || !bytes.Equal(last, []byte("\n")) {
			lines = append([]byte("\n"), lines...)
		}
	}
	if _, err := file.Write(lines); err != nil {
		return errors.Join(err, file.Truncate(size))
	}
	return file.Sync()
}

// split divides path into folders under base and a name. An absolute path is the
// user's own choice, so its nearest folder that exists becomes the base.
func split(base *string, path string) (folders []string, name string) {
	dir, name := filepath.Split(filepath.Clean(path))
	dir = filepath.Clean(dir)
	if !filepath.IsAbs(path) {
		if dir != "." {
			folders = strings.Split(dir, string(filepath.Separator))
		}
		return folders, name
	}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(dir); err == nil {
			break
		}
		folders = slices.Insert(folders, 0, filepath.Base(dir))
	}
	*base = dir
	return folders, name
}
