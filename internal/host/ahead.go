package host

import (
	"iter"

	"github.com/waymark/waymark"
)

// A batch is handed over once it holds this much, so that the two sides seldom meet
// and little text is in flight.
const (
	batchItems = 512
	batchBytes = 512 << 10
)

type item struct {
	event waymark.Event
	err   error
}

// EventsAhead is [format.Log.Events] with the log read on another core while the caller works.
// Events come in batches, so it is not for a caller that must answer each as it arrives.
func (l *Log) EventsAhead() iter.Seq2[waymark.Event, error] {
	return func(yield func(waymark.Event, error) bool) {
		batches, stop := make(chan []item, 2), make(chan struct{})
		go l.readAhead(batches, stop)
		defer func() {
			// The log may be closed once the reader has let go of it.
			close(stop)
			for {
				if _, more := <-batches; !more {
					return
				}
			}
		}()
		for batch := range batches {
			for _, it := range batch {
				if !yield(it.event, it.err) {
					return
				}
			}
		}
	}
}

func (l *Log) readAhead(batches chan<- []item, stop <-chan struct{}) {
	defer close(batches)
	var batch []item
	sent := 0
	for event, err := range l.Events() {
		batch = append(batch, item{event, err})
		if len(batch) < batchItems && l.Offset()-sent < batchBytes {
			continue
		}
		select {
		case batches <- batch:
			batch, sent = make([]item, 0, len(batch)), l.Offset()
		case <-stop:
			return
		}
	}
	batches <- batch
}
