package compaction_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/waymark/waymark/compaction"
)

// fill repeats a text up to a size. A # in it becomes the number of the copy.
func fill(unit string, size int) string {
	var text strings.Builder
	for i := 0; text.Len() < size; i++ {
		text.WriteString(strings.ReplaceAll(unit, "#", fmt.Sprint(i)))
	}
	return text.String()
}

// repetitive has texts to repeat, each with a rule that a summary may make of it.
var repetitive = []struct{ name, unit, restated string }{
	{"sentences", "Never push tags to main. ", "Tags must never be pushed to main."},
	{"one-clause", "always sign the release tags and ", "Release tags must be signed."},
	{"steps", "always lint before pushing, ", "Before pushing, always lint."},
	{"no-step", "always lint scripts before pushing, ", "Scripts must be linted on pushing."},
	{"holes", "never log old passwords or keys or ", "Passwords or keys must never be logged."},
	{"numbered", "Never edit generated file part#. ", "Generated file part7 must never be edited."},
	{"gates", "always sign release tags ", "Never sign release tags until told."},
	{"opposites", "lint before and after merges, ", "Lint after merges."},
	{"orders", "never push, ", "Pushing is forbidden."},
	{"articles", "the ", "Never edit the schema."},
	{"remarks", "that rule ", "Never edit the schema."},
	{"marks", "*", "Never edit the schema."},
	{"lines", "- Never push tags to main\n", "Tags must never be pushed to main."},
	{"chinese", "推送之前不要删除日志，", "日志在推送之前不得删除。"},
}

// BenchmarkVerifyGrowth shows linear time as a like speed at both sizes.
func BenchmarkVerifyGrowth(b *testing.B) {
	const bytesPerConstraint = 256
	for _, text := range repetitive {
		for _, size := range []int{24 << 10, 240 << 10} {
			// The rule opens the repeats with no full stop, and so may share one huge sentence with them.
			huge := strings.TrimRight(text.restated, ".。") + ", " + fill(text.unit, size) + text.restated
			run := func(shape string, job func()) {
				b.Run(fmt.Sprintf("%s/%s/%d", shape, text.name, size), func(b *testing.B) {
					b.SetBytes(int64(size))
					for b.Loop() {
						job()
					}
				})
			}
			run("constraint", func() { verify(huge, text.restated) })
			run("both", func() { verify(huge+" Sign it.", huge) })
			run("summary-and-many", func() {
				summary := compaction.NewSummary(huge)
				for i := range size / bytesPerConstraint {
					summary.Verify(text.restated+strings.Repeat(" So.", i%3), compaction.DefaultConfig())
				}
			})
		}
	}
}
