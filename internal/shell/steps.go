package shell

// A Step is one pipeline of a line, by its most important command.
type Step struct {
	Text string // the command's source without redirections
	Goal string
	// Main is set unless it only looks, or prepares for another step.
	Main bool
}

// mainImportance is that of a command that is run for its own sake.
const mainImportance = 4

// Steps returns the steps of a line in order, without those that only print or change folder.
func Steps(line string) []Step {
	nodes := parse(line).nodes
	p, _ := parsers.Get().(*parser)
	defer parsers.Put(p)
	return p.appendSteps(nil, nodes)
}

func (p *parser) appendSteps(steps []Step, nodes []node) []Step {
	var step Step
	highest := printing
	for i, n := range nodes {
		steps = p.appendSteps(steps, n.body)
		if len(n.words) == 0 {
			steps = p.appendSteps(steps, n.subs)
		}
		if n.shape == simple && len(n.words) > 0 {
			n.subs = nil // they only supply arguments
			l := p.analyze([]node{n})
			for _, command := range l.Commands {
				if rank := importance(command, classify(command.Name, command.Args)); rank > highest {
					step, highest = Step{n.text, l.Goal(), rank >= mainImportance}, rank
				}
			}
		}
		endsPipeline := n.next != pipe || i == len(nodes)-1
		if endsPipeline && highest > printing {
			steps = append(steps, step)
			highest = printing
		}
	}
	return steps
}
