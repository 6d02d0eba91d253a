package compaction

import (
	"slices"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/latest"
)

// These keep the work of a message from growing with the session.
const (
	perTopic   = 16 // the latest constraints on one topic that a message can lift
	maxRecent  = 32 // the latest sure ones that a message can touch without naming them
	maxEnded   = 32 // the latest sure ones to have ended, which a rewind can bring back
	maxWatched = 64 // the latest lost prohibitions that calls are checked against
	maxDoubts  = 16 // the compactions in a row that may leave a constraint unverifiable
)

// binding is the constraints that the user has given and not taken back.
type binding struct {
	sure, possible []*held // oldest first; some may have ended
	ended          []*held
	size           int
	dropped        int
	watched        []*held
	messages       [nearMessages]int // the seqs of the latest human messages, newest first
	request        request
	gaveTask       bool // the latest message has an order or a question

	// These are made from the lists when a message needs them.
	byKey   map[uint64]*held
	byTopic map[topic][]*held
}

// A topic keeps the two kinds apart, so that guesses cannot hide a sure constraint.
type topic struct {
	meaning uint64
	sure    bool
}

// inForce returns the sure constraints, and the possible ones too if all is set, in the
// order in which they were given.
func (b *binding) inForce(all bool) []*held {
	b.sure = slices.DeleteFunc(b.sure, (*held).hasEnded)
	b.possible = slices.DeleteFunc(b.possible, (*held).hasEnded)
	if !all {
		return b.sure
	}
	return inOrder(slices.Concat(b.sure, b.possible))
}

func inOrder(list []*held) []*held {
	slices.SortStableFunc(list, func(x, y *held) int { return x.source.Seq - y.source.Seq })
	return list
}

// recent returns the latest sure constraints. Some may have ended.
func (b *binding) recent() []*held { return b.sure[max(len(b.sure)-maxRecent, 0):] }

// hear ends what a human message takes back, and then adds what it gives.
func (b *binding) hear(message waymark.UserMessage, budget int) {
	read := readMessage(message.Text, maxRemarks)
	message.Text = read.text
	b.hearObjection(message)
	if b.byKey == nil {
		b.byKey, b.byTopic = map[uint64]*held{}, map[topic][]*held{}
		for _, h := range b.inForce(true) {
			b.index(h)
		}
	}
	if len(b.byKey) > 0 {
		b.follow(message, read)
	}
	b.gaveTask = read.givesTask()
	b.request = request{}
	if slices.ContainsFunc(b.recent(), func(h *held) bool { return len(h.forbidden) > 0 && !h.hasEnded() }) {
		b.request = requestIn(message.Text, read.remarks)
	}
	for _, r := range read.rules {
		if h := newHeld(message, r); h != nil {
			b.add(h)
		}
	}
	copy(b.messages[1:], b.messages[:])
	b.messages[0] = message.Seq
	// A guess never pushes out a sure constraint.
	b.possible = b.shrink(b.possible, budget)
	b.sure = b.shrink(b.sure, budget)
	// What has ended lingers in the lists and the topics, until it is most of them.
	if len(b.sure)+len(b.possible) > 2*len(b.byKey)+64 || len(b.byTopic) > 32*len(b.byKey)+1024 {
		b.byKey = nil
	}
}

// shrink drops the oldest of a list until all that is held fits the budget.
func (b *binding) shrink(list []*held, budget int) []*held {
	for ; b.size > budget && len(list) > 0; list = list[1:] {
		if !list[0].hasEnded() {
			b.remove(list[0], b.messages[0])
			b.dropped++
		}
	}
	return list
}

func (b *binding) add(h *held) {
	if twin := b.byKey[h.key]; twin != nil {
		if twin.sure && !h.sure {
			return
		}
		b.end(twin, h.source.Seq)
	}
	shared := map[*held]int{}
	for _, meaning := range h.topics {
		for _, old := range b.about(meaning) {
			shared[old]++
			sharesHalf := shared[old] == (len(old.topics)+1)/2
			// One message does not contradict itself, and a guess replaces nothing sure.
			mayReplace := old.source != h.source && (h.sure || !old.sure)
			if sharesHalf && mayReplace && !old.hasEnded() && h.rule().Replaces(old.rule()) {
				b.end(old, h.source.Seq)
			}
		}
	}
	b.keep(h)
	b.index(h)
}

func (b *binding) keep(h *held) {
	b.size += h.size()
	if h.sure {
		b.sure = append(b.sure, h)
	} else {
		b.possible = append(b.possible, h)
	}
}

// about returns the latest constraints that have a word with this meaning.
func (b *binding) about(meaning uint64) []*held {
	return slices.Concat(b.byTopic[topic{meaning, true}], b.byTopic[topic{meaning, false}])
}

func (b *binding) index(h *held) {
	b.byKey[h.key] = h
	for _, meaning := range h.topics {
		key := topic{meaning, h.sure}
		if list := b.byTopic[key]; len(list) == 0 || list[len(list)-1] != h {
			b.byTopic[key] = latest.Append(list, h, perTopic)
		}
	}
}

// end removes a constraint in a way that a rewind can undo.
func (b *binding) end(h *held, seq int) {
	if h.sure && !h.hasEnded() {
		b.ended = latest.Append(b.ended, h, maxEnded)
	}
	b.remove(h, seq)
}

func (b *binding) remove(h *held, seq int) {
	if !h.hasEnded() {
		h.endedAt = max(seq, 1)
		b.size -= h.size()
	}
	if b.byKey[h.key] == h {
		delete(b.byKey, h.key)
	}
}

// revive brings back the ended constraints for which undo holds.
func (b *binding) revive(undo func(*held) bool) {
	if !slices.ContainsFunc(b.ended, undo) {
		return
	}
	b.inForce(false)
	for _, h := range b.ended {
		if undo(h) {
			h.endedAt = 0
			b.keep(h)
		}
	}
	b.ended = slices.DeleteFunc(b.ended, func(h *held) bool { return !h.hasEnded() })
	b.sure, b.byKey = inOrder(b.sure), nil
}

// rewind undoes what the events from seq since on gave, lifted and touched.
func (b *binding) rewind(since int) {
	b.revive(func(h *held) bool { return h.endedAt >= since })
	b.ended = slices.DeleteFunc(b.ended, func(h *held) bool { return h.source.Seq >= since })
	for _, h := range b.inForce(true) {
		b.forget(h, func(s laterSentence) bool { return s.seq >= since })
		if h.source.Seq >= since {
			b.remove(h, since)
		}
	}
	for b.messages[0] >= since {
		copy(b.messages[:], b.messages[1:])
		b.messages[nearMessages-1], b.request = 0, request{}
	}
}

// retire takes the lost and the long unverifiable constraints off the lists. They can
// still be lifted.
func (b *binding) retire() {
	isDone := func(h *held) bool { return h.status == Lost || h.doubts >= maxDoubts }
	b.sure, b.possible = slices.DeleteFunc(b.sure, isDone), slices.DeleteFunc(b.possible, isDone)
}

func (b *binding) watch(h *held) {
	if h.rule().Forbids() && !slices.Contains(b.watched, h) {
		b.watched = latest.Append(b.watched, h, maxWatched)
	}
}
