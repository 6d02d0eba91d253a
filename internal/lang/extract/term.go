package extract

// A Term says how long a rule is meant to hold.
type Term uint8

// The terms.
const (
	Open    Term = iota // until it is withdrawn
	Lasting             // the same, and it is worded to last
	Gate                // the same, and it asks for approval each time
	Hold                // until the go-ahead
	OneTask             // until the task is over
)

func (t Term) isWordedToLast() bool { return t == Lasting || t == Gate }

func termOf(ws words, h heading) Term {
	lasts := ws.has(lasting) || h.lasts || h.recurs || h.words.has(never)
	at := ws.index(until)
	awaitsUser := at >= 0 && ws.at(at+1).is(me)
	switch {
	case ws.has(phase) || h.words.has(phase):
		return OneTask
	case ws.has(hold|holdoff) || h.words.has(hold|holdoff):
		return Hold
	case ws.has(ask), lasts && awaitsUser:
		return Gate
	case lasts, ws.has(language):
		return Lasting
	case ws.has(forbids) && ws.has(once), ws.has(forbids|no) && forbidsAllWork(ws):
		return Hold
	case ws.has(forbids|no) && ws.has(ship) && !ws.has(name|work|unlisted|inflected|until):
		return OneTask // "don't open a PR"
	}
	return Open
}

// forbidsAllWork reports whether a prohibition leaves nothing to do but read and talk,
// as "don't change any files" does. Nobody means that for a whole session.
func forbidsAllWork(ws words) bool {
	action := ws.index(change | add | use | run)
	if action < 0 {
		return false
	}
	for i, w := range ws {
		if w.is(work|run|document) && !w.shows(entire) && i != action && !ws.has(or) {
			return false // "any tests" and "the test code" are a part of it
		}
	}
	changesCode := ws[action].shows(entire) && !ws.has(pointer) && (ws[:action].show(entire) || ws[action+1:].show(entire))
	isAll := ws.has(every) || changesCode || action == len(ws)-1
	return isAll && !ws.has(name|prep|until|unlisted|inflected)
}
