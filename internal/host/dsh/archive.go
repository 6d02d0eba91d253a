package dsh

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"syscall"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/host"
)

// Admit implements [host.Keeper]. A subagent is archived with the session that
// started it, however far up. A fork is a session in its own right, and so is
// one that no workspace lists.
func (f Format) Admit(path string, header waymark.Header) error {
	archived, err := archivedIDs(path)
	if err != nil {
		return err
	}
	return f.admit(path, header, archived)
}

// Admission implements [host.ArchivingStore]. The logs of a search share one home.
func (f Format) Admission() func(string, waymark.Header) error {
	var once sync.Once
	var archived map[string]bool
	var err error
	return func(path string, header waymark.Header) error {
		once.Do(func() { archived, err = archivedIDs(path) })
		if err != nil {
			return err
		}
		return f.admit(path, header, archived)
	}
}

func (f Format) admit(path string, header waymark.Header, archived map[string]bool) error {
	if len(archived) == 0 {
		return nil
	}
	for seen := map[string]bool{}; !seen[header.ID]; {
		seen[header.ID] = true
		if archived[header.ID] || header.Subagent && archived[header.Parent] {
			return host.ErrArchived
		} else if !header.Subagent {
			break
		}
		// The format that is embedded is no keeper, so the parent is not admitted in its turn.
		if parent, err := host.OpenFound(findSession(path, header.Parent), f.Format); err == nil {
			header = parent.Header
			parent.Close()
		}
	}
	return nil
}

// archivedIDs returns the archived sessions of the dsh folder that path is in.
func archivedIDs(path string) (map[string]bool, error) {
	// A profile can move the logs, so outside the usual layout any folder above
	// may be dsh's.
	home, known := filepath.Dir(path), inStore(path)
	if known {
		home = ancestor(path, 4)
	}
	for ; ; home = filepath.Dir(home) {
		record := filepath.Join(home, "storages", "workspace.json")
		if _, err := os.Lstat(record); !isAbsent(err) {
			ids, err := archives.load(record)
			if err != nil {
				return nil, fmt.Errorf("cannot tell whether the session is archived: %s: %w", record, err)
			}
			return ids, nil
		}
		if known || home == filepath.Dir(home) {
			return nil, nil
		}
	}
}

func isAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// archives keeps the latest record while its file is unchanged. The record lists
// every session, so parsing it for each would take quadratic time.
var archives archiveCache

type archiveCache struct {
	sync.Mutex
	path string
	file fs.FileInfo
	ids  map[string]bool
}

func (c *archiveCache) load(path string) (map[string]bool, error) {
	file, err := os.Stat(path)
	if err != nil {
		return nil, err
	} else if !file.Mode().IsRegular() {
		return nil, host.ErrNotRegular
	}
	c.Lock()
	defer c.Unlock()
	isSameFile := path == c.path && os.SameFile(file, c.file)
	if !isSameFile || file.Size() != c.file.Size() || !file.ModTime().Equal(c.file.ModTime()) {
		ids, err := readArchive(path)
		if err != nil {
			return nil, err
		}
		c.path, c.file, c.ids = path, file, ids
	}
	return c.ids, nil
}

func readArchive(path string) (map[string]bool, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var record struct {
		Unit struct {
			Name    string
			Version int
		}
		Global struct{ ArchivedSessionIDs []string }
	}
	if err := json.Unmarshal(text, &record); err != nil {
		return nil, err
	}
	// In a known version no list means that nothing is archived. In any other,
	// the list may have moved.
	if record.Global.ArchivedSessionIDs == nil && (record.Unit.Name != "workspace" || record.Unit.Version > 2) {
		return nil, errors.New("it has no list of archived sessions")
	}
	ids := map[string]bool{}
	for _, id := range record.Global.ArchivedSessionIDs {
		ids[id] = true
	}
	return ids, nil
}
