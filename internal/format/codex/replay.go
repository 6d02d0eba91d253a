package codex

import (
	"bytes"

	"github.com/waymark/waymark/internal/digest"
	"github.com/waymark/waymark/internal/rawjson"
)

// replays finds the records that a log holds for a second time. A call's id alone does
// not show that, since some providers give every call the same one. A replay sets the
// clock back, and each of its records has the time and the size of an earlier one.
type replays struct {
	previous []byte // the timestamp before; they are all in UTC, and so sort as text
	active   bool   // the previous record was replayed

	// Most logs never go back, so the keys are only indexed once one does.
	fresh   []uint64
	indexed map[uint64]bool
}

// maxReplayed bounds the records that are remembered.
const maxReplayed = 1 << 18

func (p *replays) repeats(stamp, record rawjson.Value) bool {
	when := stamp.Word()
	key := digest.Mix(digest.OfBytes(when), uint64(len(record.Bytes())))
	goesBack := bytes.Compare(when, p.previous) < 0
	p.previous = append(p.previous[:0], when...)
	mayRepeat := len(when) > 0 && (goesBack || p.active)
	p.active = mayRepeat && p.has(key)
	if p.active {
		return true
	}
	if len(p.fresh)+len(p.indexed) == maxReplayed {
		p.fresh, p.indexed = nil, nil
	}
	p.fresh = append(p.fresh, key)
	return false
}

func (p *replays) has(key uint64) bool {
	if p.indexed == nil {
		p.indexed = map[uint64]bool{}
	}
	for _, earlier := range p.fresh {
		p.indexed[earlier] = true
	}
	p.fresh = p.fresh[:0]
	return p.indexed[key]
}
