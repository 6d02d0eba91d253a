package claudecode

import (
	"testing"

	"github.com/waymark/waymark/internal/codec/codectest"
)

func TestEveryFieldOfTheHooksMemoryIsSaved(t *testing.T) {
	codectest.RoundTrip(t, codectest.State[hookMemory]{Code: (*hookMemory).code})
}
