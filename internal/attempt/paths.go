package attempt

import (
	"path"
	"strings"
)

// Paths in a log are those of the machine that wrote it, so they are handled as
// text with forward slashes and never through path/filepath.

// cleanPath returns the shortest form of p, with forward slashes and an upper
// case drive letter.
func cleanPath(p string) string {
	if p == "" {
		return ""
	}
	p = path.Clean(strings.ReplaceAll(p, `\`, "/"))
	if hasDrive(p) && p[0] >= 'a' {
		p = strings.ToUpper(p[:1]) + p[1:]
	}
	return p
}

func hasDrive(p string) bool { return len(p) >= 2 && p[1] == ':' && p[0]|0x20-'a' < 26 }

// Resolve returns p as seen from the clean directory dir.
func Resolve(dir, p string) string {
	switch {
	case p == "":
		return dir
	case dir == "" || strings.IndexByte(`/\~$`, p[0]) >= 0 || hasDrive(p):
		return cleanPath(p)
	}
	return cleanPath(dir + "/" + p)
}

func resolveAll(dir string, paths []string) []string {
	var resolved []string
	for _, p := range paths {
		resolved = append(resolved, Resolve(dir, p))
	}
	return resolved
}

// Relative returns the resolved path p without dir, if it lies inside it.
func Relative(dir, p string) string {
	if rest, ok := strings.CutPrefix(p, cleanPath(dir)); ok && dir != "" && len(rest) > 1 && rest[0] == '/' {
		return rest[1:]
	}
	return p
}
