package retro

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/waymark/waymark"
)

const maxCommands = 10

// A commandList has the calls of each command or tool. A long session can have as many
// commands as calls, so all share one slice, in which those of a command are linked.
type commandList struct {
	entries []commandEntry
	chains  map[string]chain
}

// A chain gives the indexes of a command's entries.
type chain struct{ first, last int32 }

// A commandEntry is a call, or the result of a script that made one.
type commandEntry struct {
	account, index, result int32
	next                   int32 // 0 for the last of its command
	isCall, failed         bool
}

func (l *commandList) add(name string, e commandEntry) {
	added := int32(len(l.entries))
	l.entries = append(l.entries, e)
	c, known := l.chains[name]
	if known {
		l.entries[c.last].next = added
	} else {
		c.first = added
	}
	c.last = added
	l.chains[strings.Clone(name)] = c // a part of the command line would keep all of it
}

func (l *commandList) of(c chain) iter.Seq[commandEntry] {
	return func(yield func(commandEntry) bool) {
		for e := l.entries[c.first]; yield(e) && e.next != 0; {
			e = l.entries[e.next]
		}
	}
}

func (b *bill) refOf(e commandEntry) requestRef {
	return requestRef{b.accounts[e.account], int(e.index)}
}

// count files a call under its command. A script is no call of its own, but has the result
// that the model saw.
func (b *bill) count(a *waymark.Attempt, ref requestRef, result int) {
	b.commands.add(cmp.Or(a.Goal, a.Call.Tool), commandEntry{
		account: ref.number, index: int32(ref.index), result: small(result),
		isCall: !a.Wraps, failed: a.Outcome == waymark.Failure,
	})
	if !a.Wraps {
		ref.request().calls++
	}
}

// byCommand divides each request. The part that is earlier results goes to the commands
// that printed them, and the rest evenly to the calls that it made. No command is to blame
// for the opening prompt, or for a lost cache.
func (b *bill) byCommand(pass *Pass) []CommandCost {
	loads := b.newLoads()
	for _, e := range b.commands.entries {
		loads.at(b.refOf(e)).added += float64(e.result)
	}
	b.spread(loads, b.warmPrice)
	list := []CommandCost{}
	for name, chain := range b.commands.chains {
		cost := b.commandCost(name, chain, loads)
		if cost.Calls == 0 {
			continue
		}
		rank, _ := slices.BinarySearchFunc(list, cost, func(x, y CommandCost) int {
			return cmp.Or(y.Cost.WeightedTokens-x.Cost.WeightedTokens, strings.Compare(x.Command, y.Command))
		})
		list = slices.Insert(list, rank, cost)
		list = list[:min(len(list), maxCommands)]
	}
	for i := range list {
		list[i].Command = pass.excerpt(list[i].Command)
	}
	return list
}

func (b *bill) commandCost(name string, c chain, loads loads) CommandCost {
	var sum amount
	calls, failed := 0, 0
	for e := range b.commands.of(c) {
		ref := b.refOf(e)
		sum.add(loads.at(ref).perToken(), float64(e.result))
		if !e.isCall {
			continue
		}
		calls++
		if e.failed {
			failed++
		}
		own, part := b.warmPrice(ref), 1-loads.at(ref).carries
		if ref.index == 0 {
			part = 0
		}
		own.input *= part
		own.inputWeight *= part
		sum.add(own, 1/float64(ref.request().calls))
	}
	return CommandCost{name, calls, failed, b.cost(sum)}
}
