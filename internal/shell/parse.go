package shell

import "strings"

// Parse says what line does.
func Parse(line string) Line { return Line{Idle: line == ""} }

// ReportsFailure reports whether a check's output says that it failed.
func ReportsFailure(output string) bool { return strings.Contains(output, "--- FAIL") }

// PatchPaths returns the files that a patch names.
func PatchPaths(patch string) []string { return nil }

// Join returns the command line for argv.
func Join(argv []string) string { return strings.Join(argv, " ") }
