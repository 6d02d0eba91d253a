// Package instructions reads the files that the hosts load as a project's instructions.
package instructions

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/host/claudecode"
	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/host/codex"
	"github.com/waymark/waymark/retro"
)

const (
	maxFiles   = 200
	maxHops    = 5 // of imports, as in Claude Code
	maxFolders = 2000
	unread     = -1 // the place of an import that could not be read
)

// names are those of the files that a host loads from a folder.
var names = []string{"AGENTS.md", "CLAUDE.md", "CLAUDE.local.md", "AGENTS.override.md"}

// Load returns the instructions of the project in root, which may be "", and then the
// user's own. A file that several names lead to comes once.
func Load(env cli.Env, root string) (files []retro.Instructions, problems []error) {
	l := loader{home: env.Home, seen: map[string]int{}}
	if root != "" {
		l.root, _ = filepath.EvalSymlinks(root)
	}
	if l.root != "" {
		cwd, _ := filepath.EvalSymlinks(env.Cwd)
		l.project(cwd)
	}
	if env.Home != "" {
		own := retro.Instructions{Personal: true, Host: claudecode.Format{}.Name()}
		claude := claudecode.Format{}.Home(env.Getenv, env.Home)
		l.file(filepath.Join(claude, "CLAUDE.md"), own, 0)
		l.rules(filepath.Join(claude, "rules"), own)
		own.Host = codex.Format{}.Name()
		l.folder(codex.Format{}.Home(env.Getenv, env.Home), own)
	}
	return l.files, l.problems
}

type loader struct {
	root, home string
	seen       map[string]int // the place in files, by the path without links
	files      []retro.Instructions
	problems   []error
}

// project reads the top folder, those down to cwd, those above the top, and the nested ones.
func (l *loader) project(cwd string) {
	claudes := retro.Instructions{IgnoredBy: codex.Format{}.Name()}
	l.folder(l.root, retro.Instructions{})
	l.file(filepath.Join(l.root, ".claude", "CLAUDE.md"), claudes, 0)
	l.rules(filepath.Join(l.root, ".claude", "rules"), claudes)
	for dir := cwd; l.inside(dir) != ""; dir = filepath.Dir(dir) {
		l.folder(dir, retro.Instructions{})
	}
	claudes.Personal = true
	for dir := l.root; dir != filepath.Dir(dir); {
		dir = filepath.Dir(dir)
		l.file(filepath.Join(dir, "CLAUDE.md"), claudes, 0)
	}
	l.nested()
}

// nested goes level by level, so that in a huge tree it is the deepest folders that are left out.
func (l *loader) nested() {
	queue := []string{l.root}
	for i := 0; i < min(len(queue), maxFolders); i++ {
		entries, _ := os.ReadDir(queue[i]) // a host would load nothing there either
		for _, entry := range entries {
			path := filepath.Join(queue[i], entry.Name())
			switch {
			case entry.IsDir() && !isForeign(entry.Name()):
				queue = append(queue, path)
			case i > 0 && slices.Contains(names, entry.Name()):
				l.file(path, retro.Instructions{Folder: l.inside(queue[i]), IgnoredBy: ignoredBy(path)}, 0)
			}
		}
	}
}

func isForeign(folder string) bool {
	return folder[0] == '.' || slices.Contains([]string{"node_modules", "vendor", "target", "dist", "venv"}, folder)
}

func (l *loader) folder(dir string, like retro.Instructions) {
	for _, name := range names {
		path := filepath.Join(dir, name)
		like.IgnoredBy = ignoredBy(path)
		l.file(path, like, 0)
	}
}

// ignoredBy returns the host that does not load a file by this name, or "". Claude Code
// falls back on AGENTS.md only in a folder that has no file of its own.
func ignoredBy(path string) string {
	dir, name := filepath.Split(path)
	isThere := func(name string) bool {
		_, err := os.Stat(filepath.Join(dir, name))
		return err == nil
	}
	switch {
	case strings.HasPrefix(name, "CLAUDE"):
		return codex.Format{}.Name()
	case name != "AGENTS.md" || isThere("CLAUDE.md") || isThere("CLAUDE.local.md") || isThere(".claude/CLAUDE.md"):
		return claudecode.Format{}.Name()
	}
	return ""
}

func (l *loader) rules(dir string, like retro.Instructions) {
	dir, _ = filepath.EvalSymlinks(dir)
	_ = filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error { // most have no such folder
		if err == nil && filepath.Ext(path) == ".md" {
			l.file(path, like, 0)
		}
		return err
	})
}

// inside returns a path from the project's top folder, or "" if it is not below it.
func (l *loader) inside(path string) string {
	name, err := filepath.Rel(l.root, path)
	if err != nil || name == "." || !filepath.IsLocal(name) {
		return ""
	}
	return filepath.ToSlash(name)
}

// file reads a file and what it imports. Each has the scope of like.
func (l *loader) file(path string, like retro.Instructions, hops int) {
	target, err := filepath.EvalSymlinks(path)
	if err != nil || len(l.files) == maxFiles {
		return
	}
	if i, ok := l.seen[target]; ok {
		l.share(i, path, like, hops)
		return
	}
	l.seen[target] = unread
	file, err := read(target)
	if err != nil && hops > 0 { // after an @ there may be anything
		return
	}
	file.Name = cmp.Or(l.inside(target), l.inside(path), path)
	// An unreadable file is kept, so that no patch tries to create it.
	file.ReadOnly = file.ReadOnly || err != nil || l.inside(target) == ""
	if err != nil {
		l.problems = append(l.problems, fmt.Errorf("lessons are not checked against %s: %w", file.Name, err))
	}
	base := filepath.Base(path)
	file.Folder, file.Host, file.IgnoredBy = like.Folder, like.Host, like.IgnoredBy
	file.Personal = like.Personal || base == "CLAUDE.local.md" || base == "AGENTS.override.md"
	file.Added = history(target, file)
	l.seen[target] = len(l.files)
	l.files = append(l.files, file)
	l.imported(path, file, hops)
}

// share notes that a link or an import brings a file to the host that would ignore it.
func (l *loader) share(i int, path string, like retro.Instructions, hops int) {
	if i == unread || l.files[i].IgnoredBy == "" || l.files[i].IgnoredBy == like.IgnoredBy {
		return
	}
	l.files[i].IgnoredBy = ""
	l.imported(path, l.files[i], hops)
}

// imported reads what a file imports.
func (l *loader) imported(path string, file retro.Instructions, hops int) {
	for _, name := range imports(strings.TrimPrefix(file.Text, "\ufeff")) {
		if rest, ok := strings.CutPrefix(name, "~/"); ok {
			name = filepath.Join(l.home, rest)
		} else if !filepath.IsAbs(name) {
			name = filepath.Join(filepath.Dir(path), name)
		}
		// A cloned project must not get just any file of the user's read and quoted.
		linked, _ := filepath.EvalSymlinks(name)
		if hops < maxHops && (l.inside(linked) != "" || filepath.Ext(linked) == ".md") {
			l.file(name, file, hops+1)
		}
	}
}

// imports returns the paths that follow an @ outside code.
func imports(text string) (paths []string) {
	for i, part := range strings.Split(text, "`") {
		if i%2 == 1 {
			continue
		}
		for word := range strings.FieldsSeq(part) {
			if path, ok := strings.CutPrefix(word, "@"); ok && path != "" {
				paths = append(paths, strings.TrimRight(path, ".,;:)"))
			}
		}
	}
	return paths
}
