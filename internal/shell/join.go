package shell

import (
	"strings"
	"unicode/utf8"

	"github.com/waymark/waymark/internal/ascii"
)

// Join returns the command line for argv. For a POSIX shell that is given only
// a script, such as bash -lc make, that is the script.
func Join(argv []string) string {
	if len(argv) > 2 && program(baseName(argv[0])).traits&runsPOSIX != 0 {
		if script, ok := posixScript(argv[1:]); ok && script == argv[len(argv)-1] {
			return script
		}
	}
	quoted := make([]string, len(argv))
	for i, arg := range argv {
		bare := arg != "" && (i > 0 || !hasOwnGrammar(arg))
		for j := 0; bare && j < len(arg); j++ {
			bare = !needsQuotes(arg[j])
		}
		quoted[i] = arg
		if !bare {
			quoted[i] = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}

// needsQuotes reports whether a byte may mean more to the shell than itself.
func needsQuotes(c byte) bool {
	isWord := c >= utf8.RuneSelf || ascii.IsLetter(c) || ascii.IsDigit(c)
	return !isWord && strings.IndexByte("%+,-./:=@^_~", c) < 0
}

// hasOwnGrammar reports whether a first word would be read as a keyword or an assignment.
func hasOwnGrammar(word string) bool {
	switch word {
	case "if", "then", "elif", "else", "fi", "for", "while", "until", "do", "done", "case", "esac", "select",
		"function", "coproc", "time", "let", "export", "declare", "local", "readonly", "typeset", "nameref":
		return true
	}
	return strings.Contains(word, "=")
}
