package sturdy

import (
	"bytes"
	"math"
	"runtime"
	"slices"
	"testing"
	"time"
)

// BenchmarkGrowth reports the time at ten times the size over the time at the size,
// from the bytes of a log to every format of its report. Linear work gives 10.
func BenchmarkGrowth(b *testing.B) {
	const n = 5000
	for _, shape := range slices.Concat(longSessions, largeTexts()) {
		b.Run(shape.name, func(b *testing.B) {
			reportGrowth(b, n, func(n int) func() {
				log := logOf("/p", func(s *script) { shape.write(s, n) })
				return func() {
					report, err := analyze(bytes.NewReader(log), withTimeline())
					must(b, err)
					render(b, report)
					render(b, learn(b, "", log, log))
					watch(b, log)
				}
			})
		})
	}
	b.Run("sessions", func(b *testing.B) {
		reportGrowth(b, n/5, func(n int) func() {
			logs := manySessions(n)
			return func() { render(b, learn(b, "Run the tests with make.", logs...)) }
		})
	})
}

// reportGrowth takes the best time of each size. The small job runs ten times
// over, so that both sizes meet as much noise and as many collections.
func reportGrowth(b *testing.B, n int, prepare func(n int) (job func())) {
	smallJob, largeJob := prepare(n), prepare(10*n)
	timed := func(job func(), times int) float64 {
		runtime.GC()
		start := time.Now()
		for range times {
			job()
		}
		return time.Since(start).Seconds() / float64(times)
	}
	small, large := math.Inf(1), math.Inf(1)
	for b.Loop() {
		small, large = min(small, timed(smallJob, 10)), min(large, timed(largeJob, 1))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(large*1000, "ms@10N")
	b.ReportMetric(large/small, "10N/N")
}
