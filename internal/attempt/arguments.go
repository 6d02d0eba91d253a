package attempt

import (
	"cmp"
	"slices"
	"strings"
	"unsafe"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/digest"
	"github.com/waymark/waymark/internal/rawjson"
	"github.com/waymark/waymark/internal/redact"
)

// Similarity is measured on at most this much of a call's arguments. Equality
// always takes all of them.
const (
	maxValues     = 16
	maxValueBytes = 1024
)

// fingerprint hashes the arguments of a call. Each value is hashed with the path
// of keys that leads to it and the hashes are added up, so key order is lost.
func (j *Joiner) fingerprint(o *open, args rawjson.Value, isJSON bool) {
	action, tool := o.Call.Action, digest.Of(o.Call.Tool)
	o.Exact, o.Normalized = digest.Add(tool, action.Dir), digest.Add(tool, j.withoutTemporary(action.Dir))
	switch {
	case o.Call.Args == "": // a stated action may be all that there is
		j.addValue(o, uint64(action.First)<<32+uint64(action.Last), action.Command+strings.Join(action.Paths, "\n"), false)
	case !isJSON:
		j.addValue(o, 0, o.Call.Args, false)
	default:
		j.walk(o, args, 0, false)
	}
	slices.SortFunc(o.Values, func(a, b waymark.Value) int {
		return cmp.Or(cmp.Compare(a.Key, b.Key), cmp.Compare(a.Hash, b.Hash))
	})
	if len(o.Values) > maxValues {
		o.Values = slices.Clone(o.Values[:maxValues])
	}
	o.Intent += o.Normalized
	if action.Command != "" {
		command := withoutLabels(withoutComments(action.Command))
		o.Intent = digest.Add(digest.Of(action.Dir), j.withoutTemporary(command))
	}
}

// withoutComments drops the comments that open a program, and one that ends a single line.
// Elsewhere a # may be data, as in a file that the program writes.
func withoutComments(program string) string {
	program = strings.TrimSpace(program)
	for strings.HasPrefix(program, "#") && strings.Contains(program, "\n") {
		_, rest, _ := strings.Cut(program, "\n")
		program = strings.TrimSpace(rest)
	}
	code, comment, _ := strings.Cut(program, " # ")
	if strings.Contains(code, "\n") || strings.ContainsAny(comment, "\n\"'") {
		return program
	}
	return strings.TrimSpace(code)
}

// withoutLabels drops an echo of plain text from the start and the end of a command line.
func withoutLabels(line string) string {
	if !strings.Contains(line, "echo ") {
		return line
	}
	isLabel := func(command string) bool {
		isBalanced := strings.Count(command, `"`)%2 == 0
		return strings.HasPrefix(command, "echo ") && isBalanced && !strings.ContainsAny(command, "$`|&;<>\n")
	}
	for _, separator := range [...]string{"&& ", "; "} {
		if first, rest, found := strings.Cut(line, separator); found && isLabel(first) {
			line = rest
		}
		if i := strings.LastIndex(line, separator); i > 0 && isLabel(line[i+len(separator):]) {
			line = strings.TrimSpace(line[:i])
		}
	}
	return line
}

func (j *Joiner) walk(o *open, v rawjson.Value, key uint64, volatile bool) {
	switch v.Kind() {
	case rawjson.Object:
		for name, member := range v.Fields() {
			if key != 0 || o.Call.Action.Kind != waymark.Shell || !isDescription(name) {
				text, before := string(name.Word()), o.Normalized
				if strings.Contains(text, `\`) {
					text = name.Text()
				}
				j.walk(o, member, digest.Add(key, text), volatile || slices.Contains(j.settings.VolatileArgumentKeys, text))
				if key == 0 && isIncidental(name, o.Call.Action.Kind) {
					o.Intent -= o.Normalized - before
				}
			}
		}
	case rawjson.Array:
		for item := range v.Items() {
			key = digest.Mix(key, 1)
			j.walk(o, item, key, volatile)
		}
	case rawjson.String:
		// A whole file is not worth decoding: one model spells it the same way each time.
		if text := v.Word(); len(text) > 2*maxValueBytes && j.temporary == nil {
			j.addValue(o, key, unsafe.String(&text[0], len(text)), volatile) // so long that only a copy is kept
		} else {
			j.addValue(o, key, v.Text(), volatile)
		}
	default:
		j.addValue(o, key, v.Raw(), volatile)
	}
}

func (j *Joiner) addValue(o *open, key uint64, text string, volatile bool) {
	hash := digest.Add(key, text)
	o.Exact += hash
	if volatile {
		return
	}
	if normal := j.withoutTemporary(text); normal != text {
		text, hash = normal, digest.Add(key, normal)
	}
	o.Normalized += hash
	if len(text) > maxValueBytes {
		text = redact.Head(text, maxValueBytes/2) + text[len(text)-maxValueBytes/2:]
	}
	if o.Values == nil {
		o.Values = make([]waymark.Value, 0, 4)
	}
	o.Values = append(o.Values, waymark.Value{Key: key, Hash: hash, Text: text})
}
