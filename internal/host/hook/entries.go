package hook

import (
	"fmt"
	"slices"

	"github.com/waymark/waymark/internal/rawjson"
)

// A Handler is the command of a hook, as a host's settings hold it.
type Handler struct {
	Command string
	Args    []string // if there are any, Command is a program and no shell reads it
	Windows string   // replaces Command there
}

// hostWait is the seconds after which a host ends the hook.
const hostWait = 10

func (h Handler) json() string {
	text := `{"type": "command", "command": ` + encode(h.Command)
	if h.Args != nil {
		text += `, "args": ` + encode(h.Args)
	}
	if h.Windows != "" {
		text += `, "commandWindows": ` + encode(h.Windows)
	}
	return fmt.Sprintf(`%s, "timeout": %d}`, text, hostWait)
}

// setHandler changes the command of a hook, and none of its other members.
func (s *settings) setHandler(hook rawjson.Value, h Handler) {
	command, args := hook.Get("command"), hook.Get("args")
	var old []string
	for argument := range args.Items() {
		old = append(old, argument.Text())
	}
	// The later member goes first, so that the other stays where it was found.
	switch {
	case command.Text() == h.Command && slices.Equal(old, h.Args):
	case h.Args == nil:
		s.replace(command, encode(h.Command))
	case !args.Exists():
		s.replace(command, encode(h.Command)+`, "args": `+encode(h.Args))
	case args.Offset() > command.Offset():
		s.replace(args, encode(h.Args))
		s.replace(command, encode(h.Command))
	default:
		s.replace(command, encode(h.Command))
		s.replace(args, encode(h.Args))
	}
}

// An Entry is a hook of Waymark's in a host's settings.
type Entry struct {
	Event        string
	Group, Index int // its place among the event's groups, and in its group
	Matcher      string
	Hook         rawjson.Value

	path []rawjson.Value // to what goes when it is removed
}

// entries are good until the next edit.
func (s *settings) entries() (found []Entry) {
	root := s.root()
	for event, groups := range root.Get("hooks").Fields() {
		for g, group := range slices.Collect(groups.Items()) {
			hooks := slices.Collect(group.Get("hooks").Items())
			for i, hook := range hooks {
				if !isOurs(hook) {
					continue
				}
				path := []rawjson.Value{root, root.Get("hooks"), groups, group}
				if len(hooks) > 1 { // the user put one of theirs beside it
					path = append(path, group.Get("hooks"), hook)
				}
				found = append(found, Entry{event.Text(), g, i, group.Get("matcher").Text(), hook, path})
			}
		}
	}
	return found
}

// Entries returns the hooks of Waymark's in the contents of a file of settings.
func Entries(data []byte) ([]Entry, error) {
	s, err := parseSettings(data)
	if err != nil {
		return nil, err
	}
	return s.entries(), nil
}
