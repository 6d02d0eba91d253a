package shell

import (
	"slices"
	"strings"
)

// Sought returns the patterns for which a line searches with grep, ripgrep or find, with a
// space between them.
func Sought(line string) string {
	var patterns []string
	for _, command := range Parse(line).Commands {
		switch command.Name {
		case "grep", "egrep", "rg":
			patterns = append(patterns, grepPattern(command.Args))
		case "git":
			if i := slices.Index(command.Args, "grep"); i >= 0 {
				patterns = append(patterns, grepPattern(command.Args[i+1:]))
			}
		case "find":
			for i, arg := range command.Args {
				if i > 0 && (command.Args[i-1] == "-name" || command.Args[i-1] == "-iname") {
					patterns = append(patterns, arg)
				}
			}
		}
	}
	return strings.Join(patterns, " ")
}

// grepPattern returns the first operand, unless the search is for what does not match it.
func grepPattern(args []string) string {
	withValue := []string{
		"-A", "-B", "-C", "-m", "-g", "-t", "--glob", "--type", "--include", "--exclude", "--exclude-dir",
	}
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case arg == "--files" || hasShortFlag(arg, 'v'):
			return ""
		case slices.Contains(withValue, arg):
			i++
		case !isFlag(arg):
			return arg
		}
	}
	return ""
}
