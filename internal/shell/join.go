package shell

import "strings"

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
		bare := arg != "" && (i > 0 || !needsParser(arg))
		for j := 0; bare && j < len(arg); j++ {
			bare = isPlain(arg[j]) && arg[j] != '*' && arg[j] != '?'
		}
		if quoted[i] = arg; !bare {
			quoted[i] = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
