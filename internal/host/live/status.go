package live

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/waymark/waymark/guard"
	"github.com/waymark/waymark/internal/codec"
	"github.com/waymark/waymark/internal/latest"
	"github.com/waymark/waymark/internal/redact"
)

const (
	// maxSaid is how many notices the guard's status lists.
	maxSaid = 100
	// maxSaidText is how many characters are kept of one. Only a restoration is longer.
	maxSaidText = 1000
)

// said is what a notice said, and where.
type said struct {
	id, text string
	at       anchor
}

func (n *said) code(c *codec.Codec) {
	c.Strings(&n.id, &n.text)
	n.at.code(c)
}

func (s *Session) remember(notice guard.Notice) {
	text := redact.Clip(redact.Line(notice.Masked), maxSaidText)
	s.said = latest.Append(s.said, said{notice.ID, text, s.at}, maxSaid)
}

// A sentNotice is a notice as the status gives it. Its Seq is that of a report, or 0 if
// the log does not have the place.
type sentNotice struct {
	guard.Sent
	Call string `json:"call,omitempty"` // the ID of the call that raised it
	Text string `json:"text"`
}

func (s *Session) notices() []sentNotice {
	sent := s.guard.Status().Notices
	notices, searches := make([]sentNotice, len(sent)), make([]search, len(sent))
	for i := range sent {
		notices[i].Sent = sent[i]
		j := slices.IndexFunc(s.said, func(n said) bool { return n.id == sent[i].ID })
		if j < 0 {
			continue
		}
		notices[i].Text, searches[i].anchor = s.said[j].text, s.said[j].at
		if s.said[j].at.compactions == 0 {
			notices[i].Call = s.said[j].at.call
		}
	}
	if !s.Places.OwnSeqs || len(sent) == 0 {
		return notices
	}
	for event := range s.Places.saved(math.MaxInt) {
		for i := range searches {
			searches[i].take(event)
		}
	}
	for i := range notices {
		notices[i].Seq = searches[i].found.Seq
	}
	return notices
}

func (n sentNotice) String() string {
	words := []string{n.ID, n.Rule}
	if n.Seq > 0 {
		words = append(words, "seq", strconv.Itoa(n.Seq))
	}
	if n.Verdict != "" {
		words = append(words, string(n.Verdict))
	}
	return "  " + strings.Join(words, " ") + "\n    " + n.Text
}

// withLetter takes "1" for the notice "n1" or the denial "d1".
func withLetter(letter, typed string) string {
	if _, err := strconv.Atoi(typed); err == nil {
		return letter + typed
	}
	return typed
}
