package compaction

import "github.com/waymark/waymark/internal/instruction"

// A Constraint is a standing instruction in a human message.
type Constraint struct {
	// Text is an exact substring of the message.
	Text string
	// Heading is the list heading that gives an item its sense, such as
	// "Things you must not do:". It is empty if there is none.
	Heading string
	// Negated reports that the heading forbids the item, which has no negation of its own.
	Negated bool
}

// Extract returns the standing instructions in a human message, in English or
// Chinese, in their order. Holds such as "don't commit yet" count; one-off
// tasks, questions, narration, pasted text and the lifting of a rule do not.
// It judges by grammar alone, so a result is a hint and not a fact.
func Extract(message string) []Constraint {
	var found []Constraint
	for _, r := range instruction.Find(message) {
		found = append(found, Constraint{Text: r.In(message), Heading: r.Heading.In(message), Negated: r.Negated})
	}
	return found
}
