package extract

// tellsCustom reports whether a clause says how this team works, in one of the ways that
// need no word of duty.
func (c *clause) tellsCustom(in setting) bool {
	ws := c.words
	if ws.has(report | phase | product | destroy | lifts) {
		return false
	}
	return c.choosesPractice() || c.namesTeamsTool(in) || c.reservesStep() || c.setsLength() || c.holdsWherever()
}

// choosesPractice reports whether a practice is all that a clause orders or forbids, as
// in "follow TDD" and "no breaking changes". "Add backward compatibility" is a task.
func (c *clause) choosesPractice() bool {
	body := c.words.skip(opener | you | we | must | should)
	if !body.last().shows(practice) || len(body) > shortOrder || body.has(pointer|once|me) {
		return false
	}
	head := body.at(0)
	if head.is(forbids | no) {
		return !body.has(change | task)
	}
	return head.is(use|prefer) || head.shows(heeds)
}

// waivesPractice reports whether a clause drops a practice, as "no need for backward
// compatibility" does. That lifts no rule of the user's: it is one.
func (c *clause) waivesPractice() bool {
	body := c.words.skip(opener | we | you)
	return body.at(0).shows(waives) && body.last().shows(practice) && !body.has(pointer|phase|change|task)
}

// namesTeamsTool reports whether a clause is "we use pnpm, not npm".
func (c *clause) namesTeamsTool(in setting) bool {
	body := c.words.skip(opener)
	isHabit := body.at(0).is(we|me) && body.at(1).is(use) && !body[1].is(inflected) && body.at(2).is(content)
	isChoice := in.contrasted || body.has(instead)
	return isHabit && isChoice && len(body) <= shortOrder && !body.has(article|pointer)
}

// reservesStep reports whether the user keeps commits, pushes or the like for themselves,
// as in "I'll commit myself" and "let me review before you push".
func (c *clause) reservesStep() bool {
	body := c.words.skip(opener)
	if !body.show(reserves) || !body.at(0).is(me) && !body.at(0).shows(reserves) {
		return false
	}
	if body.has(before) {
		return body.at(body.index(before)+1).is(you) && precedesShipping(body, c.chinese)
	}
	// "Let me push" only tells what the user is about to do.
	isStressed := c.chinese || body.last().shows(reserves)
	isBare := !body.has(pointer | name | once | first | task | be | when)
	return isStressed && isBare && body.has(ship) && !body.show(pastForm) && len(body) <= shortOrder
}

// setsLength reports whether a clause says how long replies or comments are to be.
func (c *clause) setsLength() bool {
	body := c.words.skip(opener | you | must | should)
	if !body.show(length) || body.has(pointer|once|me|task|name) || len(body) > shortOrder {
		return false
	}
	if c.chinese {
		return body.at(0).is(reply | forbids)
	}
	isOfAgent := body.skip(forbids).at(0).is(be) && body.last().shows(length) // "don't be verbose"
	kept := body[1:].skip(article)
	isOfKind := body[0].shows(heeds) && kept.has(reply|work|ship) && kept.at(len(kept)-2).shows(many)
	return isOfAgent && len(body) <= 4 || isOfKind && body.last().shows(length)
}

// holdsWherever reports whether an order about a means is for each time that it can or must
// be followed. "Simplify the parser where possible" is one job.
func (c *clause) holdsWherever() bool {
	body := c.words.skip(opener)
	isOfMeans := body.at(0).is(use|prefer) || body.at(0).shows(heeds)
	return isOfMeans && body.last().shows(wherever) && !body.has(pointer)
}
