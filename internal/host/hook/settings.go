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
	return s, checkKeysDiffer(s.root())
}

// checkKeysDiffer refuses hooks or an event that is given twice: an edit would go to the
// first, and the host reads the last.
func checkKeysDiffer(root rawjson.Value) error {
	for key, value := range root.Fields() {
		if key.Is("hooks") && value.Offset() != root.Get("hooks").Offset() {
			return errors.New(`it has "hooks" twice`)
		}
	}
	seen := map[string]bool{}
	for event := range root.Get("hooks").Fields() {
		if seen[event.Text()] {
			return fmt.Errorf("its hooks have %.40q twice", event.Text())
		}
		seen[event.Text()] = true
	}
	return nil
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

// replace puts text in the place of a value.
func (s *settings) replace(value rawjson.Value, text string) {
	s.text = slices.Concat(s.text[:value.Offset()], []byte(text), s.text[value.Offset()+len(value.Bytes()):])
}

// addHook gives a hook, which is JSON, a group of its own.
func (s *settings) addHook(event, matcher, hook string) error {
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
	group := `"hooks": [` + hook + "]"
	if matcher != "" {
		group = `"matcher": ` + encode(matcher) + ", " + group
	}
	s.add(s.root().Get("hooks").Get(event), 2, "{"+group+"}")
	return nil
}

// encode returns the JSON of a text or a list of texts, with & and > left readable.
func encode[T string | []string](value T) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // neither type can fail
	return strings.TrimSpace(text.String())
}
