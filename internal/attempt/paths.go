package attempt

import (
	"path"
	"strings"

	"github.com/waymark/waymark/internal/ascii"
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

func hasDrive(p string) bool { return len(p) >= 2 && p[1] == ':' && ascii.IsLetter(p[0]) }

// Resolve returns p as seen from the clean directory dir.
func Resolve(dir, p string) string {
	switch {
	case p == "":
		return dir
	case dir == "" || strings.IndexByte(`/\~$`, p[0]) >= 0 || hasDrive(p):
		return respelled(dir, cleanPath(p))
	}
	return cleanPath(dir + "/" + p)
}

// respelled returns p with dir's own spelling, if it starts with another name for dir:
// one in another case on Windows, or with or without /private on macOS.
func respelled(dir, p string) string {
	const private = "/private"
	alias := dir
	switch plain := strings.TrimPrefix(dir, private); {
	case hasDrive(dir):
		if len(p) >= len(dir) && strings.EqualFold(p[:len(dir)], dir) {
			alias = p[:len(dir)]
		}
	case !strings.HasPrefix(plain, "/var/") && !strings.HasPrefix(plain, "/tmp/"):
	case plain != dir:
		alias = plain
	case strings.HasPrefix(p, private):
		alias = private + dir
	}
	rest, inside := strings.CutPrefix(p, alias)
	if alias == dir || !inside || rest != "" && rest[0] != '/' {
		return p
	}
	return dir + rest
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
