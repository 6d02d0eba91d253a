package extract

// longestCustom is the most words in a clause that tells of a custom. These have no word of
// duty to go by, so there must be no room in them for anything else.
const longestCustom = 5

// tellsCustom reports whether a clause only says how this team works. It must end a sentence
// that orders nothing: "don't over-engineer, ship it" is about one request.
func (c *clause) tellsCustom(in setting) bool {
	body := c.words.skip(opener | you | we | must | should)
	isAlone := in.isLast && !in.afterOrder
	if !isAlone || len(body) > longestCustom || body.has(report|phase|once|product|pointer|me|destroy|ship|task) {
		return false
	}
	head, last := body.at(0), body.last()
	switch {
	case last.shows(practice): // "follow TDD", "no need for backward compatibility"
		return head.is(use|prefer|forbids) || head.shows(heeds|waives)
	case c.chinese:
		return head.is(reply) && body.at(1).shows(length)
	}
	// "Keep your answers short."
	kept := body[min(1, len(body)):].skip(article)
	return head.shows(heeds) && len(kept) == 2 && kept[0].is(reply|work) && last.shows(length)
}
