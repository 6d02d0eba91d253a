package codex

import (
	"io"
	"os"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/format/codex"
	"github.com/waymark/waymark/internal/host"
)

// The longest transcripts that are read whole for their instructions. Of a longer
// one only the end is read, since the start may hold what was lifted later.
const (
	maxRecalledAtStart  = 64 << 20
	maxRecalledAtPrompt = 1 << 20
)

// recallEarlier lets the instructions bind that were given before the hook first ran:
// before a resume or a fork, or before the user approved it.
func (w *watcher) recallEarlier(file *os.File, size int) {
	source, limit := w.run.Payload.Get("source"), maxRecalledAtPrompt
	if source.Is("startup") || source.Is("clear") {
		return
	}
	if w.run.Event == sessionStart {
		limit = maxRecalledAtStart
	}
	w.recall(file, size, limit, source.Is("compact"))
}

// recallAfresh replaces the session's instructions with those that the reader finds,
// once the user has taken turns back.
func (w *watcher) recallAfresh(file *os.File, size int, compacted bool) {
	w.heard = nil
	w.run.Session.Forget()
	w.recall(file, size, maxRecalledAtStart, compacted || w.run.Payload.Get("source").Is("compact"))
}

// recall reads the transcript for its instructions. If it has just been compacted,
// that compaction is not past: it is due for its audit.
func (w *watcher) recall(file *os.File, size, limit int, compacted bool) {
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

	var due waymark.Event
	w.run.Session.Recall(func(yield func(waymark.Event, error) bool) {
		// What follows a compaction waits, until it is clear that the user has gone on.
		var held []waymark.Event
		for event, issue := range log.Events() {
			if issue != nil {
				continue
			}
			if codex.BindsLaterTurns(event) {
				for _, past := range held {
					if !yield(past, nil) {
						return
					}
				}
				held, due = nil, nil
			}
			if compacted && codex.IsCompaction(event) {
				due = event
			}
			if due != nil {
				held = append(held, event)
			} else if !yield(event, nil) {
				return
			}
		}
	})
	if due != nil {
		w.run.Session.Guard().Missed() // only the end may have been read
		w.run.Session.Observe(due)
	}
}
