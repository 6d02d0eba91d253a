package shell

import "strings"

// PatchPaths returns the files that an apply_patch body or a unified diff
// names, each once and in order.
func PatchPaths(patch string) []string {
	var paths []string
	add := func(path string) {
		path = strings.TrimSpace(path)
		if isFile(path) {
			paths = append(paths, path)
		}
	}
	// A removed line "-- a" before an added line "++ b" looks like a header, so
	// a header counts only when a hunk follows it.
	var before, last string
	envelope := false
	for line := range strings.Lines(patch) {
		if rest, ok := strings.CutPrefix(line, "*** "); ok {
			switch verb, path, _ := strings.Cut(rest, ":"); verb {
			case "Update File", "Add File", "Delete File", "Move to":
				envelope = true
				add(path)
			}
		}
		switch {
		case envelope:
		case strings.HasPrefix(line, "@@") && strings.HasPrefix(before, "--- ") && strings.HasPrefix(last, "+++ "):
			from, to := diffPath(before), diffPath(last)
			if (strings.HasPrefix(from, "a/") || !isFile(from)) && (strings.HasPrefix(to, "b/") || !isFile(to)) {
				from, to = strings.TrimPrefix(from, "a/"), strings.TrimPrefix(to, "b/")
			}
			if !isFile(to) {
				to = from
			}
			add(to)
		case strings.HasPrefix(line, "rename from "):
			add(line[len("rename from "):])
		case strings.HasPrefix(line, "rename to "):
			add(line[len("rename to "):])
		}
		before, last = last, line
	}
	return distinct(paths)
}

// diffPath returns the path in a --- or +++ line.
func diffPath(header string) string {
	path, _, _ := strings.Cut(header[len("--- "):], "\t")
	return strings.Trim(path, "\" \r\n")
}
