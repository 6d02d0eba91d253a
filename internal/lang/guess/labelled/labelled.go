// Package labelled reads messages with labelled instructions, and scores a finder on them.
package labelled

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/lang"
)

// A Message is a text and the substrings of it that are standing instructions.
type Message struct {
	Text        string   `json:"text"`
	Constraints []string `json:"constraints"`
	Lang        string   `json:"lang"`
	Source      string   `json:"source"`
}

// Read returns the English and Chinese messages of the extraction files in dir.
func Read(dir fs.FS) ([]Message, error) {
	var messages []Message
	for _, name := range []string{"constraints-extraction.jsonl", "constraints-extraction-more.jsonl"} {
		data, err := fs.ReadFile(dir, name)
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(string(data)) {
			var m Message
			if err := json.Unmarshal([]byte(line), &m); err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
			if m.Lang == "en" || m.Lang == "zh" {
				messages = append(messages, m)
			}
		}
	}
	return messages, nil
}

// Repository returns where a real message comes from, and "" for a written one.
func (m Message) Repository() string {
	if repository, _, ok := strings.Cut(m.Source, "@"); ok {
		return repository
	}
	return ""
}

// IsRule reports whether s overlaps a labelled instruction.
func (m Message) IsRule(s lang.Span) bool {
	return slices.ContainsFunc(m.Constraints, func(c string) bool { return m.overlaps(c, s) })
}

func (m Message) overlaps(constraint string, s lang.Span) bool {
	at := strings.Index(m.Text, constraint)
	return at >= 0 && s.Start < at+len(constraint) && at < s.End
}

// A Score counts hits, where a hit is any overlap with a labelled span.
type Score struct{ right, found, recalled, labelled int }

// Add counts the rules found in m.
func (s *Score) Add(m Message, rules []lang.Span) {
	s.found += len(rules)
	s.labelled += len(m.Constraints)
	for _, r := range rules {
		if m.IsRule(r) {
			s.right++
		}
	}
	for _, c := range m.Constraints {
		if slices.ContainsFunc(rules, func(r lang.Span) bool { return m.overlaps(c, r) }) {
			s.recalled++
		}
	}
}

// Precision is the share of the found rules that are labelled.
func (s Score) Precision() float64 { return float64(s.right) / float64(max(s.found, 1)) }

// Recall is the share of the labelled rules that are found.
func (s Score) Recall() float64 { return float64(s.recalled) / float64(max(s.labelled, 1)) }

func (s Score) String() string {
	return fmt.Sprintf("precision %.0f%% (%d/%d), recall %.0f%% (%d/%d)",
		100*s.Precision(), s.right, s.found, 100*s.Recall(), s.recalled, s.labelled)
}
