package retro

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
)

// WriteJSON writes the whole report as indented JSON.
func (r *Report) WriteJSON(w io.Writer) error {
	if r == nil || w == nil {
		return errNilWrite
	}
	// Two lists grow with the session. They are encoded an item at a time, so
	// that the text of a long report is never in memory.
	frame := *r
	frame.Findings, frame.Verification = []Finding{}, []Verification{}
	rest, err := json.MarshalIndent(frame, "", "  ")
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	err = errors.Join(fillList(out, &rest, "findings", r.Findings), fillList(out, &rest, "verification", r.Verification))
	out.Write(append(rest, '\n'))
	return errors.Join(err, out.Flush())
}

// fillList moves text to out up to the empty list under a top-level key, and
// writes the items there.
func fillList[T any](out *bufio.Writer, text *[]byte, key string, items []T) error {
	opening := "\n  \"" + key + "\": ["
	before, after, _ := bytes.Cut(*text, []byte(opening))
	*text = after
	out.Write(before)
	out.WriteString(opening)
	for i := range items {
		item, err := json.MarshalIndent(&items[i], "    ", "  ")
		if err != nil {
			return err
		}
		out.WriteString("\n    ")
		out.Write(item)
		if i < len(items)-1 {
			out.WriteByte(',')
		} else {
			out.WriteString("\n  ")
		}
	}
	return nil
}
