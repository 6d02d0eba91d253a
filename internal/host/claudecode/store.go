package claudecode

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf16"

	"github.com/waymark/waymark/internal/host"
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
	want := folderName(query.Cwd)
	found := listing{prefix: query.IDPrefix}
	for _, project := range projects {
		name := project.Name()
		if query.Below && len(name) > len(want) && (name[len(want)] == '-' || want == "-") {
			name = name[:len(want)]
		}
		if query.Cwd != "" && !isFolder(name, want) {
			continue
		}
		dir := filepath.Join(root, project.Name())
		if info, err := os.Stat(dir); err != nil || !info.IsDir() {
			continue // a stray file or a dead link
		}
		if err := found.project(dir); err != nil {
			return nil, err
		}
	}
	return found.paths, nil
}

// folderName turns each UTF-16 unit but the ASCII letters and digits into a dash.
func folderName(cwd string) string {
	var name strings.Builder
	for _, r := range cwd {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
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
	wantsAgents := strings.HasPrefix(l.prefix, agentPrefix) || strings.HasPrefix(agentPrefix, l.prefix)
	return l.scan(dir, "", func(session string) error {
		if !wantsAgents {
			return nil
		}
		return l.subagents(filepath.Join(session, "subagents"))
	})
}

func (l *listing) subagents(dir string) error { return l.scan(dir, agentPrefix, l.subagents) }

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
