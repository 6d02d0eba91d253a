package claudecode

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf16"

	"golang.org/x/text/unicode/norm"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/format/claudecode"
	"github.com/waymark/waymark/internal/host"
	"github.com/waymark/waymark/internal/jsonl"
)

const (
	logSuffix = ".jsonl"

	// maxFolder is where the host cuts the name of a project's folder, before it
	// adds a hash.
	maxFolder = 200
)

// Home implements [host.Store].
func (Format) Home(getenv func(string) string, userHome string) string {
	return cmp.Or(getenv("CLAUDE_CONFIG_DIR"), filepath.Join(userHome, ".claude"))
}

// Logs implements [host.Store].
func (Format) Logs(home string, query host.Query) ([]string, error) {
	root := filepath.Join(home, "projects")
	projects, err := readDir(root)
	if err != nil {
		return nil, err
	}
	found := listing{prefix: query.IDPrefix}
	for _, project := range projects {
		dir := filepath.Join(root, project.Name())
		if info, err := os.Stat(dir); err != nil || !info.IsDir() {
			continue // a stray file or a dead link
		}
		switch {
		case mayHold(project.Name(), query):
			err = found.project(dir)
		case !query.Below:
			// A session that started in the directory may have moved to any folder.
			// Another project's trouble must not stop the search.
			_ = found.scan(dir, "", func(string) error { return nil })
		}
		if err != nil {
			return nil, err
		}
	}
	return found.paths, nil
}

// mayHold reports whether a project's folder is for a directory that a query wants.
func mayHold(folder string, query host.Query) bool {
	if query.Cwd == "" || !isNamedForPath(folder) {
		return true
	}
	// On macOS the host composes the accents of a path first.
	for _, cwd := range [...]string{query.Cwd, norm.NFC.String(query.Cwd)} {
		name, want := folder, folderName(cwd)
		if query.Below && len(name) > len(want) && (name[len(want)] == '-' || want == "-") {
			name = name[:len(want)]
		}
		if isFolder(name, want) {
			return true
		}
	}
	return false
}

// isNamedForPath tells the usual folders from one that CLAUDE_CODE_PROJECT_DIR_NAME
// names, which may hold the sessions of any directory.
func isNamedForPath(folder string) bool {
	hasDrive := len(folder) > 1 && strings.HasPrefix(folder[1:], "--")
	return hasDrive || strings.HasPrefix(folder, "-")
}

// MovedTo returns the directory to which the session in a log has moved, or "".
// The host moves the log with it, so one that is still in the folder of its first
// directory is not read.
func (Format) MovedTo(path string, header waymark.Header) (cwd string) {
	folder := filepath.Base(filepath.Dir(path))
	if header.Subagent || !isNamedForPath(folder) || isFolder(folder, folderName(header.Cwd)) {
		return ""
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	for record := range jsonl.NewScanner(file).All() {
		if record.Get("type").Is("relocated") {
			cwd = record.Get("relocatedCwd").Text()
		}
	}
	return cwd
}

// folderName turns each UTF-16 unit but the ASCII letters and digits into a dash.
func folderName(cwd string) string {
	var name strings.Builder
	for _, r := range cwd {
		if r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
			name.WriteRune(r)
		} else {
			name.WriteString(strings.Repeat("-", utf16.RuneLen(r)))
		}
	}
	return name.String()
}

// isFolder ignores case, as Windows and macOS do. Older releases do not cut a
// long name, so only the part before the cut is compared.
func isFolder(name, want string) bool {
	if len(want) > maxFolder && len(name) > maxFolder {
		name, want = name[:maxFolder], want[:maxFolder]
	}
	return strings.EqualFold(name, want)
}

// A listing collects the logs whose session ID has a prefix.
type listing struct {
	prefix string
	paths  []string
}

func (l *listing) project(dir string) error {
	// The prefix may be longer or shorter than that of subagents.
	start := l.prefix[:min(len(l.prefix), len(claudecode.AgentPrefix))]
	wantsAgents := strings.HasPrefix(claudecode.AgentPrefix, start) //nolint:gocritic // The order is meant.
	return l.scan(dir, "", func(session string) error {
		if !wantsAgents {
			return nil
		}
		return l.subagents(filepath.Join(session, "subagents"))
	})
}

func (l *listing) subagents(dir string) error {
	return l.scan(dir, claudecode.AgentPrefix, l.subagents)
}

// scan adds the logs in dir whose name starts with kind, and visits its folders.
func (l *listing) scan(dir, kind string, visit func(string) error) error {
	entries, err := readDir(dir)
	if err != nil {
		return err
	}
	dir += string(filepath.Separator)
	for _, entry := range entries {
		id, isLog := strings.CutSuffix(entry.Name(), logSuffix)
		if entry.IsDir() {
			if err := visit(dir + entry.Name()); err != nil {
				return err
			}
		} else if isLog && strings.HasPrefix(id, kind) && strings.HasPrefix(id, l.prefix) {
			l.paths = append(l.paths, dir+entry.Name())
		}
	}
	return nil
}

func readDir(dir string) ([]os.DirEntry, error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return entries, err
}
