package dialog

import (
	"strings"

	"github.com/waymark/waymark/internal/format"
	"github.com/waymark/waymark/internal/rawjson"
)

// Content reads a string or a list of parts. Data of any other shape is kept as JSON.
func Content(v rawjson.Value) (text string, images []string) {
	if v.Kind() != rawjson.Array {
		return Text(v), nil
	}
	var texts []string
	for part := range v.Items() {
		if image, ok := format.Image(part); ok {
			images = append(images, image)
		} else if text, ok := PartText(part); ok {
			texts = append(texts, text)
		} else if !IsAttachment(part) {
			texts = append(texts, Text(part))
		}
	}
	return strings.Join(texts, "\n"), images
}

// PartText returns the text of a part that is nothing but text.
func PartText(part rawjson.Value) (string, bool) {
	if part.Kind() == rawjson.String {
		return part.Text(), true
	}
	switch string(part.Get("type").Word()) {
	case "text", "input_text", "output_text", "summary_text", "reasoning_text", "refusal", "":
		text := Field(part, "text", "refusal")
		return text.Text(), text.Kind() == rawjson.String
	}
	return "", false
}

// IsAttachment reports whether a part is a file or a sound, which no rule reads.
func IsAttachment(part rawjson.Value) bool {
	switch string(part.Get("type").Word()) {
	case "document", "file", "input_file", "audio", "input_audio", "container_upload":
		return true
	}
	return false
}
