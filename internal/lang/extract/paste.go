package extract

import (
	"strings"
	"unicode/utf8"

	"github.com/waymark/waymark/internal/lang"
)

// maxLabel is the most words in a speaker's label, such as "Dana (ops):".
const maxLabel = 2

// handsOver returns the offset in a sentence from which the words are someone else's,
// or -1. Nothing marks the end of an unfenced paste, so they are so up to the end of
// the message.
func handsOver(message, text string, s *lang.Sentence, clauses []clause) int {
	var lead words
	for i, c := range clauses {
		lead = append(lead, c.words...)
		if c.mark != ':' || i == len(clauses)-1 {
			continue
		}
		// After an order, a colon gives what to work on.
		isOrder := c.isOrder() && !lead.has(rules|lasting|forbids)
		// What follows it, or a label, is only taken for a text if it reads like rules.
		isLabelled := (isOrder || i == 0 && isLabel(text, c)) && allWords(clauses[i+1:]).has(forbids|lasting|must)
		if introducesText(lead) || isLabelled {
			return c.End
		}
	}
	isGreeting := s.StartsLine && len(lead) <= maxLabel && lead.has(says)
	if isGreeting || s.Last().EndsLine && leadsToPaste(message, text, s, lead) {
		return s.End
	}
	return -1
}

// leadsToPaste reports whether the lines after a sentence are a text that it speaks of.
func leadsToPaste(message, text string, s *lang.Sentence, lead words) bool {
	if !lead.has(pointer | below | handles | says | wh | document) {
		return false
	}
	next := nextLine(message, s.End)
	if next.Start == next.End || isFenced(message, text, next) {
		return false
	}
	mark := s.Last().Mark
	if mark == ':' {
		return introducesText(lead)
	}
	opening := wordsIn(text, next).skip(filler).at(0)
	if opening.is(also|and) || opening.is(henceforth|rules) && !lead.has(handles|says|document) {
		return false // the user goes on
	}
	// Who leaves out a full stop in one line does not write one in the next.
	changesStyle := mark == '\n' && strings.ContainsAny(lastCharacter(next.In(message)), ".。")
	switch {
	case mark == '?':
		return lead.has(pointer | below | says)
	case changesStyle && lead.has(pointer|below|document) && !lead.has(forbids|lasting):
		return true
	}
	return lead.has(pointer|below|handles|says|wh) && introducesText(lead)
}

// nextLine returns the first line with text in it after the one that has the offset.
func nextLine(message string, offset int) lang.Span {
	_, rest, _ := strings.Cut(message[offset:], "\n")
	rest = strings.TrimLeft(rest, " \t\r\n")
	line, _, _ := strings.Cut(rest, "\n")
	start := len(message) - len(rest)
	return lang.Span{Start: start, End: start + len(strings.TrimSpace(line))}
}

func lastCharacter(line string) string {
	_, size := utf8.DecodeLastRuneInString(line)
	return line[len(line)-size:]
}

// introducesText reports whether a lead-in announces a text to work on or to judge,
// as against the user's own instructions.
func introducesText(lead words) bool {
	switch {
	case lead.has(handles), lead.has(says) && !lead.head().is(me), lead.has(says) && lead.has(pointer|below|document):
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

// isFenced reports whether a line was set aside as code or a quotation. The end of that
// is known, and the user's own words go on after it.
func isFenced(message, text string, line lang.Span) bool {
	return text[line.Start] == ' ' && strings.ContainsAny(message[line.Start:line.Start+1], "`~>\"")
}

// pointsBack reports whether a sentence on a line of its own makes all that came before
// it someone else's, as "is the above right?" does.
func pointsBack(s *lang.Sentence, ws words) bool {
	if ws.has(above) {
		return ws.has(handles|says|wh|document) || s.Last().Mark == '?'
	}
	speaksOfText := ws.has(handles|says) || ws.has(document) && (ws.has(wh) || s.Last().Mark == '?')
	// "What does this mean?" names nothing else that it could be about.
	asksOfIt := ws.has(wh) && (ws.has(says) || ws.has(pointer) && !ws.has(content))
	return s.StartsLine && (ws.has(pointer) && speaksOfText || asksOfIt) && !ws.has(forbids|lasting)
}
