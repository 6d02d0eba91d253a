package sessions

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/host"
	"github.com/waymark/waymark/internal/host/cli"
)

// Named returns the files that the user named, and the logs in the folders.
func Named(env cli.Env, names []string, unreadable func(path string, err error)) (paths []string, err error) {
	for _, name := range names {
		if env.Admit != nil {
			return nil, errNotServed(name)
		}
		top := env.Path(name)
		info, err := os.Stat(top)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return nil, errors.New(name + ": no such file or folder")
		case err == nil && info.IsDir():
			paths = append(paths, logsIn(top, unreadable)...)
		default:
			paths = append(paths, top)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths), nil
}

// logsIn returns the logs in and below a folder. Hosts keep settings and outputs as .json
// beside their logs, so such a file counts only if it opens as a log.
func logsIn(top string, unreadable func(path string, err error)) (logs []string) {
	// The function returns no error but SkipDir.
	_ = filepath.WalkDir(top+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			unreadable(path, err)
			return nil
		}
		switch name := strings.ToLower(entry.Name()); {
		case entry.IsDir() && (name == ".waymark" || name == ".git" || name == "node_modules"):
			return fs.SkipDir
		case entry.IsDir():
		case filepath.Ext(name) == ".json" && opensAsLog(path):
			logs = append(logs, path)
		case !isLogName(name):
		case isSpecial(path, entry):
			unreadable(path, host.ErrNotRegular)
		default:
			logs = append(logs, path)
		}
		return nil
	})
	return logs
}

func opensAsLog(path string) bool {
	file, _, err := host.OpenRegular(path)
	if err != nil {
		return false
	}
	defer file.Close()
	log, err := host.OpenStream(file, Formats()...)
	if err != nil {
		return false
	}
	log.Close()
	return true
}

// isSpecial reports whether an entry is, or links to, something other than a regular file.
func isSpecial(path string, entry fs.DirEntry) bool {
	if entry.Type().IsRegular() {
		return false
	}
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular()
}

func isLogName(name string) bool {
	switch extension := filepath.Ext(name); extension {
	case ".gz", ".zst", ".zstd":
		return true
	default:
		return (extension == ".jsonl" || extension == ".ndjson") && name != "history.jsonl" && name != "session_index.jsonl"
	}
}
