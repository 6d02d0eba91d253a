// Package labelled reads labelled messages, and scores a model on them.
package labelled

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"slices"
	"strings"
)

// The groups of the evaluation data.
const (
	Random         = "real English, random draw"
	Selected       = "real English, selected"
	EnglishPrompts = "real English prompts"
	ChinesePrompts = "real Chinese prompts"
	WrittenEnglish = "written English"
	WrittenChinese = "written Chinese"
)

// A Message is a text and its labels.
type Message struct {
	Text  string
	Group string // the messages that it is scored with
	Owner string // of the repository that it comes from, or "" if a model wrote it

	Corrects    bool     // it corrects the agent
	Constraints []string // the substrings of Text that are standing instructions
}

// Real reports whether a person typed the message.
func (m Message) Real() bool { return m.Owner != "" }

// A row is a line of any of the files.
type row struct {
	Text, Lang, Source, Repo, Label string
	Correction                      bool
	Constraints                     []string
	Spans                           []struct{ Text, Scope string }
}

func (r row) message(englishGroup string) Message {
	m := Message{Text: r.Text, Corrects: r.Correction || r.Label == "correction", Constraints: r.Constraints}
	for _, span := range r.Spans {
		if span.Scope != "step" {
			m.Constraints = append(m.Constraints, span.Text)
		}
	}
	if owner, _, isRepository := strings.Cut(r.Source+r.Repo, "/"); isRepository {
		m.Owner = owner
	}
	switch {
	case m.Real() && r.Lang == "zh":
		m.Group = ChinesePrompts
	case m.Real():
		m.Group = englishGroup
	case r.Lang == "en":
		m.Group = WrittenEnglish
	default:
		m.Group = WrittenChinese
	}
	return m
}

// A file holds rows. Its real English ones belong to a group.
type file struct{ name, group string }

// read returns the English and Chinese messages of the files.
func read(dir fs.FS, files ...file) ([]Message, error) {
	var messages []Message
	for _, f := range files {
		data, err := fs.ReadFile(dir, f.name)
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(string(data)) {
			var r row
			if err := json.Unmarshal([]byte(line), &r); err != nil {
				return nil, fmt.Errorf("%s: %w", f.name, err)
			}
			if slices.Contains([]string{"", "en", "zh"}, r.Lang) {
				messages = append(messages, r.message(f.group))
			}
		}
	}
	return messages, nil
}

// Prompts returns the real prompts in dir, which have both labels.
func Prompts(dir fs.FS) ([]Message, error) { return read(dir, file{"prompts.jsonl", EnglishPrompts}) }

// Corrections returns the messages in dir that are labelled only as corrections or not.
func Corrections(dir fs.FS) ([]Message, error) {
	return read(dir, file{"corrections.jsonl", Random}, file{"corrections-more.jsonl", Selected})
}

// Constraints returns the messages in dir that are labelled only with their instructions.
func Constraints(dir fs.FS) ([]Message, error) {
	return read(dir, file{"constraints-extraction.jsonl", Selected}, file{"constraints-extraction-more.jsonl", Selected})
}

// List returns the messages of a file in which each line is "correction" or "other", a
// colon and messages separated by " | ". A line that starts with # is a comment.
func List(dir fs.FS, name string) ([]Message, error) {
	data, err := fs.ReadFile(dir, name)
	if err != nil {
		return nil, err
	}
	var messages []Message
	for line := range strings.Lines(string(data)) {
		label, texts, ok := strings.Cut(strings.TrimSpace(line), ": ")
		if !ok || line[0] == '#' {
			continue
		}
		for text := range strings.SplitSeq(texts, " | ") {
			messages = append(messages, Message{Text: text, Group: name, Corrects: label == "correction"})
		}
	}
	return messages, nil
}
