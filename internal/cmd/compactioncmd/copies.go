package compactioncmd

import (
	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/digest"
)

// copies knows a compaction that comes again: in another log of the same session, or in a
// fork whose log does not show that it is inherited.
type copies struct {
	places  map[place]bool
	moments map[moment]holder
}

type place struct {
	session string
	seq     int
	summary uint64
}

type moment struct {
	time    int64
	summary uint64
}

type holder struct {
	session string
	isFork  bool
}

func newCopies() copies { return copies{map[place]bool{}, map[moment]holder{}} }

// note reports whether a compaction has been noted before.
func (seen copies) note(by holder, c waymark.Compaction) (isCopy bool) {
	summary := digest.Of(c.Summary)
	where := place{by.session, c.Seq, summary}
	isCopy = seen.places[where]
	seen.places[where] = true
	if isCopy || c.Time.IsZero() {
		return isCopy
	}
	when := moment{c.Time.UnixMilli(), summary}
	first, found := seen.moments[when]
	if !found {
		seen.moments[when] = by
	}
	return found && first.session != by.session && (first.isFork || by.isFork)
}
