package retro

// A load divides the cost of carrying results from that of a request itself.
type load struct {
	added float64 // the tokens of its results
	// What one of those tokens cost in all later requests up to a compaction.
	input, inputWeight float64
	// carries is the part of its own input that is earlier results, from 0 to 1.
	carries float64
}

func (l *load) perToken() amount { return amount{input: l.input, inputWeight: l.inputWeight} }

// loads has a load for each request of each account.
type loads [][]load

func (b *bill) newLoads() loads {
	all := make(loads, len(b.accounts))
	for i, a := range b.accounts {
		all[i] = make([]load, len(a.requests))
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
			carried += loads[i-1].added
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
