package retro

import (
	"cmp"
	"maps"
	"slices"

	"github.com/waymark/waymark"
)

const maxCommands = 10

// commandCalls are the calls of one command or tool.
type commandCalls struct {
	calls   []requestRef
	results []billedResult
	failed  int
}

type billedResult struct {
	requestRef
	tokens float64
}

// count files a call under its command. A script is no call of its own, but has the result
// that the model saw.
func (b *bill) count(a *waymark.Attempt, ref requestRef, result int) {
	name := cmp.Or(a.Goal, a.Call.Tool)
	command := b.commands[name]
	if command == nil {
		command = &commandCalls{}
		b.commands[name] = command
	}
	if result > 0 {
		command.results = append(command.results, billedResult{ref, float64(result)})
	}
	if a.Wraps {
		return
	}
	ref.request().calls++
	command.calls = append(command.calls, ref)
	if a.Outcome == waymark.Failure {
		command.failed++
	}
}

// byCommand divides each request. The part that is earlier results goes to the commands
// that printed them, and the rest evenly to the calls that it made. No command is to blame
// for the opening prompt, or for a lost cache.
func (b *bill) byCommand(pass *Pass) []CommandCost {
	added := map[requestRef]float64{}
	for _, command := range b.commands {
		for _, result := range command.results {
			added[result.requestRef] += result.tokens
		}
	}
	loads := b.loads(added, func(r *request) amount {
		own := b.price(r)
		own.add(r.lost, -1)
		return own
	})
	for _, account := range loads {
		if len(account) > 0 {
			account[0].rest.input, account[0].rest.inputWeight = 0, 0
		}
	}
	list := []CommandCost{}
	for _, name := range slices.Sorted(maps.Keys(b.commands)) {
		command := b.commands[name]
		var sum amount
		for _, ref := range command.calls {
			sum.add(loads[ref.account][ref.index].rest, 1/float64(ref.request().calls))
		}
		for _, result := range command.results {
			sum.add(loads[result.account][result.index].perToken, result.tokens)
		}
		if len(command.calls) > 0 {
			list = append(list, CommandCost{Command: name, Calls: len(command.calls), Failed: command.failed, Cost: b.cost(sum)})
		}
	}
	slices.SortStableFunc(list, func(a, b CommandCost) int { return b.Cost.WeightedTokens - a.Cost.WeightedTokens })
	list = list[:min(len(list), maxCommands)]
	for i := range list {
		list[i].Command = pass.excerpt(list[i].Command)
	}
	return list
}
