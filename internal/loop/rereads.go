package loop

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/attempt"
	"github.com/waymark/waymark/internal/digest"
)

// Rereads detects the same lines of a file being read again and again while the
// model still has them and nothing gave it a reason to look.
type Rereads struct {
	threshold int
	perName   int
	// byName is keyed by the last part of the path, which is how a user names a
	// file in a message.
	byName recent[[]reading]
}

// A reading is the stretch of identical reads of one range of one file.
type reading struct {
	stretch
	path        uint64
	first, last int
	content     uint64 // 0 while only a stub has been seen
}

// NewRereads returns a detector of threshold identical reads. It remembers at
// least the last names file names, and perName ranges of the files of each.
func NewRereads(threshold, names, perName int) *Rereads {
	return &Rereads{threshold: threshold, perName: perName, byName: recent[[]reading]{limit: names}}
}

// Event implements [Detector].
func (d *Rereads) Event(event waymark.Event) (Repeat, bool) {
	switch e := event.(type) {
	case waymark.Compaction:
		d.byName.reset()
	case waymark.UserMessage:
		if !e.Injected {
			d.request(strings.ToLower(e.Text))
		}
	}
	return Repeat{}, false
}

// rereadRequests ask for every file to be read again.
var rereadRequests = [...]string{
	"read it again", "read them again", "look again", "check again", "check it again", "reread", "re-read",
	"再读", "再看", "重新读", "重新看", "重读",
}

// request forgets the files that a human message asks for.
func (d *Rereads) request(message string) {
	for _, again := range rereadRequests {
		if len(message) < longestRequest && strings.Contains(message, again) {
			d.byName.reset()
			return
		}
	}
	for word := range strings.FieldsFuncSeq(message, endsName) {
		word = strings.TrimRight(word, ".")
		d.byName.forget(digest.Of(word))
		d.byName.forget(digest.Of(word + ".md")) // "the README"
	}
	// Chinese runs on into a name, so such a name is known by its last character.
	for i := range len(message) {
		if message[i] == '.' && i > 0 && message[i-1] >= utf8.RuneSelf {
			_, size := utf8.DecodeLastRuneInString(message[:i])
			end := i + strings.IndexFunc(message[i:min(i+16, len(message))]+" ", endsName)
			d.byName.forget(digest.Of(strings.TrimRight(message[i-size:end], ".")))
		}
	}
}

// Attempt implements [Detector].
func (d *Rereads) Attempt(a *waymark.Attempt) (Repeat, bool) {
	if ignored(a) || a.Outcome == waymark.Denied {
		return Repeat{}, false
	}
	// A command line can change a file and then fail; an edit tool cannot.
	changed := a.Changes && (a.Outcome != waymark.Failure || a.Call.Action.Kind == waymark.Shell)
	switch {
	case a.Waits || changed && len(a.Writes) == 0:
		d.byName.reset()
	case changed:
		for _, path := range a.Writes {
			if readings := d.byName.find(nameKey(path)); readings != nil {
				*readings = slices.DeleteFunc(*readings, func(r reading) bool { return r.path == digest.Of(path) })
			}
		}
	case len(a.Reads) == 1 && attempt.Finished(a) && a.Result.Text != "":
		return d.read(a, a.Reads[0])
	}
	return Repeat{}, false
}

func (d *Rereads) read(a *waymark.Attempt, file waymark.Excerpt) (Repeat, bool) {
	fresh := reading{path: digest.Of(file.Path), first: file.First, last: file.Last}
	readings := d.byName.touch(nameKey(file.Path))
	r := fresh
	isSame := func(r reading) bool { return r.path == fresh.path && r.first == fresh.first && r.last == fresh.last }
	if i := slices.IndexFunc(*readings, isSame); i >= 0 {
		r = (*readings)[i]
		*readings = slices.Delete(*readings, i, i+1)
	} else if len(*readings) == d.perName {
		*readings = slices.Delete(*readings, 0, 1)
	}
	if !a.Result.Unchanged {
		if r.content != 0 && r.content != a.Output {
			r = fresh
		}
		r.content = a.Output
	}
	repeat, ok := r.add(a, Reread, d.threshold)
	*readings = append(*readings, r)
	return repeat, ok
}

// nameKey hashes the end of a path, as far back as a word of a message can go.
func nameKey(path string) uint64 {
	i := len(strings.TrimRightFunc(path, func(r rune) bool { return !endsName(r) }))
	if r, size := utf8.DecodeLastRuneInString(path[:i]); r >= utf8.RuneSelf && strings.HasPrefix(path[i:], ".") {
		i -= size
	}
	return digest.Of(strings.ToLower(path[i:]))
}

func endsName(r rune) bool {
	return (r|0x20 < 'a' || r|0x20 > 'z') && (r < '0' || r > '9') && r != '.' && r != '_' && r != '-'
}
