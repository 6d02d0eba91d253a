package retro

import (
	"errors"
	"fmt"

	"github.com/waymark/waymark/internal/codec"
)

// engineState must change whenever the layout of the state or a fingerprint does.
const engineState = "waymark engine 3\n"

// A savedRule is the state of one observer.
type savedRule struct{ id, data string }

// MarshalBinary saves the numbering of events, the calls that have no result yet, and
// each observer that implements [encoding.BinaryMarshaler]. It leaves out the header and
// the Config.
func (e *Engine) MarshalBinary() ([]byte, error) {
	if !e.isMade() {
		return nil, errNoEngine
	}
	var rules []savedRule
	for _, rule := range e.agent("").rules {
		if saver, ok := rule.Observer.(codec.Saver); ok {
			data, err := saver.MarshalBinary()
			if err != nil {
				return nil, fmt.Errorf("rule %s: %w", rule.ID, err)
			}
			rules = append(rules, savedRule{rule.ID, string(data)})
		}
	}
	return codec.Save(engineState, func(c *codec.Codec) { e.code(c, &rules) }), nil
}

// UnmarshalBinary restores what [Engine.MarshalBinary] saved. A rule that is new since
// then starts afresh. After an error the engine must not be used.
func (e *Engine) UnmarshalBinary(data []byte) error {
	if !e.isMade() {
		return errNoEngine
	}
	e.Restart()
	var rules []savedRule
	err := codec.Load(engineState, data, func(c *codec.Codec) { e.code(c, &rules) })
	for _, rule := range e.agent("").rules {
		saver, canLoad := rule.Observer.(codec.Saver)
		for _, saved := range rules {
			if canLoad && saved.id == rule.ID {
				err = errors.Join(err, saver.UnmarshalBinary([]byte(saved.data)))
			}
		}
	}
	return err
}

func (e *Engine) code(c *codec.Codec, rules *[]savedRule) {
	e.sequence.Code(c)
	e.agent("").joiner.Code(c)
	e.told.code(c)
	codec.Slice(c, rules, func(c *codec.Codec, rule *savedRule) { c.Strings(&rule.id, &rule.data) })
}
