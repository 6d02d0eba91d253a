package cli

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// Nearly all that a command allocates is the text of one event, dead a moment
// later. So the collector can wait for a fixed amount of garbage: by default it
// runs constantly while little is live, and doubles the heap when much is.
const (
	garbageRoom = 24 << 20
	minPercent  = 25
	leastHeap   = 4 << 20 // the runtime's goal for an empty heap, at 100 percent
)

// TuneMemory sets the pace of the collector, for the rest of the process.
func TuneMemory() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	debug.SetGCPercent(garbageRoom * 100 / leastHeap)
	var afterCycle func(struct{})
	afterCycle = func(struct{}) {
		metrics.Read(live)
		debug.SetGCPercent(max(minPercent, int(garbageRoom*100/max(live[0].Value.Uint64(), leastHeap))))
		runtime.AddCleanup(new([32]byte), afterCycle, struct{}{})
	}
	runtime.AddCleanup(new([32]byte), afterCycle, struct{}{})
}
