package loop

import (
	"reflect"
	"testing"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/codec"
	"github.com/waymark/waymark/internal/codec/codectest"
	"github.com/waymark/waymark/internal/digest"
)

func TestEveryFieldIsSaved(t *testing.T) {
	const setting = "a setting"
	const unused = "it holds nothing"
	calls, names := reflect.TypeFor[recent[sighting]]().Name(), reflect.TypeFor[recent[[]reading]]().Name()
	codectest.RoundTrip(t, codectest.State[Progress]{
		Code: (*Progress).Code,
		Unsaved: map[string]string{
			calls + ".limit": setting, calls + ".spare": unused, "lineMemory.buckets": "it has a test of its own",
		},
	})
	codectest.RoundTrip(t, codectest.State[Rereads]{
		Code: (*Rereads).Code,
		Unsaved: map[string]string{
			names + ".limit": setting, names + ".spare": unused, "Rereads.threshold": setting, "Rereads.perName": setting,
		},
	})
	codectest.RoundTrip(t, codectest.State[Failures]{
		Code: (*Failures).Code,
		Unsaved: map[string]string{
			"Failures.threshold": setting, "Failures.doubtful": setting, "Failures.similarity": setting,
			"Value.Text": "it is saved concealed",
		},
	})
}

func TestADamagedCountDoesNotPanic(t *testing.T) {
	last := sighting{repeats: -5}
	last.note(&step{Attempt: new(waymark.Attempt)}, epoch{})
	if evidence := last.evidence(); len(evidence) != 0 {
		t.Errorf("got the evidence %v", evidence)
	}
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
	m.reset()
	if m.see(hash(seen-1)) != 0 {
		t.Error("a line has outlived a reset")
	}
}
