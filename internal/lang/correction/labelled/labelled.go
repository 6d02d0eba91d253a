// Package labelled reads messages labelled as corrections or not, and scores a detector on them.
package labelled

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"strings"
)

// The groups of the evaluation data.
const (
	Random   = "real, random draw"
	Selected = "real, selected"
	Written  = "written Chinese"
)

// A Message is a text and its label.
type Message struct {
	Text   string `json:"text"`
	Label  string `json:"label"`
	Source string `json:"source"`
	Group  string `json:"-"`
}

// Corrects reports whether the message is labelled as a correction.
func (m Message) Corrects() bool { return m.Label == "correction" }

// Real reports whether a person typed the message.
func (m Message) Real() bool { return m.Group == Random || m.Group == Selected }

// Read returns the messages of the evaluation files in dir.
func Read(dir fs.FS) ([]Message, error) {
	var messages []Message
	for _, file := range [][2]string{{"corrections.jsonl", Random}, {"corrections-more.jsonl", Selected}} {
		data, err := fs.ReadFile(dir, file[0])
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(string(data)) {
			m := Message{Group: file[1]}
			if err := json.Unmarshal([]byte(line), &m); err != nil {
				return nil, fmt.Errorf("%s: %w", file[0], err)
			}
			if m.Source == "model-written" {
				m.Group = Written
			}
			messages = append(messages, m)
		}
	}
	return messages, nil
}

// ReadList returns the messages of a file in which each line is a label, a
// colon and messages separated by " | ". A line that starts with # is a comment.
func ReadList(dir fs.FS, name string) ([]Message, error) {
	data, err := fs.ReadFile(dir, name)
	var messages []Message
	for line := range strings.Lines(string(data)) {
		if label, texts, ok := strings.Cut(strings.TrimSpace(line), ": "); ok && line[0] != '#' {
			for text := range strings.SplitSeq(texts, " | ") {
				messages = append(messages, Message{Text: text, Label: label, Group: name})
			}
		}
	}
	return messages, err
}

// A Score counts a detector's verdicts.
type Score struct{ right, found, labelled int }

// Add counts the verdict on m.
func (s *Score) Add(m Message, detected bool) {
	if detected {
		s.found++
	}
	if m.Corrects() {
		s.labelled++
	}
	if detected && m.Corrects() {
		s.right++
	}
}

// Precision is the share of the detected messages that are corrections.
func (s Score) Precision() float64 { return float64(s.right) / float64(max(s.found, 1)) }

// F1 is the harmonic mean of precision and recall.
func (s Score) F1() float64 { return 2 * float64(s.right) / float64(max(s.found+s.labelled, 1)) }

func (s Score) String() string {
	return fmt.Sprintf("precision %.2f (%d/%d), recall %d/%d, F1 %.2f", s.Precision(), s.right, s.found, s.right, s.labelled, s.F1())
}
