package claudecode

import (
	"github.com/waymark/waymark/guard"
	"github.com/waymark/waymark/internal/codec"
)

// Bounds on what one run leaves for the next.
const (
	maxFailed     = 256
	maxUnanswered = 64
	maxAnswered   = 64
	maxScheduled  = 64
)

// hookMemory is what no single payload tells.
type hookMemory struct {
	step       int        // of the latest batch
	failed     []uint64   // the calls of the batch under way that failed
	unanswered []string   // the constraints in prompts that have had no response
	answered   []uint64   // the latest payloads
	mode       guard.Mode // in which the last of them was answered
	scheduled  []uint64   // the prompts that the model has scheduled
	stop       uint64     // for [hook.Call.Stopped]

	compactions int    // how many in the transcript are past
	awaiting    bool   // the next one has happened, and is yet to be audited
	summary     string // of that one, masked, in case the transcript never gets it
	unannounced bool   // one has happened for which PostCompact may not be installed

	forecast forecast

	doubted  uint64 // a prompt of unknown origin that revised a restoration
	withheld string // that restoration as it was, or ""
}

// loadMemory starts afresh from data that another release wrote.
func loadMemory(data []byte) *hookMemory {
	m := new(hookMemory)
	if codec.Load("", data, m.code) != nil {
		return new(hookMemory)
	}
	return m
}

func (m *hookMemory) save() []byte { return codec.Save("", m.code) }

func (m *hookMemory) code(c *codec.Codec) {
	c.Ints(&m.step, &m.compactions)
	codec.Text(c, &m.mode)
	c.Bools(&m.awaiting, &m.unannounced, &m.forecast.expected, &m.forecast.said)
	c.Strings(&m.summary, &m.withheld, &m.forecast.restoration)
	c.Hashes(&m.doubted, &m.stop)
	codec.Slice(c, &m.unanswered, codec.Text[string])
	for _, hashes := range []*[]uint64{&m.failed, &m.answered, &m.scheduled, &m.forecast.keys} {
		codec.Slice(c, hashes, func(c *codec.Codec, hash *uint64) { c.Hashes(hash) })
	}
}
