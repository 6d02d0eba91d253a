package claudecode_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/retro/transcript"
)

func TestWordsThatOnlyTheSummarizerSaw(t *testing.T) {
	log := strings.ReplaceAll(`
{"type":"user","uuid":"a",ID,"message":{"role":"user","content":"Fix the build."}}
{"type":"queue-operation","operation":"enqueue",ID,"content":"rebase first"}
{"type":"queue-operation","operation":"enqueue",ID,"content":"<task-notification>done</task-notification>"}
{"type":"queue-operation","operation":"enqueue",ID,"content":"Then lint."}
{"type":"user","uuid":"b","parentUuid":"a",ID,"message":{"role":"user","content":"Then lint."}}
{"type":"system","subtype":"compact_boundary","uuid":"c",ID,"compactMetadata":{"trigger":"manual"}}
{"type":"user","uuid":"d","parentUuid":"c",ID,"isCompactSummary":true,"message":{"role":"user","content":"Done."}}
`, "ID", `"sessionId":"s"`)
	_, events, err := transcript.Read(strings.NewReader(log))
	if err != nil {
		t.Fatal(err)
	}
	var got waymark.Compaction
	for event, err := range events {
		if err != nil {
			t.Fatal(err)
		}
		if c, ok := event.(waymark.Compaction); ok {
			got = c
		}
	}
	if !cmp.Equal(got.Unlogged, []string{"rebase first"}) || !got.Prompted {
		t.Errorf("got %+v", got)
	}
}
