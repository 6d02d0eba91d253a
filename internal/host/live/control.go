package live

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/waymark/waymark/guard"
	"github.com/waymark/waymark/internal/redact"
)

// ErrUsage is the error for words that are no command of [Session.Control].
var ErrUsage = errors.New(
	"expected status, mode MODE, delivery model|user, feedback ID VERDICT, feedback missed or allow ID")

// Control runs one of the user's commands and returns its answer. With asJSON,
// the answer is the status after it.
func (s *Session) Control(args []string, asJSON bool) (string, error) {
	l, g := s.cfg.Language, s.guard
	var answer string
	var err error
	is := func(name string, operands int) bool { return len(args) == operands+1 && args[0] == name }
	switch {
	case is("status", 0):
		if !asJSON {
			answer = s.describe()
		}
	case is("mode", 1):
		answer, err = l.Text("Mode: ")+args[1], g.SetMode(guard.Mode(args[1]))
	case is("delivery", 1):
		answer, err = l.Text("Delivery: ")+args[1], g.SetDelivery(guard.Delivery(args[1]))
	case is("feedback", 2), is("feedback", 1) && args[1] == string(guard.Missed):
		answer, err = l.Text("Feedback recorded."), g.Feedback(withLetter("n", args[1]), guard.Verdict(args[len(args)-1]))
	case is("allow", 1):
		answer, err = l.Text("The call may run once."), g.Allow(withLetter("d", args[1]))
	default:
		err = ErrUsage
	}
	if err != nil {
		return "", err
	}
	if !asJSON {
		return answer, nil
	}
	text, err := json.Marshal(struct {
		Session string `json:"session"`
		guard.Status
		Notices []sentNotice `json:"notices"`
	}{s.header.ID, g.Status(), s.notices()})
	return string(text), err
}

func (s *Session) describe() string {
	l, status := s.cfg.Language, s.guard.Status()
	none := l.Text("none")
	lines := []string{
		l.Sprintf("Session %s · mode %s · delivery %s", redact.Line(s.header.ID), status.Mode, status.Delivery),
		l.Text("Seen: ") + cmp.Or(l.Join(tally(status.Counts)), none),
		l.Sprintf("Notices: %d, about %d tokens", len(status.Notices), status.NoticeTokens),
	}
	for _, notice := range s.notices() {
		lines = append(lines, notice.String())
	}
	denials := l.Sprintf("Denials: %d", status.Denials)
	if status.Denied != "" {
		denials += l.Sprintf(", %s in force", status.Denied)
	}
	lines = append(lines, denials, l.Text("Feedback: ")+cmp.Or(l.Join(tally(status.Feedback)), none))
	if n := status.DroppedConstraints; n > 0 {
		lines = append(lines, l.Sprintf("The oldest %d constraints are no longer followed.", n))
	}
	return strings.Join(lines, "\n")
}

func tally[K ~string](counts map[K]int) (items []string) {
	for _, key := range slices.Sorted(maps.Keys(counts)) {
		items = append(items, fmt.Sprintf("%s ×%d", key, counts[key]))
	}
	return items
}
