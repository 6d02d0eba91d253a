package compaction

import (
	"slices"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/lang/extract"
	"github.com/waymark/waymark/internal/lang/match"
	"github.com/waymark/waymark/internal/lang/subject"
	"github.com/waymark/waymark/internal/redact"
)

const (
	maxRemarks     = 200 // the sentences of one message that can end or touch a constraint
	maxRemarkBytes = 300 // a longer one is no sentence to quote
	maxLater       = 2   // the later sentences that are quoted after one constraint
	// nearMessages is how many messages after a rule "scratch that" can still mean it.
	nearMessages = 2
)

// A laterSentence touches a constraint in a way that is not clear. It is quoted after
// the constraint, for the model to judge.
type laterSentence struct {
	text    string
	seq     int
	bearing bearing
}

// A bearing says how likely a sentence is to change a constraint.
type bearing uint8

const (
	unrelated bearing = iota
	mentions          // it is about the same thing
	mayChange         // it changes something, and may mean this
	actedOn           // the agent then did what this forbids
	changes           // it changes something, and names this
)

// follow ends the constraints that a message clearly ends, and notes its sentences
// beside those that it may have changed.
func (b *binding) follow(message waymark.UserMessage, read reading) {
	for _, remark := range read.remarks {
		if remark.Asks {
			continue
		}
		remark.Opines = remark.Opines && !read.givesTask()
		text := remark.In(read.text)
		givesRule := slices.ContainsFunc(read.rules, func(r extract.Rule) bool {
			return r.Sure && r.Quote.Start < remark.End && remark.Start < r.Quote.End
		})
		said := match.NewIndex(withoutQuotations(text, remark.In(read.blanked)))
		remark.Proceeds = remark.Proceeds || said.Proceeds()
		if said.Resets() {
			for _, h := range b.inForce(true) {
				b.end(h, message.Seq)
			}
		}
		for _, h := range b.concerned(said) {
			if ends(h, remark, said) {
				b.end(h, message.Seq)
				b.noteBeside(h, laterSentence{redact.Line(text), message.Seq, changes})
				continue
			}
			if h.withheld || len(text) > maxRemarkBytes {
				continue
			}
			// A new rule is restored in its own right, so it is quoted twice only for a clear link.
			bearing := b.bearingOn(h, remark, said, text)
			if !givesRule || bearing == changes || h.mayBeSwitchedBy(remark) {
				b.note(h, laterSentence{redact.Line(text), message.Seq, bearing})
			}
		}
	}
}

// withoutQuotations returns a sentence without the words that it quotes. Inline code
// stays, as it names what a rule is about.
func withoutQuotations(sentence, blanked string) string {
	own := []byte(blanked)
	for i := range own {
		if own[i] == '_' {
			own[i] = sentence[i]
		}
	}
	return string(own)
}

// concerned returns the constraints in force that a sentence could bear on.
func (b *binding) concerned(said *match.Index) []*held {
	const guesses = 8 // the latest possible ones, which a go-ahead may end
	list := slices.Concat(b.recent(), b.possible[max(len(b.possible)-guesses, 0):])
	seen := map[*held]bool{}
	for _, meaning := range slices.Sorted(slices.Values(said.Topics())) {
		list = append(list, b.about(meaning)...)
	}
	return slices.DeleteFunc(list, func(h *held) bool {
		again := seen[h]
		seen[h] = true
		return again || h.hasEnded()
	})
}

// ends reports whether a sentence clearly ends a constraint.
func ends(h *held, remark extract.Remark, said *match.Index) bool {
	switch {
	case h.term == extract.Hold && remark.Proceeds && !h.hasCondition, h.isPassing() && remark.Closes:
		return true
	case !said.Mentions(h.topics):
		return false
	}
	return said.Lifts(h.rule(), h.term == extract.Gate)
}

func (h *held) mayBeSwitchedBy(remark extract.Remark) bool {
	return remark.Switches && h.chooses && h.rule().NamesChoice()
}

// bearingOn judges a sentence that does not clearly end a constraint. In order:
//
//  1. "The limit" may be that of any constraint with a number. Otherwise an order to
//     destroy something bears only on a constraint that it mostly repeats, since to
//     quote it is to risk giving it again.
//  2. A change that names what the constraint is about bears on it.
//  3. A go-ahead may end a passing rule, and any sentence may hint at a change.
//  4. Anything else mentions it that is much about the same thing, or is a brief answer
//     to it on its subject, but for the approval that a gate asked for and a bare order to
//     do as it says. So does a word on "it" or "that" right after it, and an opinion on a
//     message that had only rules.
func (b *binding) bearingOn(h *held, remark extract.Remark, said *match.Index, text string) bearing {
	const some, much = 0.2, 0.49 // shares of the constraint's content
	const brief = 100            // bytes
	var share float64
	var namesObject bool
	if said.Mentions(h.topics) {
		share, namesObject = said.Share(h.rule())
	}
	isBrief := remark.End-remark.Start <= brief
	isAnswer := isBrief && b.isNear(h)
	isReply := isBrief && b.isNext(h)
	// After a task, an order or praise for "it" is about the work, which only a passing rule waits for.
	isOfWork := b.gaveTask && (remark.Orders || !remark.HasContent) && !remark.Narrows && !h.isPassing()
	switch {
	case remark.NamesBound && extract.HasNumber(h.quote):
		return mayChange
	case remark.Destroys && !remark.NamesRule && (share < much || !namesObject):
		return unrelated
	case remark.Turns && (namesObject && share >= some || share >= much):
		return changes
	case h.isPassing() && (remark.Proceeds || isAnswer && share > 0), b.hintsAtChange(h, remark, isBrief):
		return mayChange
	case isReply && remark.Opines && !b.gaveTask: // there is nothing else that it could answer
		return mentions
	case h.term == extract.Gate, h.chooses && remark.Orders && said.NamesOnly(h.topics):
		return unrelated
	case namesObject && (share >= much || isAnswer), isReply && remark.HasPronoun && remark.Points && !isOfWork:
		return mentions
	case isAnswer && h.sure && subject.Of(text).Meets(subject.Of(h.statement())):
		return mentions
	}
	return unrelated
}

// hintsAtChange reports whether a sentence may change a constraint with none of its words. It may
//
//  1. lift or briefly speak of "that rule", or soon after it say "do it like that from now on",
//  2. be a brief switch to a rival of what the constraint chose,
//  3. be a brief change that names nothing, soon after it, or
//  4. briefly give another number or an objection, right after it.
func (b *binding) hintsAtChange(h *held, remark extract.Remark, isBrief bool) bool {
	switch {
	case remark.NamesRule && (isBrief || remark.Lifts), remark.Lasts && remark.HasPronoun && b.isNear(h):
		return true
	case !isBrief:
		return false
	case h.mayBeSwitchedBy(remark):
		return true
	case remark.Turns && remark.Points && b.isNear(h) && (!remark.Assents || !h.chooses): // "fine" may lift a ban
		return true
	}
	isOtherNumber := remark.HasNumber && !remark.Destroys && extract.HasNumber(h.quote)
	return b.isNext(h) && (isOtherNumber || remark.Objects)
}

// isNext reports whether the message that is being read is the first since the constraint was given.
func (b *binding) isNext(h *held) bool { return h.source.Seq == b.messages[0] }

func (b *binding) isNear(h *held) bool { return h.source.Seq >= b.messages[nearMessages-1] }

// note keeps the sentences that bear most on the constraint, and of equal ones the latest.
func (b *binding) note(h *held, s laterSentence) {
	if s.bearing == unrelated {
		return
	}
	b.size -= h.size()
	h.later = slices.DeleteFunc(h.later, func(old laterSentence) bool { return strings.EqualFold(old.text, s.text) })
	h.later = append(h.later, s)
	if len(h.later) > maxLater {
		weakest := slices.MinFunc(h.later, func(x, y laterSentence) int { return int(x.bearing) - int(y.bearing) })
		h.later = slices.DeleteFunc(h.later, func(old laterSentence) bool { return old == weakest })
	}
	b.size += h.size()
}

// forget takes away some of the sentences that are quoted after a constraint.
func (b *binding) forget(h *held, isVoid func(laterSentence) bool) {
	if h.hasEnded() {
		return
	}
	b.size -= h.size()
	h.later = slices.DeleteFunc(h.later, isVoid)
	b.size += h.size()
}

// noteBeside notes the sentence that ended a constraint beside the others of the same
// sentence, since to quote those is to quote it too.
func (b *binding) noteBeside(ended *held, s laterSentence) {
	for _, h := range b.recent() {
		if !h.hasEnded() && h.source == ended.source && h.quote == ended.quote {
			b.note(h, s)
		}
	}
}
