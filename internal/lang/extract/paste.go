package extract

import (
	"path"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/lang"
)

// maxLabel is the most words in a speaker's label, such as "Dana (ops):".
const maxLabel = 2

// handsOver returns the offset in a sentence from which the words are someone else's, or -1.
func handsOver(message string, s *sentence) int {
	for i, c := range s.clauses[:len(s.clauses)-1] {
		if c.mark != ':' {
			continue
		}
		lead := s.wordsIn(lang.Span{End: c.End})
		rest := lang.Span{Start: s.clauses[i+1].Start, End: s.End}
		if !strings.Contains(rest.In(s.text), " ") && strings.Contains(rest.In(s.text), "/") {
			continue // a link or a path says where the text is
		}
		// After an order, a colon gives what to work on.
		asksForHelp := c.chinese && lead.has(task) && !lead.has(ensure)
		isOrder := c.isOrder() && !lead.has(lasting|forbids) && (!lead.has(rules) || asksForHelp)
		isName := i == 0 && c.isLabel() && !c.chinese && !startsInLowerCase(c.In(s.text))
		// What follows either is only taken for a text if it reads like rules.
		if introducesText(lead) || (isOrder || isName) && s.wordsIn(rest).has(forbids|lasting|must) {
			return c.End
		}
	}
	isGreeting := len(s.words) <= maxLabel && s.has(says)
	if isGreeting || s.presentsText() || s.Last().EndsLine && leadsToPaste(message, s) {
		return s.End
	}
	return -1
}

// presentsText reports whether a sentence holds out a text, which may then follow on its line:
// "Dana sent this.", "I found these notes." and "Put this in the guide."
func (s *sentence) presentsText() bool {
	if !s.has(says|document) || s.has(you|forbids|lasting|rules|name) || s.mark == ':' {
		return false
	}
	at := s.words.index(pointer | below)
	pointsOn := at >= 0 && !s.words[at].shows(back)
	if s.has(says) {
		return !s.words.head().is(me) && (pointsOn || s.clauses[0].chinese && s.has(document))
	}
	isFound := s.words.head().is(me) && s.words.at(at+1).is(document)
	return pointsOn && (isFound || s.words.at(at-1).is(add) && s.words.at(at+1).is(prep))
}

// leadsToPaste reports whether the lines after a sentence are a text that it speaks of.
func leadsToPaste(message string, s *sentence) bool {
	speaksOfText := s.has(pointer | below | handles | says | wh | document)
	if !speaksOfText && s.mark != ':' && s.mark != '\n' {
		return false
	}
	next := nextLine(message, s.End)
	if next.Start == next.End || isFenced(message, s.text, next) {
		return false
	}
	line := next.In(message)
	isProse := lang.WithoutBullet(line) == line
	if s.mark == ':' {
		// An order heads a list of its parts, but prose is what it works on.
		takesText := isProse && s.hasMood(order) && !s.has(rules|lasting|forbids|ensure|must)
		return takesText || isDocumentName(s.In(message)) || (speaksOfText || s.has(past) || s.words.at(0).shows(pastForm)) && introducesText(s.words)
	}
	changesStyle := isProse && isFrame(s) && isEdited(line)
	if !speaksOfText && !changesStyle {
		return false
	}
	opening := wordsIn(s.text, next).skip(filler).at(0)
	isTopic := s.words.show(about) && !s.has(document|says|handles|wh) // "This is about the app."
	announces := opening.is(henceforth|rules) && !s.has(handles|says|document) && (s.hasMood(order) || !changesStyle)
	switch {
	case opening.is(also | and), announces, isTopic:
		return false // the user goes on
	case !isProse && !s.has(handles|says|below) && len(s.clauses) > 1:
		return false // a request at some length, and the list of how to go about it
	case s.mark == '?':
		return s.has(pointer | below | says)
	}
	return changesStyle || s.has(pointer|below|handles|says|wh) && introducesText(s.words)
}

// isFrame reports whether a sentence may be all that the user typed above a paste: it has
// no full stop, rule or scope, and it ends the first line or points at something.
func isFrame(s *sentence) bool {
	instructs := s.words[:len(s.words)-1].has(forbids|lasting) || s.has(rules)
	if s.mark != '\n' || s.Clauses[0].Title || s.Clauses[0].Item || instructs {
		return false
	}
	if s.has(pointer | below | document) {
		return true
	}
	isFirstLine := strings.LastIndexByte(s.text[:s.Start], '\n') < 0
	isLabel := strings.ContainsAny(s.In(s.text), "*[【")
	return isFirstLine && s.has(content) && !isLabel && !s.namesTopic()
}

// isEdited reports whether a line is written out with a capital and a full stop. Who leaves
// these out in one line does not write them in the next.
func isEdited(line string) bool {
	return !startsInLowerCase(line) && (strings.HasSuffix(line, ".") || strings.HasSuffix(line, "。"))
}

// isDocumentName reports whether a text is just the name of a file of prose.
func isDocumentName(text string) bool {
	return !strings.Contains(text, " ") && slices.Contains([]string{".md", ".txt", ".rst", ".adoc"}, path.Ext(text))
}

// nextLine returns the first line with text in it after the one that has the offset.
func nextLine(message string, offset int) lang.Span {
	_, rest, _ := strings.Cut(message[offset:], "\n")
	rest = strings.TrimLeft(rest, " \t\r\n")
	line, _, _ := strings.Cut(rest, "\n")
	start := len(message) - len(rest)
	return lang.Span{Start: start, End: start + len(strings.TrimSpace(line))}
}

// introducesText reports whether a lead-in announces a text to work on or to judge,
// as against the user's own instructions.
func introducesText(lead words) bool {
	switch {
	case lead.has(handles), lead.has(says) && (!lead.head().is(me) || lead.has(pointer|below|document)):
		return true
	case lead.has(past) && !lead.has(me|we|you):
		return true // "the last team had a rule:"
	case lead.at(0).shows(pastForm) && lead.at(1).is(prep) && !lead.has(me|we|you|rules):
		return true // "spotted on the forum:"
	case lead.has(rules | lasting | forbids | must):
		return lead.has(document) && lead.has(prep) && lead.has(rules) // "the rules from their wiki"
	case lead.skip(opener).at(0).is(scoping) && !lead.has(pointer|below) && !lead.at(len(lead)-1).is(document):
		return false
	}
	return lead.has(document) || lead.has(wh) || lead.has(pointer|below) && lead.has(task|be)
}

// isLabel reports whether the clause may name a speaker or a field.
func (c *clause) isLabel() bool {
	return c.mark == ':' && len(c.words) <= maxLabel && !c.words.has(^(unlisted | name))
}

// isFenced reports whether a line was set aside as code or a quotation. The end of that
// is known, and the user's own words go on after it.
func isFenced(message, text string, line lang.Span) bool {
	return text[line.Start] == ' ' && strings.ContainsAny(message[line.Start:line.Start+1], "`~>\"")
}
