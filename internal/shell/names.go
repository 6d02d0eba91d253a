package shell

import "strings"

// This file gives the spellings of a program one name.

// baseName returns the last element of a POSIX or Windows path, without .exe.
func baseName(path string) string {
	i := len(path)
	for i > 0 && path[i-1] != '/' && path[i-1] != '\\' {
		i--
	}
	name := path[i:]
	if i > 0 && path[0] == '"' {
		// A path with a variable in it keeps its quotes.
		name = strings.TrimSuffix(name, `"`)
	}
	if n := len(name) - len(".exe"); n > 0 && name[n] == '.' && strings.EqualFold(name[n:], ".exe") {
		return name[:n]
	}
	return name
}

// ProgramName returns the name of the program that a word starts, on any system: npm for C:\node\npm.cmd.
func ProgramName(word string) string { return withoutBatchEnding(baseName(word)) }

// PlainName returns a program's name without its version or ending: python for python3.12, npm for npm.cmd.
func PlainName(name string) string { return strings.TrimRight(withoutBatchEnding(name), "0123456789.") }

func withoutBatchEnding(name string) string {
	return strings.TrimSuffix(strings.TrimSuffix(name, ".cmd"), ".bat")
}
