package cli

import (
	"math"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
)

// Nearly all that a command allocates is the text of one event, dead a moment
// later. So the collector can wait for a fixed amount of garbage: by default it
// runs constantly while little is live, and doubles the heap when much is.
const (
	garbageRoom = 24 << 20
	minPercent  = 25
	leastHeap   = 4 << 20 // the runtime's goal for an empty heap, at 100 percent
)

// Near the size that a command should stay under, the collector runs sooner and gives
// free pages back. Where the live data alone is too much for that, the limit follows it.
const (
	softLimit     = 80 << 20 // which leaves room for the program's own code
	runtimeMemory = 14 << 20 // about what the runtime needs beside the heap
	hopelessHeap  = 70 << 20 // with more than this live, a limit would only cost time
)

func limitFor(live int64) int64 {
	if live > hopelessHeap {
		return math.MaxInt64
	}
	return max(softLimit, live+live*minPercent/100+runtimeMemory)
}

// speedPercent keeps the collector's share of the time small however much is live.
const speedPercent = 200

var favorsSpeed atomic.Bool

// FavorSpeed makes [TuneMemory] spend memory to save time, for work whose live data has to grow.
func FavorSpeed() { favorsSpeed.Store(true) }

// TuneMemory sets the pace of the collector, for the rest of the process.
func TuneMemory() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	debug.SetGCPercent(garbageRoom * 100 / leastHeap)
	debug.SetMemoryLimit(softLimit)
	var afterCycle func(struct{})
	afterCycle = func(struct{}) {
		metrics.Read(live)
		size := int64(max(live[0].Value.Uint64(), leastHeap))
		least, limit := minPercent, limitFor(size)
		if favorsSpeed.Load() {
			least, limit = speedPercent, math.MaxInt64
		}
		debug.SetGCPercent(max(least, int(garbageRoom*100/size)))
		debug.SetMemoryLimit(limit)
		runtime.AddCleanup(new([32]byte), afterCycle, struct{}{})
	}
	runtime.AddCleanup(new([32]byte), afterCycle, struct{}{})
}
