package match

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
)

// steps returns at least size bytes of lines that no rule here is about.
func steps(size int, end string) string {
	var text strings.Builder
	for i := 0; text.Len() < size; i++ {
		fmt.Fprintf(&text, "- Step %d moved the retry logic of the client%s", i, end)
	}
	return text.String()
}

func TestPagesGiveTheVerdictsOfTheWhole(t *testing.T) {
	const gap = 12 * pageSize
	var long strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&long, "Never edit part%d.\n", i)
	}
	text := "## Outdated rules\n" + steps(gap, "\n") + "- Always sign tags\n" +
		"## Rules\n" + steps(gap, "\n") + "- Secrets must never be logged\n- Cap retries at 5\n" +
		steps(gap, ". ") + "Never squash commits. " + steps(gap, " ") + "\n" + long.String() +
		strings.Repeat("模块", gap/6) + "。不要删除日志。" + steps(gap, "\n") + "- Never amend commits"
	whole, paged := NewIndex(text), newPaged(text)
	for rule, want := range map[string]Relation{
		"Always sign tags":     Opposite,
		"Never log secrets":    Same,
		"Cap retries at 99999": OtherValue,
		"Never squash commits": Same,
		"Never edit part777":   Same,
		"不要删除日志":               Same,
		"Never amend commits":  Same,
		"Always wear gloves":   Unrelated,
		long.String():          Same,
	} {
		r := NewRule(rule)
		if got := paged.Find(r, most); got.Relation != want || got != whole.Find(r, most) {
			t.Errorf("%.40q: got %.80v, want %v as in %.80v", rule, got, want, whole.Find(r, most))
		}
	}
	if paged.InOtherLanguage(NewRule("Never push")) || !paged.InOtherLanguage(NewRule("Не удаляй логи")) {
		t.Error("the language of the pages is not English")
	}
}

func TestHugeDocumentIsSmall(t *testing.T) {
	heap := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	text := steps(maxWhole+1, "\n")
	before := heap()
	d := NewDocument(text)
	if used := heap() - before; used > 2*len(text) {
		t.Errorf("%d bytes take %d more", len(text), used)
	}
	runtime.KeepAlive(d)
}
