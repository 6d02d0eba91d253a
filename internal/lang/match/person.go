package match

import "slices"

// A person is who is to do something.
type person int

const (
	nobody person = iota
	theUser
	theAgent
)

// personNames has the words for the user and for the agent. A rule has pronouns. In a summary those
// may be anybody's, so "I" is the agent only beside "the user".
type personNames struct{ user, agent []string }

var (
	inRule     = personNames{[]string{"i", "me", "我"}, []string{"you", "你"}}
	inSummary  = personNames{[]string{"user", "户"}, []string{"assistant", "agent", "助"}}
	besideUser = personNames{inSummary.user, append([]string{"i", "我"}, inSummary.agent...)}
)

// tradesPersons reports whether the passage gives the user what the rule gives the agent, and the
// other way round.
func (a *alignment) tradesPersons() bool {
	var traded []person
	for n, e := range a.rule.terms {
		if a.at[n] < a.own || a.x.spells(a.at[n]+2, "by") { // the subject of a passive does nothing
			continue
		}
		want := a.rule.text.personAt(e.token, inRule)
		if want == nobody || !a.isOnce(n) {
			continue
		}
		if got := a.x.personAt(a.at[n], a.personNames()); got != nobody && got != want {
			traded = append(traded, want)
		}
	}
	return slices.Contains(traded, theUser) && slices.Contains(traded, theAgent)
}

// personNames returns the words by which the passage names the two.
func (a *alignment) personNames() personNames {
	if a.sentence().roles.has(reports) && !a.x.isQuoted(a.end-1) {
		return besideUser
	}
	return inSummary
}

// personAt returns who is named nearest to token i in its clause.
func (t *Text) personAt(i int32, names personNames) person {
	const reach = 5 // tokens
	c := t.clauseAt(i)
	for distance := int32(1); distance <= reach; distance++ {
		for _, j := range [...]int32{i - distance, i + distance} {
			switch {
			case j < c.first || j >= c.end || t.tokens[j].isContent():
			case j < i && t.spells(i+1, "by"): // the doer of a passive follows it
			case t.spells(j, names.user...):
				return theUser
			case t.spells(j, names.agent...):
				return theAgent
			}
		}
	}
	return nobody
}
