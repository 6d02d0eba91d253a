package extract

import (
	"strings"

	"github.com/waymark/waymark/internal/lang"
)

// A heading is what the headings of a sentence say of it.
type heading struct {
	innermost lang.Span
	spans     []lang.Span
	setting
	forbids, destroys bool
	words             words
}

func (f *finder) readHeadings(spans []lang.Span) heading {
	if len(spans) == 0 {
		return heading{}
	}
	if spans[len(spans)-1] == f.heading.innermost {
		return f.heading
	}
	h := heading{innermost: spans[len(spans)-1]}
	for _, span := range spans {
		ws := wordsIn(f.text, span)
		if f.isMereOrder(span, ws) {
			continue
		}
		h.spans = append(h.spans, span)
		h.lasts = h.lasts || announcesRules(ws)
		h.recurs = h.recurs || ws.has(whenever)
		h.beforeShip = h.beforeShip || precedesShipping(ws, isChinese(f.text, span))
		h.destroys = h.destroys || ws.has(destroy) && !ws.has(forbids|scoping)
		h.forbids, h.words = forbidsItems(f.text, ws), append(h.words, ws...)
	}
	f.heading = h
	return h
}

// isMereOrder reports whether a line above a list is a request of its own: it has no
// colon and no word that limits the list.
func (f *finder) isMereOrder(line lang.Span, ws words) bool {
	text := line.In(f.text)
	c := newClause(f.text, line, ws, 0)
	return !strings.ContainsAny(text, ":：") && !ws.has(scoping|forbids|only) && len(ws) > 2 && c.isOrder()
}

// announcesRules reports whether a lead-in says that what follows is to last.
func announcesRules(lead words) bool {
	const longest = 12
	isAlways := lead.has(always) && !lead.has(be) && !lead.tellsHabit()
	announces := lead.has(henceforth) || lead.has(rules) && !lead.show(bound) || isAlways
	return announces && len(lead) <= longest && !lead.has(task|past|muse|lifts)
}

// forbidsItems reports whether a heading is a prohibition that its items complete, as
// "Never:" and "Don't touch these:" are and "Don't guess, answer these:" is not.
func forbidsItems(text string, heading words) bool {
	at := heading.index(forbids | alone)
	if at < 0 || heading.has(report&^wh) {
		return false
	}
	rest := heading[at+1:]
	if len(rest) > 0 && strings.ContainsAny(text[heading[at].End:rest[len(rest)-1].End], ",，") {
		return false
	}
	const verbAndParticle = 2
	return len(rest) <= verbAndParticle || heading.has(pointer|below)
}

// ForbidsItems reports whether a line is a heading that forbids what is listed under it.
func ForbidsItems(line string) bool {
	return forbidsItems(line, wordsIn(line, lang.Span{End: len(line)}))
}
