package format

import (
	"fmt"
	"testing"

	"github.com/waymark/waymark/internal/rawjson"
)

func TestImagesDependOnTheImageAlone(t *testing.T) {
	for _, shape := range []string{
		`{"type":"image","source":{"type":"base64","data":%q},"cache_control":%d}`,
		`{"type":"image","data":%q,"n":%d}`,
		`{"type":"image_url","image_url":{"url":%q,"detail":%d}}`,
		`{"type":"input_image","image_url":%q,"detail":%d}`,
		`{"type":"image","attachment":{"attachmentId":%q,"name":%d}}`,
	} {
		text := fmt.Sprintf(`[{"type":"text"},`+shape+","+shape+","+shape+"]", "AA", 1, "AA", 2, "AB", 1)
		content, err := new(rawjson.Parser).Parse([]byte(text))
		if err != nil {
			t.Fatal(err)
		}
		if got := Images(content); len(got) != 3 || got[0] != got[1] || got[0] == got[2] {
			t.Errorf("%s: got %q", shape, got)
		}
	}
}
