package loop

import (
	"strings"

	"github.com/waymark/waymark/internal/digest"
	"github.com/waymark/waymark/internal/linecut"
)

const (
	// frameLines is how many lines a harness may put at each end of an answer.
	frameLines = 5
	// A longer line is content.
	longestFrameLine = 200
	// votesForFrame is how many different answers in a row must have had a line in one place.
	votesForFrame = 3
	// A harness frames its answers from the start, so the search ends after this many in a row without.
	maxUnframed = 12
)

// A frame is what a harness puts around every answer, such as a heading, a prompt or
// "12 steps left". It is learned as the lines that stay in place while all between them changes.
//
// Its methods take the terms of the call. Given those, a line may vary in them and in its
// numbers. Given nil, it must stay just so.
type frame struct {
	head, tail edge
	unframed   int // how many answers in a row have shown none
}

// An edge is the lines at one end of an answer, the outermost first.
type edge [frameLines]frameLine

type frameLine struct {
	wording, gist uint64
	votes         int
}

func frameLineOf(line string, asked *termSet) (l frameLine) {
	if asked != nil {
		l.wording, l.gist = hashWording(line, asked)
	}
	if l.wording == 0 { // a rule or a bracket is not like a bare number
		l.wording = digest.Of(line)
	}
	return l
}

func (l frameLine) matches(other frameLine) bool {
	return l.wording == other.wording || l.gist == other.gist && l.gist != 0
}

// A cutter takes the outermost line off one end of a trimmed text.
type cutter func(text string) (line, rest string)

func cutFirstLine(text string) (line, rest string) {
	line, rest = linecut.First(text)
	return line, strings.TrimSpace(rest)
}

func cutLastLine(text string) (line, rest string) {
	line, rest = linecut.Last(text)
	return line, strings.TrimSpace(rest)
}

// strip returns a text without the frame, or the very same text if it has none.
func (f *frame) strip(text string, asked *termSet) string {
	trimmed := strings.TrimSpace(text)
	body := f.tail.strip(trimmed, cutLastLine, asked)
	body = f.head.strip(body, cutFirstLine, asked)
	if len(body) == len(trimmed) {
		return text
	}
	return body
}

func (e *edge) strip(text string, cut cutter, asked *termSet) string {
	for i := 0; i < frameLines && e[i].votes >= votesForFrame; i++ {
		line, rest := cut(text)
		if len(line) > longestFrameLine || !e[i].matches(frameLineOf(line, asked)) {
			break
		}
		text = rest
	}
	return text
}

// learn takes an answer that had news.
func (f *frame) learn(text string, asked *termSet) {
	if f.unframed >= maxUnframed {
		return
	}
	text = strings.TrimSpace(text)
	f.head.learn(text, cutFirstLine, asked)
	f.tail.learn(text, cutLastLine, asked)
	f.unframed++
	if max(f.head[0].votes, f.tail[0].votes) >= votesForFrame {
		f.unframed = 0
	}
}

// learn goes inward as far as the second line that has changed. So an answer with no frame
// costs little, and a deep frame takes an answer or two more.
func (e *edge) learn(text string, cut cutter, asked *termSet) {
	changed := 0
	for i := range e {
		line, rest := cut(text)
		if rest == "" || len(line) > longestFrameLine || changed == 2 {
			clear(e[i:])
			return
		}
		found := frameLineOf(line, asked)
		if i > 0 && found.wording == e[i-1].wording { // the rows of a table
			clear(e[i-1:])
			return
		}
		if e[i].matches(found) {
			found.votes = e[i].votes
		} else {
			changed++
		}
		found.votes = min(found.votes+1, votesForFrame)
		e[i], text = found, rest
	}
}
