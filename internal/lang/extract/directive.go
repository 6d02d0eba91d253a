package extract

// maxSubject is the most words before "must" or "should" in a clause.
const maxSubject = 12

// directive returns the index of the word that makes the clause an instruction, such
// as "never" or "must", or -1.
func (c *clause) directive(in setting) int {
	for i, w := range c.words {
		if !w.is(forbids | always | must | should) {
			continue
		}
		if c.chinese && directsInChinese(c.words, i) || !c.chinese && directsInEnglish(c.words, i, in) {
			return i
		}
	}
	return -1
}

func directsInEnglish(ws words, i int, in setting) bool {
	marker, rest := ws[i], ws[i+1:].skip(filler)
	if marker.is(must|should) && rest.at(0).is(never|always) {
		return false // the next word is the marker
	}
	obliges := marker.is(must|should) || ws.at(i-1).is(must|should)
	// An order needs a verb in its plain form. Only "avoid" and "stop" take another.
	const mayBeVerb = verb | unlisted | product | document | prefer | be | says | lifts | turns | switches | work | first
	isVerb := rest.at(0).is(mayBeVerb) && !rest.at(0).is(inflected)
	switch {
	case marker.is(never|always) && !isVerb:
		return false
	case rest.at(0).is(muse | past | you | we | me):
		return false
	}
	lead := ws[:i]
	for len(lead) > 0 && lead[len(lead)-1].is(opener|must|should) {
		lead = lead[:len(lead)-1]
	}
	subject := lead.at(len(lead) - 1)
	switch {
	case len(lead) == 0 && in.midEmbedded && marker.is(dont):
		return false
	case len(lead) == 0:
		// "It seems to hang and never load", "the idea is to cache it and always use that".
		goesOnReporting := ws[0].is(and) && (in.midReport || in.afterReport && !rest.at(0).is(verb))
		return !goesOnReporting || marker.is(dont)
	case lead.has(report), subject.is(me | pointer | be):
		return false
	case subject.is(you):
		return obliges || marker.is(dont) || in.lasts || lead.has(henceforth) // "you never test" is a complaint
	case subject.is(we):
		return (obliges || !in.afterOrder && rest.at(0).is(verb&^task)) && !rest.has(pointer)
	}
	// "The dialog should never close" is about the product.
	if (marker.is(should) || ws.at(i-1).is(should)) && !ws.has(ship|work|reply) {
		return false
	}
	isTask := lead.skip(opener).at(0).is(task | destroy)
	isSubject := !isTask && len(lead) <= maxSubject // more is a run-on sentence, which may hold any order
	return obliges && isSubject || lead.skip(filler|also|and).at(0).is(scoping) && !lead.has(be|me)
}

func directsInChinese(ws words, i int) bool {
	lead, rest := ws[:i], ws[i+1:]
	switch {
	case lead.has(says | past), lead.at(i - 1).is(me | muse | be):
		return false
	case ws[i].is(forbids):
		// "禁止用户…" and "不允许重复点击" describe the product.
		isOfProduct := ws.has(product) && !rest.has(change|destroy|task)
		return len(rest) > 0 && !rest.at(0).is(muse) && !isOfProduct
	case ws[i].is(always):
		return !ws.has(muse|past|be) && !lead.has(pointer) && ws.has(verb|must|should|forbids|language|first)
	}
	// "这个接口以后要废弃" tells what will happen.
	foretells := ws[i].is(should) && (lead.has(pointer) || !rest.has(verb|language|first))
	return !foretells && !lead.has(muse) && !rest.at(0).is(muse)
}
