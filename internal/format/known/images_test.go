package known

import (
	"fmt"
	"strings"
	"testing"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/format"
)

func TestHostsNameTheImagesOfAResult(t *testing.T) {
	logs := map[string]string{
		"Claude Code": `{"type":"assistant","sessionId":"s","uuid":"1","cwd":"/p","message":{"role":"assistant","content":[` +
			`{"type":"tool_use","id":"c","name":"shot","input":{}}]}}
{"type":"user","sessionId":"s","uuid":"2","parentUuid":"1","message":{"role":"user","content":[` +
			`{"type":"tool_result","tool_use_id":"c","content":[{"type":"image","source":{"data":%q}}]}]}}`,
		"Codex": `{"type":"session_meta","payload":{"id":"s","cwd":"/p"}}
{"type":"response_item","payload":{"type":"function_call","call_id":"c","name":"view_image","arguments":"{}"}}
{"type":"response_item","payload":{"type":"function_call_output","call_id":"c",` +
			`"output":[{"type":"input_image","image_url":%q}]}}`,
		"dsh": `{"type":"session","version":3,"id":"s","createdAt":1,"cwd":"/p"}
{"type":"tool/call","seq":0,"time":1,"data":{"callId":"c","name":"read_image","arguments":"{}"}}
{"type":"tool/result","seq":1,"time":2,"data":{"message":{"content":[{"type":"tool-result","toolCallId":"c",` +
			`"content":[{"type":"image","attachment":{"attachmentId":%q}}]}]}}}`,
	}
	for host, text := range logs {
		var got []string
		for _, image := range []string{"AA", "AA", "AB"} {
			log, err := format.Open(strings.NewReader(fmt.Sprintf(text, image)), Formats()...)
			if err != nil {
				t.Fatalf("%s: %v", host, err)
			}
			for event, err := range log.Events() {
				if err != nil {
					t.Errorf("%s: %v", host, err)
				}
				if result, ok := event.(waymark.ToolResult); ok {
					got = append(got, result.Images...)
				}
			}
		}
		if len(got) != 3 || got[0] != got[1] || got[0] == got[2] {
			t.Errorf("%s: got %q", host, got)
		}
	}
}
