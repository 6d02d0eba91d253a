package sessions

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/host"
	"github.com/waymark/waymark/internal/host/cli"
)

// Roots returns the folders of the project that dir is in: the top of its git checkout
// first, and then its other worktrees. Outside git, dir is the project.
func Roots(dir, home string) []string {
	dir = filepath.Clean(dir)
	// A home folder under git holds many projects.
	for top := dir; top == dir || !cli.SameDirectory(home, top); top = filepath.Dir(top) {
		git := filepath.Join(top, ".git")
		// A sandbox can leave an empty .git behind.
		if entries, _ := os.ReadDir(git); len(entries) > 0 || pointer(git) != "" {
			return withWorktrees(top, git)
		} else if top == filepath.Dir(top) {
			break
		}
	}
	return slices.Compact([]string{dir, cli.Resolved(dir)})
}

func withWorktrees(top, git string) []string {
	roots := []string{top, cli.Resolved(top)}
	if own := pointer(git); own != "" { // top is a worktree or a submodule
		git = own
		if common := pointer(filepath.Join(own, "commondir")); common != "" {
			git = common
			if filepath.Base(git) == ".git" {
				roots = append(roots, filepath.Dir(git))
			}
		}
	}
	worktrees, _ := os.ReadDir(filepath.Join(git, "worktrees"))
	for _, worktree := range worktrees {
		if link := pointer(filepath.Join(git, "worktrees", worktree.Name(), "gitdir")); link != "" {
			roots = append(roots, filepath.Dir(link))
		}
	}
	return slices.Compact(roots)
}

// pointer returns the path that one of git's small files holds, or "".
func pointer(file string) string {
	const longestPath = 4096
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() || info.Size() > longestPath {
		return ""
	}
	data, _ := os.ReadFile(file)
	path := strings.TrimSpace(strings.TrimPrefix(string(data), "gitdir:"))
	if path != "" && !filepath.IsAbs(path) {
		return filepath.Join(filepath.Dir(file), path)
	}
	return path
}

// Under returns the logs of the sessions that ran in or below any of the roots,
// subagents' too. It tells unreadable of those that may be among them and have no
// header. None has been admitted yet.
func (f Finder) Under(roots []string, unreadable func(path string, err error)) ([]string, error) {
	var queries []host.Query
	for _, root := range roots {
		for _, cwd := range cli.Aliases(root) {
			queries = append(queries, host.Query{Cwd: cwd, Below: true})
		}
	}
	entries, err := f.scan(queries...)
	var paths []string
	isInside := memoized(func(recorded string) bool {
		return slices.ContainsFunc(roots, func(root string) bool { return cli.Within(recorded, root) })
	})
	for _, e := range f.served(entries) {
		if e.err != nil {
			unreadable(e.Path, e.err)
		} else if e.ranIn(isInside) {
			paths = append(paths, e.Path)
		}
	}
	return paths, err
}
