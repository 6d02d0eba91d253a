package dsh

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf16"

	"github.com/waymark/waymark/internal/format/dsh"
	"github.com/waymark/waymark/internal/host"
)

const (
	// sessionsFolder holds <project>/<session>/<log>.
	sessionsFolder = "sessions"

	// maxProject is where dsh cuts the name of a project's folder.
	maxProject = 251
)

// Home implements [host.Store]. Like dsh, it expands a leading ~ and ignores a blank value.
func (Format) Home(getenv func(string) string, userHome string) string {
	home := getenv("DSH_HOME")
	switch {
	case strings.TrimSpace(home) == "":
		return filepath.Join(userHome, ".dsh")
	case home == "~" || strings.HasPrefix(home, "~/") || strings.HasPrefix(home, `~\`):
		return filepath.Join(userHome, strings.TrimLeft(home[1:], `/\`))
	}
	return home
}

// Unreadable implements [host.PartialStore].
func (Format) Unreadable(home string) error {
	if _, err := os.Stat(filepath.Join(home, sessionsFolder, dsh.Database)); err != nil {
		return nil
	}
	return fmt.Errorf("dsh keeps its newer sessions in %s, which cannot be read: use /waymark retro in dsh",
		dsh.Database)
}

// Logs implements [host.Store].
func (Format) Logs(home string, query host.Query) ([]string, error) {
	root := filepath.Join(home, sessionsFolder)
	projects, trouble := list(root)
	want, prefix := projectName(query.Cwd), escape(query.IDPrefix)
	var folders []string
	for _, project := range projects {
		// Windows and macOS keep the case in which a folder was first named.
		name := strings.Trim(project, "-")
		if query.Below && len(name) > len(want) && name[len(want)] == '-' {
			name = name[:len(want)]
		}
		if query.Cwd != "" && !strings.EqualFold(name, want) {
			continue
		}
		dir := filepath.Join(root, project) + string(filepath.Separator)
		sessions, err := list(dir)
		trouble = cmp.Or(trouble, err)
		for _, session := range sessions {
			if strings.HasPrefix(session, prefix) {
				folders = append(folders, dir+session)
			}
		}
	}
	paths, err := currentLogs(folders)
	return paths, cmp.Or(trouble, err)
}

// currentLogs looks into the folders on all cores, as each takes system calls.
func currentLogs(folders []string) ([]string, error) {
	paths := make([]string, len(folders))
	errs := make([]error, len(folders))
	cores := runtime.GOMAXPROCS(0)
	var workers sync.WaitGroup
	for first := range cores {
		workers.Go(func() {
			for i := first; i < len(folders); i += cores {
				paths[i], errs[i] = currentLog(folders[i])
			}
		})
	}
	workers.Wait()
	return slices.DeleteFunc(paths, func(path string) bool { return path == "" }), cmp.Or(errs...)
}

// currentLog returns the log with the highest format in a session's folder, or
// "". An upgrade leaves the older ones behind.
func currentLog(folder string) (string, error) {
	names, err := list(folder)
	path, highest := "", 0
	for _, name := range names { // sorted, so a packed log wins over a plain one
		if version, ok := logVersion(name); ok && version >= highest {
			path, highest = folder+string(filepath.Separator)+name, version
		}
	}
	return path, err
}

func logVersion(name string) (version int, ok bool) {
	name, _ = host.CutExtension(name, ".zstd")
	stem, ok := host.CutExtension(name, ".jsonl")
	if !ok || stem == "session" {
		return 0, ok
	}
	digits, ok := strings.CutPrefix(stem, "session.v")
	version, err := strconv.Atoi(digits)
	return version, ok && err == nil
}

// list returns the sorted names in dir, and none if it is not a folder.
func list(dir string) ([]string, error) {
	entries, err := host.ReadDir(dir)
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	return names, err
}

// projectName returns the name of the folder for cwd, less the dashes around it.
func projectName(cwd string) string {
	parts := strings.FieldsFunc(cwd, func(r rune) bool { return r == '/' || r == '\\' || r == ':' })
	name := cmp.Or(strings.TrimLeft(escape(strings.Join(parts, "-")), "-"), "root")
	return strings.TrimRight(name[:min(len(name), maxProject)], "-")
}

// escape spells text as dsh does in the name of a folder.
func escape(text string) string {
	var name []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		r := rune(unit)
		isAlphanumeric := r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r))
		if isAlphanumeric || strings.ContainsRune("._-", r) {
			name = append(name, byte(unit))
		} else {
			name = fmt.Appendf(name, "~%04X", unit)
		}
	}
	return string(name)
}

// findSession returns the log of a session in the same store as the log at path,
// or "". It is most likely in the same project.
func findSession(path, id string) string {
	project, name := ancestor(path, 2), escape(id)
	if strings.Trim(name, ".") == "" {
		return ""
	}
	if log, _ := currentLog(filepath.Join(project, name)); log != "" || !inStore(path) {
		return log
	}
	root := filepath.Dir(project)
	projects, _ := list(root)
	for _, other := range projects {
		if log, _ := currentLog(filepath.Join(root, other, name)); log != "" {
			return log
		}
	}
	return ""
}

// inStore reports whether path is where dsh keeps a log by default.
func inStore(path string) bool { return filepath.Base(ancestor(path, 3)) == sessionsFolder }

func ancestor(path string, levels int) string {
	for range levels {
		path = filepath.Dir(path)
	}
	return path
}
