package lesson

import (
	"path"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/attempt"
	"github.com/waymark/waymark/internal/digest"
	"github.com/waymark/waymark/internal/shell"
)

// This file follows the folder in which commands run.

// inProject returns a folder from the project's root, and "" for the root itself or a
// folder outside it.
func inProject(root, dir string) string {
	root = attempt.Resolve("", root)
	drive, _, _ := strings.Cut(root, ":")
	if rest, ok := strings.CutPrefix(dir, "/"+strings.ToLower(drive)+"/"); ok { // as Git Bash writes it
		dir = drive + ":/" + rest
	}
	dir = attempt.Resolve(root, dir)
	if inside := attempt.Relative(root, dir); inside != dir {
		return inside
	}
	return ""
}

// A start is where a command line begins to run.
type start struct {
	given string // by the call
	left  string // by an earlier call's cd, from the project's root
}

func (c *Collector) startOf(a *waymark.Attempt) start { return start{a.Call.Action.Dir, c.folder} }

func (s start) folderOf(command shell.Command, root string) string {
	if s.given == "" && command.Dir == "" {
		return s.left
	}
	return inProject(root, attempt.Resolve(s.given, command.Dir))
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
	if isRelative(dir) && !c.worked[digest.Of(dir)] {
		dir = path.Join(c.folder, dir)
	}
	c.folder = inProject(c.project.Root, dir)
	if c.folder != "" {
		c.exists(c.folder)
	}
}

func isRelative(dir string) bool {
	return dir != "" && !strings.ContainsAny(dir[:1], `/\~$`) && !strings.Contains(dir, ":")
}

// leftBehind returns the line which says that a path is missing, if the path is right
// from the project's root and the shell was still in another folder.
func (c *Collector) leftBehind(a *waymark.Attempt) string {
	if c.folder == "" || a.Outcome == waymark.Success && len(a.Result.Text) > briefBytes {
		return ""
	}
	for line := range ends(a.Result.Text, briefBytes, briefBytes) {
		if !containsAny(line, "o such file or directory", "did not match any file", "没有那个文件") {
			continue
		}
		for _, command := range shell.Parse(a.Call.Action.Command).Commands {
			for _, arg := range command.Args {
				if command.Dir == "" && isRelative(arg) && c.worked[digest.Of(path.Clean(arg))] && mentions(line, arg) {
					return line
				}
			}
		}
	}
	return ""
}
