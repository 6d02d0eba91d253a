package shell

import (
	"strconv"
	"strings"

	"github.com/waymark/waymark/internal/anyof"
	"github.com/waymark/waymark/internal/ascii"
)

func isFlag(s string) bool { return len(s) > 1 && s[0] == '-' }

// isName reports whether s can name a variable.
func isName(s string) bool {
	for i := range len(s) {
		if !ascii.IsLetter(s[i]) && s[i] != '_' && (i == 0 || !ascii.IsDigit(s[i])) {
			return false
		}
	}
	return s != ""
}

func isAssignment(s string) bool {
	name, _, ok := strings.Cut(s, "=")
	return ok && isName(name)
}

// number parses a decimal count that is small enough to add to another.
func number(s string) (int, bool) {
	const maxDigits = 9
	if s == "" || len(s) > maxDigits || !ascii.IsDigit(s[0]) {
		return 0, false
	}
	n, err := strconv.Atoi(s)
	return n, err == nil
}

// hasShortFlag reports whether arg is a cluster such as -lc that holds letter.
func hasShortFlag(arg string, letter byte) bool {
	if !isFlag(arg) {
		return false
	}
	for i := 1; i < len(arg) && (ascii.IsLetter(arg[i]) || ascii.IsDigit(arg[i])); i++ {
		if arg[i] == letter {
			return true
		}
	}
	return false
}

func hasDrivePath(s string) bool {
	i := strings.Index(s, `:\`)
	return i > 0 && ascii.IsLetter(s[i-1]) && (i == 1 || !ascii.IsLetter(s[i-2]))
}

// inDir returns path as seen from outside dir.
func inDir(dir, path string) string {
	if strings.HasPrefix(path, `"`) {
		path = strings.ReplaceAll(path, `"`, "")
	}
	hasDrive := len(path) > 1 && path[1] == ':'
	if dir == "" || path == "" || hasDrive || strings.IndexByte(`/\~$`, path[0]) >= 0 {
		return path
	}
	separator := "/"
	if strings.Contains(dir, `\`) {
		separator = `\`
	}
	return strings.TrimRight(dir, `/\`) + separator + strings.TrimPrefix(path, "."+separator)
}

// isFile reports whether an operand or redirection names an ordinary file.
func isFile(path string) bool {
	switch path {
	case "", "-", "{}", "$null", "nul", "NUL":
		return false
	}
	return !anyof.Starts(path, "/dev/", ">(", "<(", "Env:", "env:")
}
