package standing

import (
	"strings"

	"github.com/waymark/waymark/internal/prose"
)

// maxLabel is the most words in a speaker's label, such as "Dana (ops):".
const maxLabel = 2

// handsOver returns the offset in a sentence from which the words are someone else's,
// or -1. Nothing marks the end of an unfenced paste, so they are so up to the end of
// the message.
func handsOver(message, text string, s *prose.Sentence, clauses []clause) int {
	var lead words
	for i, c := range clauses {
		lead = append(lead, c.words...)
		isLast := i == len(clauses)-1
		if c.mark == ':' && !isLast && (introducesText(lead) || i == 0 && isLabel(text, c)) {
			return c.End
		}
	}
	last := s.Last()
	if !last.EndsLine || isFenced(message, text, s.End) {
		return -1
	}
	switch last.Mark {
	case ':':
		if introducesText(lead) {
			return s.End
		}
	case '?':
		if lead.has(pointer|below|says) && !resumes(text, s.End) {
			return s.End
		}
	default:
		if lead.has(pointer|below) && introducesText(lead) && !resumes(text, s.End) {
			return s.End
		}
	}
	return -1
}

// introducesText reports whether a lead-in announces a text to work on or to judge,
// as against the user's own instructions.
func introducesText(lead words) bool {
	switch {
	case lead.has(handles), lead.has(says) && !lead.has(me), lead.has(says) && lead.has(pointer|below|document):
		return true
	case lead.has(rules | lasting | forbids | must):
		return lead.has(document) && lead.has(prep) && lead.has(rules) // "the rules from their wiki"
	case lead.skip(opener).at(0).is(scoping) && !lead.has(pointer|below) && !lead.at(len(lead)-1).is(document):
		return false
	}
	return lead.has(document) || lead.has(wh) || lead.has(pointer|below) && lead.has(task|be)
}

// isLabel reports whether a clause before a colon names a speaker or a field.
func isLabel(text string, c clause) bool {
	first := text[c.Start]
	isCapital := first >= 'A' && first <= 'Z'
	return isCapital && len(c.words) <= maxLabel && !c.words.has(^(unlisted | name))
}

// isFenced reports whether the line after an offset was set aside as code, output or a
// quotation. Its end is then known, and the user's own words go on after it.
func isFenced(message, text string, offset int) bool {
	_, rest, found := strings.Cut(message[offset:], "\n")
	rest = strings.TrimLeft(rest, " \t\r\n")
	if !found || rest == "" {
		return false
	}
	return text[len(message)-len(rest)] == ' ' && strings.ContainsAny(rest[:1], "`~>\"")
}

// resumes reports whether the line after an offset goes on in the user's voice, as one
// that opens with "also" does.
func resumes(text string, offset int) bool {
	_, rest, _ := strings.Cut(text[offset:], "\n")
	start := len(text) - len(strings.TrimLeft(rest, " \t\r\n"))
	const enough = 60
	next := wordsIn(text, prose.Span{Start: start, End: min(start+enough, len(text))})
	return next.skip(filler).at(0).is(also | and | henceforth | rules)
}

// pointsBack reports whether a sentence on a line of its own makes all that came before
// it someone else's, as "is the above right?" does.
func pointsBack(s *prose.Sentence, ws words) bool {
	if ws.has(above) {
		return ws.has(handles|says|wh|document) || s.Last().Mark == '?'
	}
	speaksOfText := ws.has(handles|says) || ws.has(document) && (ws.has(wh) || s.Last().Mark == '?')
	return s.StartsLine && ws.has(pointer) && speaksOfText && !ws.has(forbids|lasting)
}
