package redact

import (
	"strings"

	"github.com/waymark/waymark/internal/ascii"
)

// maskHomes writes ~ for home, and for any folder where systems keep homes.
func maskHomes(s, home string) string {
	home = strings.TrimRight(home, `/\`)
	if len(home) > len(`C:\`) { // a home as short as a root would match too much
		s = maskFolder(s, home, false)
	}
	for _, parent := range [...]string{"/home/", "/Users/", `\Users\`, `\users\`, `\\Users\\`} {
		s = maskFolder(s, parent, true)
	}
	return maskFolder(s, "/root", false)
}

// maskFolder writes ~ for each path that starts with folder, and for the name
// after it if child is set.
func maskFolder(s, folder string, child bool) string {
	var out strings.Builder
	for {
		before, after, found := strings.Cut(s, folder)
		if !found {
			return out.String() + s
		}
		start, n := withoutDrive(before, folder), tokenEnd(after, 0)
		isHome := n == 0 // the folder's name ends here, unlike /root in /rootfs
		if child {
			apart := start == "" && out.Len() == 0 || strings.HasSuffix(start, `"`) || strings.HasSuffix(start, "'")
			isWindows := start != before || folder[0] == '\\'
			n = nameLength(after, isWindows, apart)
			isHome = n > 0
		}
		if !isHome || endsInPath(start) {
			out.WriteString(before + folder)
			s = after
		} else {
			out.WriteString(start + "~")
			s = after[n:]
		}
	}
}

// endsInPath reports whether a slash after s would continue a path, as in src/home or ./home.
func endsInPath(s string) bool {
	if s == "" {
		return false
	}
	return tokenEnd(s, len(s)-1) == len(s) || strings.HasSuffix(s, ".") || strings.HasSuffix(s, "~")
}

// withoutDrive cuts a drive from the end of s: C:, or /c and /mnt/c as Git Bash and
// WSL spell it before /Users.
func withoutDrive(s, folder string) string {
	switch i := len(s) - 2; {
	case i < 0:
	case s[i+1] == ':' && tokenEnd(s, i) > i && (i == 0 || tokenEnd(s, i-1) < i):
		return s[:i]
	case s[i] == '/' && ascii.IsLower(s[i+1]) && folder == "/Users/":
		return strings.TrimSuffix(s[:i], "/mnt")
	}
	return s
}

// nameLength returns the length of the user's name at the start of s. On Windows a
// name may have spaces. Its further words count if the path goes on or ends after
// them, and is either set apart or has them end in a surname.
func nameLength(s string, windows, apart bool) int {
	const stops, maxName = "/\\\"'`:;,)", 40
	n := strings.IndexAny(s, stops+" ")
	if n < 0 {
		return len(s)
	}
	end := strings.IndexAny(s[:min(len(s), maxName)], stops)
	if end < 0 && len(s) < maxName {
		end = len(s)
	}
	hasMoreWords := windows && n > 0 && end > n
	if !hasMoreWords {
		return n
	}
	endsAsProse := end < len(s) && strings.IndexByte(":;,)", s[end]) >= 0
	isCommand := strings.ContainsAny(s[n:end], "&|<>=$")
	last := s[strings.LastIndexByte(s[:end], ' ')+1 : end]
	endsInName := last != "" && last[0] >= 'A' && (apart || !ascii.IsLower(last[0]))
	if endsInName && !endsAsProse && !isCommand {
		return end
	}
	return n
}
