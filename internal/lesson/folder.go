package lesson

import (
	"path"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/anyof"
	"github.com/waymark/waymark/internal/attempt"
	"github.com/waymark/waymark/internal/digest"
	"github.com/waymark/waymark/internal/shell"
)

// This file follows the folder in which commands run.

// outside stands for any folder that is not known to be in the project.
const outside = ".."

// inProject returns a folder from the project's root, and "" for the root itself.
func inProject(root, dir string) string {
	root = attempt.Resolve("", root)
	drive, _, _ := strings.Cut(root, ":")
	if rest, ok := strings.CutPrefix(dir, "/"+strings.ToLower(drive)+"/"); ok { // as Git Bash writes it
		dir = drive + ":/" + rest
	}
	dir = attempt.Resolve(root, dir)
	if dir == root {
		return ""
	}
	if inside := attempt.Relative(root, dir); inside != dir {
		return inside
	}
	return outside
}

// A start is where a command line begins to run.
type start struct {
	given string // by the call
	left  string // by an earlier call's cd, from the project's root
}

func (c *Collector) startOf(a *waymark.Attempt) start { return start{a.Call.Action.Dir, c.folder} }

func (s start) folderOf(command shell.Command, root string) string {
	// A cd that does not go up mostly names its folder from the root, wherever the shell is.
	if s.given == "" && (command.Dir == "" || strings.HasPrefix(command.Dir, "..")) {
		return inProject(root, attempt.Resolve(s.left, command.Dir))
	}
	return inProject(root, attempt.Resolve(s.given, command.Dir))
}

var isFolderOption = oneOf(`(git|make|go|pnpm) -C`, `npm --prefix`, `pnpm --dir`, `(yarn|bun) --cwd`)

// withFolder treats "make -C api test" as "make test" in api.
func withFolder(command shell.Command) shell.Command {
	if len(command.Args) > 1 && isFolderOption(command.Name+" "+command.Args[0]) {
		command.Dir, command.Args = attempt.Resolve(command.Dir, command.Args[1]), command.Args[2:]
	}
	return command
}

// keepsFolder reports whether a tool has one shell for all its calls, as Claude Code's do.
func keepsFolder(tool string) bool { return tool == "Bash" || tool == "PowerShell" }

// followShell notes where a command leaves the shell. It runs for every command, so it
// looks for the last cd without parsing the line.
func (c *Collector) followShell(a *waymark.Attempt) {
	// Contains is much quicker than LastIndex, and most commands have no cd.
	if !keepsFolder(a.Call.Tool) || a.Outcome == waymark.Denied || !strings.Contains(a.Subject, "cd ") {
		return
	}
	at := strings.LastIndex(a.Subject, "cd ")
	before := strings.TrimRight(a.Subject[:at], " ")
	startsCommand := before == "" || strings.ContainsAny(before[len(before)-1:], "&;\n")
	if !startsCommand || a.Outcome == waymark.Failure && strings.Contains(a.Result.Text, "cd:") {
		return
	}
	dir := a.Subject[at+len("cd "):]
	if end := strings.IndexAny(dir, " ;&\n"); end >= 0 {
		dir = dir[:end]
	}
	dir = strings.Trim(dir, `"'`)
	if !c.worked[digest.Of(dir)] { // or it is right from the root
		dir = attempt.Resolve(c.folder, dir)
	}
	c.folder = inProject(c.project.Root, dir)
	if c.folder == outside {
		c.folder = "" // the host brings the shell back
	}
	c.exists(c.folder)
}

// leftBehind returns the line which says that a path is missing, if the path is right
// from the project's root and the shell was still in another folder.
func (c *Collector) leftBehind(a *waymark.Attempt) string {
	if c.folder == "" || a.Outcome == waymark.Success && len(a.Result.Text) > briefBytes {
		return ""
	}
	for line := range ends(a.Result.Text, briefBytes, briefBytes) {
		if !anyof.In(line, "o such file or directory", "did not match any file", "没有那个文件") {
			continue
		}
		for _, command := range shell.Parse(a.Call.Action.Command).Commands {
			for _, arg := range command.Args {
				if command.Dir == "" && c.worked[digest.Of(path.Clean(arg))] && mentions(line, arg) {
					return line
				}
			}
		}
	}
	return ""
}
