package hook

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/rawjson"
)

// Settings are edited as text, so that all else in them stays byte for byte.

// Marker is the flag by which an installed command is known as Waymark's.
const Marker = "--waymark="

type settings struct {
	mark, text []byte // a byte-order mark, and the rest
	parser     rawjson.Parser
}

func parseSettings(data []byte) (*settings, error) {
	s := &settings{text: bytes.TrimPrefix(data, []byte("\uFEFF"))}
	s.mark = data[:len(data)-len(s.text)]
	if len(bytes.TrimSpace(s.text)) == 0 {
		s.text = []byte("{}\n")
	}
	var shape struct {
		Hooks map[string][]struct{ Hooks []json.RawMessage }
	}
	if err := json.Unmarshal(s.text, &shape); err != nil {
		if _, wrong := errors.AsType[*json.UnmarshalTypeError](err); wrong {
			return nil, errors.New("its hooks do not have the expected shape")
		}
		return nil, err
	}
	if root := s.root(); root.Kind() != rawjson.Object || root.Get("hooks").Kind() == rawjson.Null {
		return nil, errors.New("it must be a JSON object, and so must its hooks")
	}
	return s, nil
}

func (s *settings) bytes() []byte { return slices.Concat(s.mark, s.text) }

func (s *settings) root() rawjson.Value {
	root, _ := s.parser.Parse(s.text) // every edit keeps it valid
	return root
}

// members returns where each member or item of a container starts and ends.
func members(container rawjson.Value) (spans [][2]int) {
	for key, value := range container.Fields() {
		spans = append(spans, [2]int{key.Offset(), value.Offset() + len(value.Bytes())})
	}
	for item := range container.Items() {
		spans = append(spans, [2]int{item.Offset(), item.Offset() + len(item.Bytes())})
	}
	return spans
}

// add appends a member or an item to a container at the given depth.
func (s *settings) add(container rawjson.Value, depth int, member string) {
	newline := "\n"
	if bytes.Contains(s.text, []byte("\r\n")) {
		newline = "\r\n"
	}
	text := newline + strings.Repeat("  ", depth+1) + member
	from, to := container.Offset()+1, container.Offset()+len(container.Bytes())-1
	if spans := members(container); len(spans) > 0 {
		from, to, text = spans[len(spans)-1][1], spans[len(spans)-1][1], ","+text
	} else {
		text += newline + strings.Repeat("  ", depth)
	}
	s.text = slices.Concat(s.text[:from], []byte(text), s.text[to:])
}

// remove takes the innermost of a path of values out of the one before it, and that
// one too if it is left empty.
func (s *settings) remove(path ...rawjson.Value) {
	container, value := path[len(path)-2], path[len(path)-1]
	spans := members(container)
	i := slices.IndexFunc(spans, func(span [2]int) bool { return span[1] > value.Offset() })
	from, to := container.Offset()+1, container.Offset()+len(container.Bytes())-1
	switch {
	case i > 0:
		from, to = spans[i-1][1], spans[i][1]
	case len(spans) > 1:
		from, to = spans[0][0], spans[1][0]
	case len(path) > 2:
		s.remove(path[:len(path)-1]...)
		return
	}
	s.text = slices.Concat(s.text[:from], s.text[to:])
}

// An entry is one hook in the settings.
type entry struct{ matcher, command string }

// group returns the JSON of a group that has only this hook.
func (e entry) group() (string, error) {
	command, err := json.Marshal(e.command)
	if err != nil {
		return "", err
	}
	hooks := fmt.Sprintf(`"hooks": [{"type": "command", "command": %s, "timeout": 10}]`, command)
	if e.matcher == "" {
		return "{" + hooks + "}", nil
	}
	return fmt.Sprintf(`{"matcher": %q, %s}`, e.matcher, hooks), nil
}

// ours returns the path to a hook of Waymark's that is wanted, or nil.
func (s *settings) ours(wanted func(event string, installed entry) bool) []rawjson.Value {
	root := s.root()
	for event, groups := range root.Get("hooks").Fields() {
		for group := range groups.Items() {
			for hook := range group.Get("hooks").Items() {
				installed := entry{matcher: group.Get("matcher").Text(), command: hook.Get("command").Text()}
				if !strings.Contains(installed.command, " hook "+Marker) || !wanted(event.Text(), installed) {
					continue
				}
				path := []rawjson.Value{root, root.Get("hooks"), groups, group}
				if len(members(group.Get("hooks"))) > 1 { // the user put one of theirs beside it
					path = append(path, group.Get("hooks"), hook)
				}
				return path
			}
		}
	}
	return nil
}

// set makes the given entries, by event, the only hooks of Waymark's. One that is
// there already stays where it is, as Codex trusts a hook by its place.
func (s *settings) set(events []string, wanted func(event string) entry) error {
	stale := func(event string, installed entry) bool {
		want := wanted(event)
		lacksMatcher := want.matcher != "" && installed.matcher != want.matcher
		return !slices.Contains(events, event) || installed.command != want.command || lacksMatcher
	}
	for path := s.ours(stale); path != nil; path = s.ours(stale) {
		s.remove(path...)
	}
	for _, event := range events {
		if s.ours(func(e string, _ entry) bool { return e == event }) != nil {
			continue
		}
		if s.root().Get("hooks").Kind() == rawjson.Missing {
			s.add(s.root(), 0, `"hooks": {}`)
		}
		switch s.root().Get("hooks").Get(event).Kind() {
		case rawjson.Missing:
			s.add(s.root().Get("hooks"), 1, fmt.Sprintf("%q: []", event))
		case rawjson.Null:
			return fmt.Errorf("its %s hooks must be a list", event)
		default:
		}
		group, err := wanted(event).group()
		if err != nil {
			return err
		}
		s.add(s.root().Get("hooks").Get(event), 2, group)
	}
	return nil
}
