// Package instruction finds the standing instructions in a message.
package instruction

import (
	"strings"

	"github.com/waymark/waymark/internal/prose"
)

// A Rule is the place of a standing instruction in a message.
type Rule struct {
	prose.Span
	Heading prose.Span
	Negated bool
}

// Find returns the clauses that open with a word of command.
func Find(message string) (rules []Rule) {
	text := prose.Blank(message)
	for c := range prose.Clauses(text) {
		for _, p := range []string{"never ", "always ", "don't ", "do not ", "必须", "不要"} {
			if strings.HasPrefix(strings.ToLower(c.In(text)), p) {
				rules = append(rules, Rule{Span: c.Span})
			}
		}
	}
	return rules
}
