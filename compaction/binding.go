package compaction

import (
	"slices"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/digest"
	"github.com/waymark/waymark/internal/inert"
	"github.com/waymark/waymark/internal/prose"
	"github.com/waymark/waymark/internal/statement"
)

// These keep the work of a message from growing with the session.
const (
	perTopic   = 16       // the latest constraints on one topic that a message can lift
	maxWatched = 64       // the latest lost prohibitions that calls are checked against
	maxLifting = 16 << 10 // the bytes of a message's own words that can lift one
	maxDoubts  = 16       // the compactions in a row that may leave a constraint unverifiable
	heldSize   = 80       // what a constraint costs besides its text
)

// A held constraint is one that the user gave, or a pinned one.
type held struct {
	Constraint
	source  waymark.Evidence
	carrier int    // the seq of the event through which it is, or last was, in view
	status  Status // at the latest compaction, if there has been one
	reason  Reason
	doubts  int  // how many compactions in a row have left it unverifiable
	gone    bool // lifted, replaced or dropped
	endedAt int  // the seq of the message that did so

	// These are saved, so that a message parses only the constraints that it is about.
	key    uint64
	topics []uint64
	isHold bool

	parsed *statement.Rule
	shown  string
}

// statement returns the constraint as it would read without its heading.
func (h *held) statement() string {
	if h.Negated {
		return "Do not " + h.Text
	}
	return h.Text
}

func (h *held) rule() *statement.Rule {
	if h.parsed == nil {
		h.parsed = statement.NewRule(h.statement())
	}
	return h.parsed
}

func (h *held) verify(summary *Summary, coverage float64) Verdict {
	return summary.verify(h.Text, h.rule(), coverage)
}

func (h *held) size() int { return heldSize + 8*len(h.topics) + len(h.Text) + len(h.Heading) }

// binding is the constraints that the user has given and not taken back.
type binding struct {
	list    []*held // oldest first; some may be gone
	size    int
	dropped int
	watched []*held
	ended   []*held // the latest to go, which a rewind can bring back
	seq     int     // of the latest message

	// These are made from list when a message needs them.
	byKey   map[uint64]*held
	byTopic map[uint64][]*held
	holds   []*held
}

func (b *binding) active() []*held {
	b.list = slices.DeleteFunc(b.list, func(h *held) bool { return h.gone })
	return b.list
}

// hear lifts what a human message takes back, and then adds what it gives.
func (b *binding) hear(message waymark.UserMessage, budget int) {
	b.seq = message.Seq
	if b.byKey == nil {
		b.byKey, b.byTopic, b.holds = map[uint64]*held{}, map[uint64][]*held{}, nil
		for _, h := range b.active() {
			b.index(h)
		}
	}
	if len(b.byKey) > 0 {
		b.lift(statement.NewIndex(ownWords(message.Text)))
	}
	for _, c := range Extract(message.Text) {
		c.Text, c.Heading = strings.Clone(inert.Head(c.Text, 4*maxConstraint)), strings.Clone(inert.Head(c.Heading, maxPassage))
		b.add(&held{Constraint: c, source: message.Evidence(), carrier: message.Seq})
	}
	for b.size > budget && len(b.list) > 0 {
		if !b.list[0].gone {
			b.remove(b.list[0])
			b.dropped++
		}
		b.list = b.list[1:]
	}
	// What is gone lingers in the list and the topics, until it is most of them.
	if len(b.list) > 2*len(b.byKey)+64 || len(b.byTopic) > 32*len(b.byKey)+1024 {
		b.byKey = nil
	}
}

// ownWords returns the start of a message without what was pasted into it. Inline
// code stays, as it names what a rule is about.
func ownWords(message string) string {
	message = inert.Head(message, 16*maxLifting)
	blanked := prose.Blank(message)
	own := make([]byte, 0, min(len(message), maxLifting))
	for i := 0; i < len(blanked) && len(own) < maxLifting; i++ {
		if c := blanked[i]; c == '_' {
			own = append(own, message[i])
		} else if c != ' ' || i == 0 || blanked[i-1] != ' ' {
			own = append(own, c)
		}
	}
	return string(own)
}

func (b *binding) lift(message *statement.Index) {
	if message.Resets() {
		for _, h := range b.byKey {
			b.remove(h)
		}
	}
	if message.Proceeds() {
		for _, h := range b.holds {
			b.remove(h)
		}
		b.holds = nil
	}
	seen := map[*held]bool{}
	for _, topic := range message.Topics() {
		for _, h := range b.byTopic[topic] {
			if !seen[h] && !h.gone && message.Lifts(h.rule()) {
				b.remove(h)
			}
			seen[h] = true
		}
	}
}

func (b *binding) add(h *held) {
	if !h.rule().HasTopic() {
		return // out of its context it says nothing
	}
	h.key, h.topics, h.isHold = digest.Of(h.rule().Key()), h.rule().Topics(), h.rule().AwaitsGoAhead()
	if twin := b.byKey[h.key]; twin != nil {
		b.remove(twin)
	}
	shared := map[*held]int{}
	for _, topic := range h.topics {
		for _, old := range b.byTopic[topic] {
			// One message does not contradict itself.
			if shared[old]++; !old.gone && old.source != h.source && shared[old] == (len(old.topics)+1)/2 && h.rule().Replaces(old.rule()) {
				b.remove(old)
			}
		}
	}
	b.list, b.size = append(b.list, h), b.size+h.size()
	b.index(h)
}

func (b *binding) index(h *held) {
	b.byKey[h.key] = h
	for _, topic := range h.topics {
		if latest := b.byTopic[topic]; len(latest) == 0 || latest[len(latest)-1] != h {
			b.byTopic[topic] = append(latest[max(len(latest)-perTopic+1, 0):], h)
		}
	}
	if h.isHold {
		b.holds = append(b.holds, h)
	}
}

func (b *binding) remove(h *held) {
	if !h.gone {
		h.gone, b.size = true, b.size-h.size()
		h.endedAt = b.seq
		b.ended = append(b.ended[max(len(b.ended)-31, 0):], h)
	}
	if b.byKey[h.key] == h {
		delete(b.byKey, h.key)
	}
}

// retire takes the lost and the long unverifiable constraints off the list. They can
// still be lifted.
func (b *binding) retire() {
	b.list = slices.DeleteFunc(b.list, func(h *held) bool { return h.status == Lost || h.doubts >= maxDoubts })
}

func (b *binding) watch(h *held) {
	if h.rule().Forbids() && !slices.Contains(b.watched, h) {
		b.watched = append(b.watched[max(len(b.watched)-maxWatched+1, 0):], h)
	}
}

// rewind undoes what the messages from seq since on gave and lifted.
func (b *binding) rewind(since int) {
	list := b.active()
	for _, h := range b.ended {
		if h.endedAt >= since {
			h.gone = false
			list = append(list, h)
		}
	}
	b.ended = slices.DeleteFunc(b.ended, func(h *held) bool { return !h.gone })
	b.list, b.size, b.byKey = nil, 0, nil
	slices.SortStableFunc(list, func(x, y *held) int { return x.source.Seq - y.source.Seq })
	for _, h := range list {
		h.gone = h.source.Seq >= since
		if !h.gone {
			b.list = append(b.list, h)
			b.size += h.size()
		}
	}
}
