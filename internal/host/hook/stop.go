package hook

import (
	"os"

	"github.com/waymark/waymark/internal/digest"
)

// Stopped takes a Stop event, which both hosts send alike. It tells only whether some hook
// has sent the model back in this turn, and not what that hook said.
//
// last is the host's memory of the latest such event. A second copy of our hook gets the same
// payload, and so does the next round of a loop, but by then the transcript has grown.
func (c *Call) Stopped(last *uint64) {
	if !c.Payload.Get("stop_hook_active").True() {
		return
	}
	if info, err := os.Stat(c.Payload.Get("transcript_path").Text()); err == nil {
		key := digest.Add(uint64(info.Size()), c.Payload.Raw())
		if key == *last {
			return
		}
		*last = key
	}
	c.Session.SentBack(c.Payload.Get("last_assistant_message").Text())
}
