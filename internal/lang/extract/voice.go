package extract

import (
	"strings"

	"github.com/waymark/waymark/internal/lang"
)

// A voice follows whose words a message has. Nothing marks the end of an unfenced paste,
// so one runs to the end of the message.
type voice struct {
	message string
	foreign int       // the offset from which the words are someone else's
	setOff  lang.Span // so are these, by their layout
	ruled   lang.Span // and these, which lie between two ruled lines

	speaker   string // the label of the latest line that had one
	wasEdited bool   // the sentence before was written out with care
}

func newVoice(message string) voice {
	v := voice{message: message, foreign: len(message) + 1}
	at := 0
	for line := range strings.Lines(message) {
		if isRuledLine(line) {
			if v.ruled.Start == 0 {
				v.ruled.Start = at + len(line)
			}
			v.ruled.End = at
		}
		at += len(line)
	}
	return v
}

func isRuledLine(line string) bool {
	const shortest = 3
	line = strings.TrimSpace(line)
	return len(line) >= shortest && strings.Trim(line, "-=") == ""
}

func (v *voice) isForeign(offset int) bool {
	isIn := func(s lang.Span) bool { return s.Start <= offset && offset < s.End }
	return offset >= v.foreign || isIn(v.setOff) || isIn(v.ruled)
}

// skip passes over a rambling sentence. If it ends in a colon, it may lead to a paste.
func (v *voice) skip(s *lang.Sentence) {
	if s.Last().Mark == ':' {
		v.foreign = min(v.foreign, s.End)
	}
}

// follow notes where a sentence hands over to someone else's words.
func (v *voice) follow(s *sentence) {
	if s.StartsLine {
		v.setOff = lang.Span{}
		line := lineAt(v.message, s.Start)
		isIndented := strings.HasPrefix(line.In(v.message), "    ") || v.message[line.Start] == '\t'
		if isIndented && !s.Clauses[0].Item && len(s.Headings) == 0 {
			v.setOff = line
		}
	}
	v.wasEdited = s.mark == '.' && !startsInLowerCase(s.In(v.message))
	if from := handsOver(v.message, s); from >= 0 {
		v.foreign = min(v.foreign, from)
	}
}

// disowns reports whether a sentence shows that all before it was someone else's: it is
// the second speaker of a chat, it points back at a text or names its source, or it comments on one.
func (v *voice) disowns(s *sentence, isLimit bool) bool {
	if first := s.clauses[0]; s.StartsLine && !s.Clauses[0].Item && len(s.clauses) > 1 && first.isLabel() {
		earlier := v.speaker
		v.speaker = first.In(s.text)
		if earlier != "" && earlier != v.speaker {
			v.foreign = min(v.foreign, s.Start)
			return true
		}
	}
	return pointsBack(s) || v.attributes(s) || !isLimit && v.comments(s)
}

// pointsBack reports whether a sentence speaks of what came before it as a text, as "is
// the above right?" does.
func pointsBack(s *sentence) bool {
	if s.has(above) {
		return s.has(handles|says|wh|document) || s.mark == '?'
	}
	speaksOfText := s.has(handles|says) || s.has(document) && (s.has(wh) || s.mark == '?')
	// "What does this mean?" names nothing else that it could be about.
	asksOfIt := s.has(wh) && (s.has(says) || s.has(pointer) && !s.has(content))
	return s.StartsLine && (s.has(pointer) && speaksOfText || asksOfIt) && !s.has(forbids|lasting)
}

// attributes reports whether a line opens with a dash or an arrow, as one does that names
// the source of the text above it.
func (v *voice) attributes(s *sentence) bool {
	if !s.StartsLine || s.hasMood(order, rule) {
		return false
	}
	line := lineAt(v.message, s.Start).In(v.message)
	return strings.HasPrefix(line, "-- ") || strings.IndexAny(line, "—^↑") == 0
}

// comments reports whether a paragraph opens with a word on the ones above it, which gives
// no order and names nothing of the work: a question about "that", or an opinion that is
// typed with less care than they were.
func (v *voice) comments(s *sentence) bool {
	isRequest := s.hasMood(order, rule) || s.has(you) && s.has(verb)
	if isRequest || s.has(forbids|lasting) || !s.opensParagraph() {
		return false
	}
	const terse = 2 // "Thoughts?"
	if s.asks() && (s.has(pointer) || len(s.words) <= terse) && !s.has(work|product|name|ship|run) {
		return true
	}
	isCareless := s.mark == '\n' || startsInLowerCase(s.In(v.message))
	return v.wasEdited && isCareless && (s.has(me|muse|says) || s.words.show(back))
}

// lineAt returns the line that has an offset.
func lineAt(message string, offset int) lang.Span {
	line, _, _ := strings.Cut(message[offset:], "\n")
	return lang.Span{Start: strings.LastIndexByte(message[:offset], '\n') + 1, End: offset + len(line)}
}

func startsInLowerCase(text string) bool { return text[0] >= 'a' && text[0] <= 'z' }
