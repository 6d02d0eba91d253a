package inert

import (
	_ "embed"
	"strings"

	"github.com/waymark/waymark/internal/wordlist"
)

// Masked stands where a secret was.
const Masked = "[masked]"

//go:embed secrets.txt
var secretsFile string

var secretWords = wordlist.Lazy(secretsFile)

// maskSecrets masks, in a single line: a private key; a token that has a
// vendor's prefix or looks random; the value after a name such as API_KEY,
// --password or Bearer; and the password in a URL.
func maskSecrets(s string) string {
	if i := strings.Index(s, "PRIVATE KEY-----"); i >= 0 {
		s = s[:i+len("PRIVATE KEY")] + " " + Masked
	}
	var out strings.Builder
	kept, flag := 0, "" // the short flag by which the latest such program takes a password
	for i := 0; i < len(s); {
		end := tokenEnd(s, i)
		if end == i {
			i++
			continue
		}
		from, to := secretAt(s, i, end)
		if class := secretWords()[s[i:end]]; strings.HasPrefix(class, "-") {
			flag = class
		} else if flag != "" && strings.HasPrefix(s[i:], flag) && (i == 0 || s[i-1] == ' ') {
			if from, to = valueAt(s, len(s)-len(strings.TrimLeft(s[i+len(flag):], ` ="'`))); strings.HasPrefix(s[from:], "-") || strings.HasPrefix(s[from:], "$") {
				from, to = 0, 0
			}
			flag = ""
		}
		if i = max(end, to); to > from {
			out.WriteString(s[kept:from] + Masked)
			kept = to
		}
	}
	return out.String() + s[kept:]
}

// secretAt returns the secret that the token s[i:end] is or announces.
func secretAt(s string, i, end int) (from, to int) {
	token, rest := s[i:end], s[end:]
	switch {
	case strings.HasPrefix(token, "eyJ") && len(token) >= 12: // a JSON web token
		for strings.HasPrefix(s[end:], ".") && tokenEnd(s, end+1) > end+1 {
			end = tokenEnd(s, end+1)
		}
		return i, end
	case hasVendorPrefix(token) || looksRandom(token):
		return i, end
	case strings.HasPrefix(rest, "://"):
		authority := rest[3:]
		if n := strings.IndexAny(authority, "/ "); n >= 0 {
			authority = authority[:n]
		}
		if colon, at := strings.IndexByte(authority, ':'), strings.LastIndexByte(authority, '@'); colon >= 0 && colon < at {
			return end + 3 + colon + 1, end + 3 + at
		}
		return 0, 0
	case token == "-u" || token == "--user":
		from, to = valueAt(s, len(s)-len(strings.TrimLeft(rest, ` ="'`)))
		if user, _, ok := strings.Cut(s[from:to], ":"); ok && strings.Trim(user, "0123456789") != "" && !strings.Contains(s[from:to], "/") {
			return from + len(user) + 1, to
		}
		return 0, 0
	}
	class := nameClass(token)
	if class == "" {
		return 0, 0
	}
	gap := rest[:len(rest)-len(strings.TrimLeft(rest, ` =:"'\`))]
	from, to = valueAt(s, end+len(gap))
	value := s[from:to]
	assigned := strings.Count(gap, "=") == 1 || token[0] == '-' || strings.HasPrefix(gap, `":`)
	switch {
	case gap == "" || value == "" || value[0] == '$' || value[0] == '-' || strings.HasPrefix(s[from:], Masked) || nameClass(value) == "scheme":
	case class == "name" && assigned && len(value) >= 4,
		(class == "scheme" || strings.Contains(gap, ":") || assigned) && len(value) >= 8 && strings.ContainsAny(value, "0123456789"),
		len(value) >= 16 && value == s[from:tokenEnd(s, from)] && strings.ContainsAny(value, "0123456789"):
		return from, to
	}
	return 0, 0
}

// valueAt returns the bounds of the word, or the quoted text, that starts at i.
func valueAt(s string, i int) (from, to int) {
	stops := " \"'`&;,)}\\"
	if i > 0 && (s[i-1] == '"' || s[i-1] == '\'') && strings.IndexByte(s[i:], s[i-1]) >= 0 {
		stops = s[i-1 : i]
	}
	if n := strings.IndexAny(s[i:], stops); n >= 0 {
		return i, i + n
	}
	return i, len(s)
}

// nameClass returns the class of the last word of a name such as DB_PASSWORD,
// --api-key or accessToken.
func nameClass(name string) string {
	start := strings.LastIndexAny(name, "-_") + 1
	if class := secretWords()[strings.ToLower(name[start:])]; class != "" && class != "prefix" && class[0] != '-' {
		if class == "weak" && start > 1 && name == strings.ToUpper(name) {
			return "name"
		}
		return class
	}
	if i := strings.LastIndexFunc(name, func(r rune) bool { return r >= 'A' && r <= 'Z' }); i > start && name[i-1] >= 'a' {
		return nameClass(name[i:])
	}
	return ""
}

func hasVendorPrefix(token string) bool {
	for n := 3; n <= 11 && n+8 <= len(token); n++ {
		if secretWords()[token[:n]] == "prefix" {
			rest := token[n:]
			return len(rest) >= 16 && strings.Count(rest, "-") < 2 || strings.ContainsAny(rest, "0123456789") || rest != strings.ToLower(rest)
		}
	}
	return false
}

// looksRandom reports whether a long token keeps switching between digits and
// both cases. Names and hex hashes do not.
func looksRandom(token string) bool {
	if len(token) < 24 {
		return false
	}
	var seen [3]bool
	switches, last := 0, 0
	for _, c := range []byte(token) {
		class := 0
		switch {
		case c == '-' || c == '_':
			continue
		case c >= 'a':
			class = 2
		case c >= 'A':
			class = 1
		}
		if seen[class] = true; class != last && (last != 1 || class != 2) {
			switches++
		}
		last = class
	}
	return seen == [3]bool{true, true, true} && switches*10 >= len(token)*3
}

func tokenEnd(s string, i int) int {
	for i < len(s) && (s[i]|0x20-'a' < 26 || s[i]-'0' < 10 || s[i] == '_' || s[i] == '-') {
		i++
	}
	return i
}
