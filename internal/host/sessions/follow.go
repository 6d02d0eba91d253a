package sessions

import (
	"cmp"
	"errors"
	"fmt"
	"iter"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/attempt"
	"github.com/waymark/waymark/internal/host"
	"github.com/waymark/waymark/internal/host/cli"
)

// Followed is a log for a command that answers as it reads, and so warns of each
// issue as it comes instead of listing them in a report.
type Followed struct {
	*host.Log
	Skipped bool // events may be missing
	Torn    bool // a line could not be read, or no event could

	warn func(error)
}

// Follow opens the log that target names, as [Finder.Open] does.
func Follow(env cli.Env, command, target string) (*Followed, error) {
	warn := func(err error) { env.Warn(command, err) }
	log, err := Finder{Env: env, Skipped: warn}.Open(target)
	return &Followed{Log: log, warn: warn}, err
}

// Events yields the valid events, with the places that a retrospective gives them.
func (f *Followed) Events() iter.Seq[waymark.Event] {
	return func(yield func(waymark.Event) bool) {
		sequence := attempt.NewSequence(f.Header)
		understood := false
		for raw, err := range f.Log.Events() {
			var event waymark.Event
			if err == nil {
				event, err = sequence.Next(raw)
				if err != nil {
					err = waymark.Issue{Line: raw.Where().Line, Message: "skipped: " + err.Error(), Skipped: true}
				}
			}
			if err != nil {
				issue, _ := errors.AsType[waymark.Issue](err)
				// A remark on one line, such as that it has no exit code, hides no event.
				isRemark := understood && issue.Line > 0 && !issue.Skipped
				f.Skipped = f.Skipped || !isRemark
				f.Torn = f.Torn || issue.Skipped
				f.warn(fmt.Errorf("%s: %w", cmp.Or(f.Path, "standard input"), err))
				continue
			}
			understood = true
			if !yield(event) {
				return
			}
		}
		f.Torn = f.Torn || f.Skipped && !understood
	}
}
