// Package edit says which lines an edit added and removed, as hashes.
package edit

import (
	"slices"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/attempt"
	"github.com/waymark/waymark/internal/digest"
	"github.com/waymark/waymark/internal/rawjson"
)

const (
	// minLine leaves out lines such as "return nil", which any two edits share.
	minLine = 15
	// maxLines is how many lines of each side are taken. Enough tell one edit from another.
	maxLines = 200
)

// A Change is what an edit did to one file. A line that it only moved is in neither list.
type Change struct {
	Path           string
	Added, Removed []uint64 // sorted, each once
	// Whole is set if it wrote the whole file, so that what it removed is not known.
	Whole bool
}

// A Reader reads edits. Its zero value is ready, and reuses its buffers.
type Reader struct {
	parser  rawjson.Parser
	scratch []byte
}

// Changes returns what a call of an editing tool changed: by replacing text, by writing a
// file, or by a patch.
func (r *Reader) Changes(a *waymark.Attempt) []Change {
	if a.Call.Action.Kind != waymark.Write || len(a.Writes) == 0 {
		return nil
	}
	r.scratch = append(r.scratch[:0], a.Call.Args...)
	args, err := r.parser.Parse(r.scratch)
	switch {
	case err != nil:
		return patched(a.Call.Args, a.Writes)
	case args.Kind() == rawjson.String:
		return patched(args.Text(), a.Writes)
	}
	c := Change{Path: a.Writes[0]}
	if patch := c.read(args); patch != "" {
		return patched(patch, a.Writes)
	}
	c.settle()
	return []Change{c}
}

// read takes the lines in the arguments, or returns the patch that they hold.
func (c *Change) read(args rawjson.Value) (patch string) {
	for key, value := range args.Fields() {
		switch string(key.Word()) {
		case "old_string", "old_str", "oldString", "old_text", "oldText", "old", "search":
			c.Removed = appendLines(c.Removed, value.Text())
		case "new_string", "new_str", "newString", "new_text", "newText", "new", "replace":
			c.Added = appendLines(c.Added, value.Text())
		case "content", "contents", "file_text":
			c.Added, c.Whole = appendLines(c.Added, value.Text()), true
		case "edits":
			for item := range value.Items() {
				c.read(item)
			}
		case "patch", "patchText", "diff", "input":
			return value.Text()
		}
	}
	return ""
}

// patched reads an apply_patch body or a unified diff, whose files are in the order of paths.
func patched(patch string, paths []string) []Change {
	changes := make([]Change, len(paths))
	current := &changes[0]
	for line := range strings.Lines(patch) {
		switch {
		case strings.HasPrefix(line, "*** "), strings.HasPrefix(line, "+++ "):
			_, name, _ := strings.Cut(line, " File: ")
			if line[0] == '+' {
				name = strings.TrimPrefix(line[len("+++ "):], "b/")
			}
			if i := indexOfFile(paths, name); i >= 0 {
				current = &changes[i]
				current.Whole = current.Whole || strings.HasPrefix(line, "*** Add ") || strings.HasPrefix(line, "*** Delete ")
			}
		case strings.HasPrefix(line, "--- "):
		case line[0] == '+':
			current.Added = appendLines(current.Added, line[1:])
		case line[0] == '-':
			current.Removed = appendLines(current.Removed, line[1:])
		}
	}
	for i := range changes {
		changes[i].Path = paths[i]
		changes[i].settle()
	}
	return changes
}

func indexOfFile(paths []string, name string) int {
	name = attempt.Resolve("", strings.TrimSpace(name))
	return slices.IndexFunc(paths, func(path string) bool {
		return name != "" && (path == name || strings.HasSuffix(path, "/"+name))
	})
}

func appendLines(hashes []uint64, text string) []uint64 {
	for line := range strings.Lines(text) {
		if len(hashes) == maxLines {
			break
		}
		line = strings.TrimSpace(line)
		if len(line) >= minLine {
			hashes = append(hashes, digest.Of(line))
		}
	}
	return hashes
}

func (c *Change) settle() {
	slices.Sort(c.Added)
	slices.Sort(c.Removed)
	added, removed := slices.Compact(c.Added), slices.Compact(c.Removed)
	c.Added, c.Removed = without(added, removed), without(removed, added)
}

// without returns the lines that are not among others, which are sorted.
func without(lines, others []uint64) (rest []uint64) {
	for _, line := range lines {
		if _, found := slices.BinarySearch(others, line); !found {
			rest = append(rest, line)
		}
	}
	return rest
}
