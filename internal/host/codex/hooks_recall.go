package codex

import (
	"io"
	"os"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/host"
	"github.com/waymark/waymark/internal/host/hook"
)

// The longest transcripts that are read whole for their instructions. Of a longer
// one only the end is read, since the start may hold what was lifted later.
const (
	maxRecalledAtStart  = 64 << 20
	maxRecalledAtPrompt = 1 << 20
)

// recall lets the instructions bind that were given before the hook first ran:
// before a resume or a fork, or before the user approved it.
func recall(run *hook.Call, file *os.File, size int) {
	source, limit := run.Payload.Get("source"), maxRecalledAtPrompt
	if source.Is("startup") || source.Is("clear") {
		return
	} else if run.Event == sessionStart {
		limit = maxRecalledAtStart
	}
	var log *host.Log
	var err error
	if size <= limit {
		log, err = host.Open(file.Name(), Format{})
	} else {
		log, err = host.OpenStream(io.NewSectionReader(file, int64(size-glance), glance), Format{})
	}
	if err != nil {
		return
	}
	defer log.Close()

	// The compaction that this run announces is not past: it is due for its audit.
	var due waymark.Event
	run.Session.Recall(func(yield func(waymark.Event, error) bool) {
		for event, issue := range log.Events() {
			if issue != nil || !bindsLaterTurns(event) {
				continue
			}
			if due != nil && !yield(due, nil) {
				return
			}
			if _, compacts := event.(waymark.Compaction); compacts && source.Is("compact") {
				due = event
			} else if due = nil; !yield(event, nil) {
				return
			}
		}
	})
	if due != nil {
		run.Session.Observe(due)
	}
}
