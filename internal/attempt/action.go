package attempt

import (
	"cmp"
	_ "embed"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/anyof"
	"github.com/waymark/waymark/internal/ascii"
	"github.com/waymark/waymark/internal/rawjson"
	"github.com/waymark/waymark/internal/shell"
	"github.com/waymark/waymark/internal/wordlist"
)

//go:embed tools.txt
var toolsFile string

var toolWords = wordlist.Lazy(toolsFile)

// note is the kind of a tool in which the agent keeps its own plans.
const note waymark.ActionKind = "note"

// kindByName returns what the name of a tool suggests.
func kindByName(tool string) waymark.ActionKind {
	if i := strings.LastIndex(tool, "__"); i >= 0 { // mcp__server__tool
		tool = tool[i+2:]
	}
	words, found := toolWords(), waymark.Other
	word := make([]byte, 0, 32)
	for i := range len(tool) {
		if c, next := tool[i], at(tool, i+1); ascii.IsLetter(c) {
			word = append(word, c|lowerCaseBit)
			if ascii.IsLower(next) || ascii.IsUpper(c) && ascii.IsUpper(next) {
				continue // the word goes on
			}
		}
		if kind := waymark.ActionKind(words[string(word)]); kind == note {
			return note
		} else if kind != "" && found == waymark.Other {
			found = kind
		}
		word = word[:0]
	}
	return found
}

// knownArguments are those that have the same meaning in most tools.
type knownArguments struct {
	command, dir, path, patch, query rawjson.Value
	before, after                    rawjson.Value // of an edit
	first, count, last               int
	blocks                           bool // a poll that waits for news
	background                       bool
	code                             rawjson.Value // a program to run
}

func findKnown(args rawjson.Value) knownArguments {
	var k knownArguments
	for key, value := range args.Fields() {
		switch string(key.Word()) {
		case "command", "cmd", "commandLine", "CommandLine":
			k.command = value
		case "workdir", "cwd", "working_dir", "working_directory", "directory", "dir":
			k.dir = value
		case "file_path", "filePath", "path", "file", "filename", "file_name",
			"target_file", "absolute_path", "notebook_path":
			k.path = value
		case "patch", "patchText", "diff", "input":
			k.patch = value
		case "pattern", "query", "url", "regex", "q":
			k.query = value
		case "old_string", "old_str", "oldString", "old_text", "oldText", "old", "search":
			k.before = value
		case "new_string", "new_str", "newString", "new_text", "newText", "new", "replace":
			k.after = value
		case "wait", "block", "follow", "wait_ms", "waitMs", "wait_seconds", "wait_secs",
			"WaitDurationSeconds", "delay", "sleep":
			k.blocks = value.True() || value.Int() > 0
		case "background", "run_in_background", "is_background", "isBackground":
			k.background = value.True()
		case "code", "script":
			k.code = value
		case "offset", "start_line", "startLine", "start", "from", "line_start":
			k.first = value.Int()
		case "limit", "num_lines", "max_lines", "lines":
			k.count = value.Int()
		case "end_line", "endLine", "end", "to", "line_end":
			k.last = value.Int()
		case "view_range":
			for bound := range value.Items() {
				k.first, k.last = k.last, bound.Int()
			}
		}
	}
	return k
}

// inferAction works out an action from a tool's name and arguments. text is the
// input of a free-form tool.
func inferAction(tool string, k knownArguments, text string) waymark.Action {
	action := waymark.Action{Kind: kindByName(tool), Dir: k.dir.Text()}
	if path := k.path.Text(); path != "" {
		action.Paths = []string{path}
		if k.command.Is("view") { // one editor tool that reads and writes
			action.Kind = waymark.Read
		}
	}
	if k.blocks && action.Kind != waymark.Shell && action.Kind != waymark.Write {
		action.Kind = waymark.Wait
	}
	switch action.Kind {
	case note:
		action.Kind = waymark.Inspect
		if action.Paths != nil {
			action.Kind = waymark.Other
		}
	case waymark.Shell:
		action.Command = commandLine(k.command)
		if !k.command.Exists() {
			action.Command = text
			if text == "" {
				action.Kind = waymark.Other
			}
		}
	case waymark.Read:
		action.First, action.Last = k.first, max(k.last, 0)
		if k.count > 0 {
			action.Last = max(k.first, 1) + k.count - 1
		}
		if action.Paths == nil {
			action.Kind = waymark.Inspect
		}
	case waymark.Write:
		if action.Paths == nil {
			action.Paths = shell.PatchPaths(cmp.Or(text, k.patch.Text(), k.command.Text()))
		}
		if len(action.Paths) == 0 {
			action.Kind = waymark.Other
		}
	default:
	}
	return action
}

func commandLine(command rawjson.Value) string {
	if command.Kind() != rawjson.Array {
		return command.Text()
	}
	var argv []string
	for word := range command.Items() {
		argv = append(argv, word.Text())
	}
	return shell.Join(argv)
}

// Looks reports whether a tool, by its name, reads or searches.
func Looks(tool string) bool {
	kind := kindByName(tool)
	return kind == waymark.Read || kind == waymark.Inspect
}

// KeepsNotes reports whether a tool only records the agent's own plans.
func KeepsNotes(tool string) bool {
	// A "task" by itself may be a subagent or a job, so these are known by their whole names.
	return tool == "TaskCreate" || tool == "TaskUpdate" || kindByName(tool) == note
}

// AsksUser reports whether a tool, by its name, puts a question or a plan before the user.
func AsksUser(tool string) bool {
	name := strings.ToLower(tool)
	return strings.HasPrefix(name, "ask") || anyof.In(name, "_ask", "user", "question", "planmode", "plan_mode")
}

// Delegates reports whether a tool starts a subagent.
func Delegates(tool string) bool {
	for _, name := range [...]string{"task", "agent", "subagent", "spawn_agent", "delegate"} {
		if strings.EqualFold(tool, name) {
			return true
		}
	}
	return false
}
