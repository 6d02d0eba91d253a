package hook

import (
	"testing"

	"github.com/waymark/waymark/internal/codec/codectest"
)

func TestEveryFieldIsSaved(t *testing.T) {
	codectest.RoundTrip(t, codectest.State[saved]{Code: (*saved).code})
}
