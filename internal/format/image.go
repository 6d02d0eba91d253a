package format

import (
	"hash/crc32"
	"strconv"

	"github.com/waymark/waymark/internal/rawjson"
)

// Images returns the Images of a result whose content is a list of parts.
func Images(content rawjson.Value) (images []string) {
	for part := range content.Items() {
		if image, ok := Image(part); ok {
			images = append(images, image)
		}
	}
	return images
}

// Image returns what identifies the image in a part, if it is one: the length and
// checksum of its data or address, which are read in place and not decoded.
func Image(part rawjson.Value) (string, bool) {
	switch string(part.Get("type").Word()) {
	case "image", "image_url", "input_image", "computer_screenshot":
	default:
		return "", false
	}
	source := part
	outermostFirst := [...]string{"source", "image_url", "attachment", "attachmentId", "data", "url", "path", "file_id"}
	for _, key := range outermostFirst {
		if inner := source.Get(key); inner.Exists() {
			source = inner
		}
	}
	text := source.Bytes()
	return strconv.Itoa(len(text)) + "-" + strconv.FormatUint(uint64(crc32.ChecksumIEEE(text)), 16), true
}
