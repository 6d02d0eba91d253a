package loop

import (
	"reflect"
	"testing"

	"github.com/waymark/waymark/internal/codec"
	"github.com/waymark/waymark/internal/codec/codectest"
	"github.com/waymark/waymark/internal/digest"
)

func TestEveryFieldIsSaved(t *testing.T) {
	const setting = "a setting"
	callLimit := reflect.TypeFor[recent[sighting]]().Name() + ".limit"
	nameLimit := reflect.TypeFor[recent[[]reading]]().Name() + ".limit"
	codectest.RoundTrip(t, codectest.State[Progress]{
		Code:    (*Progress).Code,
		Unsaved: map[string]string{callLimit: setting, "lineMemory.buckets": "it has a test of its own"},
	})
	codectest.RoundTrip(t, codectest.State[Rereads]{
		Code:    (*Rereads).Code,
		Unsaved: map[string]string{nameLimit: setting, "Rereads.threshold": setting, "Rereads.perName": setting},
	})
	codectest.RoundTrip(t, codectest.State[Failures]{
		Code: (*Failures).Code,
		Unsaved: map[string]string{
			"Failures.threshold": setting, "Failures.doubtful": setting, "Failures.similarity": setting,
			"Value.Text": "it is saved concealed",
		},
	})
}

func TestLineMemory(t *testing.T) {
	const seen, recent = 20_000, 1000
	hash := func(i int) uint64 { return digest.Mix(digest.Mix(uint64(i), 1), 2) }
	var m, loaded lineMemory
	for i := range seen {
		m.see(hash(i))
	}
	data := codec.Save("", m.code)
	if err := codec.Load("", data, loaded.code); err != nil || *loaded.buckets != *m.buckets {
		t.Errorf("the loaded memory differs: %v", err)
	}
	if len(data) > 17<<10 {
		t.Errorf("it takes %d bytes", len(data))
	}
	forgotten := 0
	for i := seen - 1; i >= seen-recent; i-- {
		if m.see(hash(i)) == 0 {
			forgotten++
		}
	}
	if forgotten > 1 || m.see(hash(0)) != 0 {
		t.Errorf("%d of the latest lines are forgotten, or the oldest is not", forgotten)
	}
}
