package redact

import "strings"

// maskHomes writes ~ for home, and for any folder where systems keep homes.
func maskHomes(s, home string) string {
	if home = strings.TrimRight(home, `/\`); len(home) > 3 {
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
		if child {
			apart := start == "" && out.Len() == 0 || strings.HasSuffix(start, `"`) || strings.HasSuffix(start, "'")
			n = nameLength(after, start != before || folder[0] == '\\', apart)
		}
		inPath := start != "" && (tokenEnd(start, len(start)-1) == len(start) || strings.HasSuffix(start, ".") || strings.HasSuffix(start, "~"))
		if inPath || child == (n == 0) {
			out.WriteString(before + folder)
			s = after
		} else {
			out.WriteString(start + "~")
			s = after[n:]
		}
	}
}

// withoutDrive cuts a drive from the end of s: C:, or /c and /mnt/c as Git Bash and
// WSL spell it before /Users.
func withoutDrive(s, folder string) string {
	switch i := len(s) - 2; {
	case i < 0:
	case s[i+1] == ':' && tokenEnd(s, i) > i && (i == 0 || tokenEnd(s, i-1) < i):
		return s[:i]
	case s[i] == '/' && s[i+1]-'a' < 26 && folder == "/Users/":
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
	if !windows || n == 0 || end <= n || end < len(s) && strings.IndexByte(":;,)", s[end]) >= 0 {
		return n
	}
	last := s[strings.LastIndexByte(s[:end], ' ')+1 : end]
	if last != "" && last[0] >= 'A' && (apart || last[0]-'a' >= 26) && !strings.ContainsAny(s[n:end], "&|<>=$") {
		return end
	}
	return n
}
