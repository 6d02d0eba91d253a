package codectest

import (
	"strings"
	"testing"

	"github.com/waymark/waymark/internal/codec"
)

type (
	outer struct{ items []*inner }
	inner struct{ saved, forgotten int } //nolint:unused // only reflection reaches forgotten
)

func (o *outer) code(c *codec.Codec) {
	codec.Slice(c, &o.items, func(c *codec.Codec, item **inner) {
		if c.Loading() {
			*item = new(inner)
		}
		c.Ints(&(*item).saved)
	})
}

func TestAFieldIsSavedOrListed(t *testing.T) {
	for complaint, unsaved := range map[string]map[string]string{
		"forgotten":     nil,
		"no such field": {"inner.forgotten": "a cache", "inner.gone": "a cache"},
	} {
		err := State[outer]{Code: (*outer).code, Unsaved: unsaved}.roundTrip()
		if err == nil || !strings.Contains(err.Error(), complaint) {
			t.Errorf("got %v, want a complaint of %q", err, complaint)
		}
	}
	RoundTrip(t, State[outer]{Code: (*outer).code, Unsaved: map[string]string{"inner.forgotten": "a cache"}})
}
