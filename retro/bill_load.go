package retro

import "slices"

// maxOverestimate is how many times too high an estimate of tokens may be for text that was sent whole.
const maxOverestimate = 1.5

// A load divides the cost of carrying results from that of a request itself.
type load struct {
	added float64 // the tokens of its results
	kept  float64 // the part of them that reached the model, from 0 to 1
	// What one of those tokens cost in all later requests up to a compaction.
	input, inputWeight float64
	// carries is the part of its own input that is earlier results, from 0 to 1.
	carries float64
}

func (l *load) perToken() amount {
	return amount{input: l.input * l.kept, inputWeight: l.inputWeight * l.kept}
}

// keptPart returns how much of a request's results the next one had. A host may log more of an
// output than it sends, which shows in how little the context grew.
func keptPart(results float64, before, after *request) float64 {
	growth := after.context() - before.context()
	if before.logged && after.logged && growth > 0 && results > maxOverestimate*growth {
		return growth / results
	}
	return 1
}

// loads has a load for each request of each account.
type loads [][]load

func (b *bill) newLoads() loads {
	all := make(loads, len(b.accounts))
	for i, a := range b.accounts {
		all[i] = slices.Repeat([]load{{kept: 1}}, len(a.requests))
	}
	return all
}

func (l loads) at(ref requestRef) *load { return &l[ref.number][ref.index] }

// spread works out the loads from the tokens added, and from what there is to divide of each
// request. Results that are more than a request's input share all of it.
func (b *bill) spread(all loads, available func(requestRef) amount) {
	for number, a := range b.accounts {
		loads, carried := all[number], 0.0
		for i := 1; i < len(loads); i++ {
			if a.requests[i].era != a.requests[i-1].era {
				carried = 0
				continue
			}
			loads[i-1].kept = keptPart(loads[i-1].added, &a.requests[i-1], &a.requests[i])
			carried += loads[i-1].added * loads[i-1].kept
			whole := available(requestRef{a, i})
			if room := max(carried, whole.input); room > 0 {
				loads[i-1].input, loads[i-1].inputWeight = whole.input/room, whole.inputWeight/room
				loads[i].carries = carried / room
			}
		}
		for i := len(loads) - 2; i >= 0; i-- {
			if a.requests[i].era == a.requests[i+1].era {
				loads[i].input += loads[i+1].input
				loads[i].inputWeight += loads[i+1].inputWeight
			}
		}
	}
}
