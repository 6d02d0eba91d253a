package claudecode

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"time"
	"unicode"
	"unicode/utf16"

	"golang.org/x/text/unicode/norm"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/format/claudecode"
	"github.com/waymark/waymark/internal/host"
	"github.com/waymark/waymark/internal/jsonl"
)

const (
	projectsFolder = "projects"
	logSuffix      = ".jsonl"

	// clockGrain is the most by which a file system rounds a time down.
	clockGrain = 2 * time.Second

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
	root := filepath.Join(home, projectsFolder)
	projects, err := host.ReadDir(root)
	found := listing{query: query, err: err}
	for _, project := range projects {
		if mayHold(project.Name(), query) {
			found.project(filepath.Join(root, project.Name()))
		}
	}
	return found.paths, found.err
}

// Elsewhere implements [host.MovingStore]. Another project's trouble is not reported.
func (Format) Elsewhere(home, cwd string, since time.Time) []string {
	root := filepath.Join(home, projectsFolder)
	projects, _ := host.ReadDir(root)
	found := listing{query: host.Query{Cwd: cwd, TopLevel: true}}
	for _, project := range projects {
		if mayHold(project.Name(), found.query) {
			continue
		}
		// A log that is moved into a folder changes the folder's time.
		dir := filepath.Join(root, project.Name())
		if info, err := os.Stat(dir); err == nil && info.ModTime().Add(clockGrain).After(since) {
			found.project(dir)
		}
	}
	return found.paths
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

// MovedTo implements [host.MovingStore]. The host moves the log with the session, so one
// that is still in the folder of its first directory is not read.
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

// A listing collects the logs whose session ID has the query's prefix.
type listing struct {
	query host.Query
	paths []string
	err   error // of the first folder that could not be read
}

func (l *listing) project(dir string) {
	// The prefix may be longer or shorter than that of subagents.
	start := l.query.IDPrefix[:min(len(l.query.IDPrefix), len(claudecode.AgentPrefix))]
	mayBeAgent := strings.HasPrefix(claudecode.AgentPrefix, start) //nolint:gocritic // The order is meant.
	l.scan(dir, "", func(session string) {
		if mayBeAgent && !l.query.TopLevel {
			l.subagents(filepath.Join(session, "subagents"))
		}
	})
}

func (l *listing) subagents(dir string) { l.scan(dir, claudecode.AgentPrefix, l.subagents) }

// scan adds the logs in dir whose name starts with kind, and visits its folders.
func (l *listing) scan(dir, kind string, visit func(string)) {
	entries, err := host.ReadDir(dir)
	l.err = cmp.Or(l.err, err)
	dir += string(filepath.Separator)
	for _, entry := range entries {
		id, isLog := host.CutExtension(entry.Name(), logSuffix)
		if entry.IsDir() {
			visit(dir + entry.Name())
		} else if isLog && strings.HasPrefix(id, kind) && strings.HasPrefix(id, l.query.IDPrefix) {
			l.paths = append(l.paths, dir+entry.Name())
		}
	}
}
