package retro

import (
	"cmp"
	"slices"
	"strings"

	"github.com/waymark/waymark"
)

const maxCommands = 10

// commandCalls are the calls of one command or tool.
type commandCalls struct {
	entries       []commandEntry
	calls, failed int
}

// A commandEntry is a call, or the result of a script that made one.
type commandEntry struct {
	account, index, result int32
	isCall                 bool
}

func (b *bill) refOf(e commandEntry) requestRef {
	return requestRef{b.accounts[e.account], int(e.index)}
}

// count files a call under its command. A script is no call of its own, but has the result
// that the model saw.
func (b *bill) count(a *waymark.Attempt, ref requestRef, result int) {
	name := cmp.Or(a.Goal, a.Call.Tool)
	command := b.commands[name]
	if command == nil {
		command = &commandCalls{}
		b.commands[strings.Clone(name)] = command // a part of the command line would keep all of it
	}
	command.entries = append(command.entries, commandEntry{ref.number, int32(ref.index), small(result), !a.Wraps})
	if a.Wraps {
		return
	}
	ref.request().calls++
	command.calls++
	if a.Outcome == waymark.Failure {
		command.failed++
	}
}

// byCommand divides each request. The part that is earlier results goes to the commands
// that printed them, and the rest evenly to the calls that it made. No command is to blame
// for the opening prompt, or for a lost cache.
func (b *bill) byCommand(pass *Pass) []CommandCost {
	loads := b.newLoads()
	for _, command := range b.commands {
		for _, e := range command.entries {
			loads.at(b.refOf(e)).added += float64(e.result)
		}
	}
	b.spread(loads, b.warmPrice)
	list := []CommandCost{}
	for name, command := range b.commands {
		if command.calls == 0 {
			continue
		}
		cost := CommandCost{name, command.calls, command.failed, b.cost(b.sum(command, loads))}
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

func (b *bill) sum(command *commandCalls, loads loads) (sum amount) {
	for _, e := range command.entries {
		ref := b.refOf(e)
		sum.add(loads.at(ref).perToken(), float64(e.result))
		if !e.isCall {
			continue
		}
		own, part := b.warmPrice(ref), 1-loads.at(ref).carries
		if ref.index == 0 {
			part = 0
		}
		own.input *= part
		own.inputWeight *= part
		sum.add(own, 1/float64(ref.request().calls))
	}
	return sum
}
