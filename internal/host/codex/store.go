package codex

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/host"
)

const (
	liveFolder    = "sessions"
	archiveFolder = "archived_sessions"
	dateDepth     = 3 // year, month and day
)

// Home implements [host.Store].
func (Format) Home(getenv func(string) string, userHome string) string {
	return cmp.Or(getenv("CODEX_HOME"), filepath.Join(userHome, ".codex"))
}

// Admit implements [host.Keeper]. Only its folder says that a log is archived.
func (Format) Admit(path string, _ waymark.Header) error {
	for folder := range strings.SplitSeq(filepath.ToSlash(filepath.Dir(path)), "/") {
		if strings.EqualFold(folder, archiveFolder) {
			return host.ErrArchived
		}
	}
	return nil
}

// Logs implements [host.Store]. File names do not show the working directory.
// A search by ID includes the archive, so that the user can be told why the
// session is not read.
func (Format) Logs(home string, query host.Query) ([]string, error) {
	folders := []string{liveFolder}
	if query.IDPrefix != "" {
		folders = append(folders, archiveFolder)
	}
	var newest []rollout
	var trouble error
	index := map[string]int{}
	for _, folder := range folders {
		err := walk(filepath.Join(home, folder), dateDepth, func(file rollout) {
			if !strings.HasPrefix(file.thread, query.IDPrefix) {
				return
			}
			if i, ok := index[file.thread]; !ok {
				index[file.thread], newest = len(newest), append(newest, file)
			} else if file.revert > newest[i].revert {
				newest[i] = file
			}
		})
		trouble = cmp.Or(trouble, err)
	}
	paths := make([]string, len(newest))
	for i, file := range newest {
		paths[i] = file.path
	}
	return paths, trouble
}

// A rollout is a file named rollout-TIME-THREAD[_REVERT].jsonl[.zst].
type rollout struct {
	path, thread string
	revert       string // sorts by time, and is empty for a thread's first file
}

func parseName(name string) (file rollout, ok bool) {
	const start = len("rollout-2006-01-02T15-04-05-")
	name, _ = host.CutExtension(name, ".zst")
	name, ok = host.CutExtension(name, ".jsonl")
	if !ok || len(name) <= start || !strings.HasPrefix(name, "rollout-") {
		return file, false
	}
	file.thread, file.revert, _ = strings.Cut(name[start:], "_")
	return file, true
}

// walk visits in order of name, so a plain log comes before its compressed twin.
// It goes on past a folder that cannot be read, and returns the first such error.
func walk(dir string, depth int, visit func(rollout)) error {
	entries, err := host.ReadDir(dir)
	for _, entry := range entries {
		path := dir + string(filepath.Separator) + entry.Name()
		if file, ok := parseName(entry.Name()); ok && !entry.IsDir() {
			file.path = path
			visit(file)
		} else if depth > 0 {
			err = cmp.Or(err, walk(path, depth-1, visit))
		}
	}
	return err
}

// homeOf returns the home that holds the log at path, or "".
func homeOf(path string) string {
	dir := filepath.Dir(path)
	for range dateDepth + 1 {
		if filepath.Base(dir) == liveFolder {
			return filepath.Dir(dir)
		}
		dir = filepath.Dir(dir)
	}
	return ""
}

// filesOf returns the files of a thread or of one revert, newest first. They
// are sought in the home that holds the log at path, or else beside that log.
func filesOf(id, path string) ([]rollout, error) {
	folders, depth := []string{filepath.Dir(path)}, 0
	if home := homeOf(path); home != "" {
		folders, depth = []string{filepath.Join(home, liveFolder), filepath.Join(home, archiveFolder)}, dateDepth
	}
	var files []rollout
	for _, folder := range folders {
		err := walk(folder, depth, func(file rollout) {
			if file.thread == id || file.revert == id && id != "" {
				files = append(files, file)
			}
		})
		if err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(files, func(a, b rollout) int { return strings.Compare(b.revert, a.revert) })
	return files, nil
}
