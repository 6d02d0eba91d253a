package cli

import (
	"path/filepath"
	"strings"
)

// Resolved returns path without links, or as it is if it leads nowhere.
func Resolved(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// Aliases returns dir, and the other name that macOS has for it if it is in /var, /tmp
// or /etc: those are links into /private.
func Aliases(dir string) []string {
	switch {
	case isLinkedOnMac(dir):
		return []string{dir, macPrivate + dir}
	case withoutPrivate(dir) != dir:
		return []string{dir, withoutPrivate(dir)}
	}
	return []string{dir}
}

const macPrivate = "/private"

func isLinkedOnMac(path string) bool {
	path += "/"
	return strings.HasPrefix(path, "/var/") || strings.HasPrefix(path, "/tmp/") || strings.HasPrefix(path, "/etc/")
}

func withoutPrivate(path string) string {
	if rest := strings.TrimPrefix(path, macPrivate); isLinkedOnMac(rest) {
		return rest
	}
	return path
}

// SameDirectory reports whether the directory that a log records is cwd.
func SameDirectory(recorded, cwd string) bool {
	if spelling(recorded) == spelling(cwd) {
		return true
	}
	// Looking at a network share would connect to a machine that a log chose.
	if !filepath.IsAbs(recorded) || strings.HasPrefix(filepath.ToSlash(recorded), "//") {
		return false
	}
	return SameFile(recorded, cwd)
}

// spelling drops what does not tell paths apart: a final separator, macOS's /private and,
// in a Windows path, case, the kind of slash and the long-path prefix.
func spelling(path string) string {
	if rest, ok := strings.CutPrefix(path, `\\?\UNC\`); ok {
		path = `\\` + rest
	}
	path = withoutPrivate(strings.TrimPrefix(path, `\\?\`))
	if strings.HasPrefix(path, `\\`) || len(path) > 1 && path[1] == ':' && path[0] != '/' {
		path = strings.ToLower(strings.ReplaceAll(path, `\`, "/"))
	}
	if len(path) > 1 {
		return strings.TrimSuffix(path, "/")
	}
	return path
}

// Within reports whether the directory that a log records is root or lies below it.
func Within(recorded, root string) bool {
	folder := strings.TrimSuffix(spelling(root), "/") + "/"
	return strings.HasPrefix(spelling(recorded), folder) || SameDirectory(recorded, root)
}
