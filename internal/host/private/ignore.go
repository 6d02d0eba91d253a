package private

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	ignoreFile = ".gitignore"
	// ownFolder is Waymark's folder in a project. It also holds the config, which is committed.
	ownFolder = ".waymark"
)

// IgnoreAll keeps git from listing a folder that holds only Waymark's files.
func (d *Dir) IgnoreAll() error { return d.ignore([]string{"*"}, true) }

// Ignore keeps git from listing the named files. Call it before they are written.
func (d *Dir) Ignore(names ...string) error {
	var patterns []string
	for _, name := range names {
		patterns = append(patterns, "/"+escapePattern(name))
	}
	return d.ignore(patterns, d.created || filepath.Base(d.path) == ownFolder)
}

// ignore gives a folder of Waymark's own a .gitignore that ignores itself too. A .gitignore that
// exists is never changed and a user's folder gets none: there git's local list is used.
func (d *Dir) ignore(patterns []string, isOwn bool) error {
	if _, err := d.root.Lstat(ignoreFile); isOwn && errors.Is(err, fs.ErrNotExist) {
		lines := append([]string{"/" + ignoreFile}, patterns...)
		if err := d.Create(ignoreFile, []byte(strings.Join(lines, "\n")+"\n")); !errors.Is(err, fs.ErrExist) {
			return err
		}
	}
	existing := d.ignored()
	missing := without(patterns, existing)
	if len(missing) == 0 {
		return nil
	}
	// Earlier releases wrote one line, "/NAME*", and left the file itself to show.
	if len(existing) == 1 && existing[0] == patterns[0]+"*" {
		missing = append(missing, "/"+ignoreFile)
	}
	return exclude(d.path, missing)
}

// ignored returns the lines of the folder's .gitignore.
func (d *Dir) ignored() []string {
	if info, err := d.root.Lstat(ignoreFile); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	data, _ := d.ReadFile(ignoreFile) // if it cannot be read, git cannot read it either
	return splitLines(data)
}

// exclude adds patterns for a folder to .git/info/exclude, which is never committed.
func exclude(folder string, patterns []string) error {
	folder, err := filepath.Abs(folder)
	if err != nil {
		return err
	}
	folder, err = filepath.EvalSymlinks(folder)
	if err != nil {
		return err
	}
	top, gitDir := findRepository(folder)
	if gitDir == "" {
		return nil
	}
	prefix := escapePattern(filepath.ToSlash(strings.TrimPrefix(folder, strings.TrimSuffix(top, "/"))))
	var lines []string
	for _, pattern := range patterns {
		lines = append(lines, prefix+"/"+strings.TrimPrefix(pattern, "/"))
	}
	path := filepath.Join(gitDir, "info", "exclude")
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	lines = without(lines, splitLines(data))
	if len(lines) == 0 {
		return nil
	}
	if len(data) > 0 && data[len(data)-1] != '\n' {
		data = append(data, '\n')
	}
	return Rewrite(path, append(data, "# Waymark\n"+strings.Join(lines, "\n")+"\n"...), 0o644)
}

// findRepository returns the top of the checkout that folder is in, and where git keeps
// what all its worktrees share. Both are empty outside a checkout.
func findRepository(folder string) (top, gitDir string) {
	for top = folder; ; top = filepath.Dir(top) {
		gitDir = follow(filepath.Join(top, ".git"), "gitdir:", filepath.Join(top, ".git"))
		if _, err := os.Stat(filepath.Join(gitDir, "HEAD")); err == nil {
			return top, follow(filepath.Join(gitDir, "commondir"), "", gitDir)
		}
		if top == filepath.Dir(top) {
			return "", ""
		}
	}
}

// follow returns the path that a file holds after a label, or fallback if there is no such file.
func follow(file, label, fallback string) string {
	data, err := os.ReadFile(file)
	if err != nil {
		return fallback
	}
	path := strings.TrimSpace(strings.TrimPrefix(string(data), label))
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(file), path)
}

func splitLines(data []byte) []string {
	return strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' || r == '\r' })
}

func without(lines, known []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return slices.Contains(known, line) })
}

// escapePattern makes a name match only itself, and keeps it on one line.
func escapePattern(name string) string {
	escapes := strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, " ", `\ `, "\n", "?", "\r", "?")
	return escapes.Replace(name)
}
