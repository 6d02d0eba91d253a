package lesson

import (
	"slices"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/anyof"
	"github.com/waymark/waymark/internal/attempt"
	"github.com/waymark/waymark/internal/digest"
	"github.com/waymark/waymark/internal/redact"
	"github.com/waymark/waymark/internal/shell"
	"github.com/waymark/waymark/internal/tries"
)

// This file says which troubles one attempt shows.

func (c *Collector) troublesOf(a *waymark.Attempt, failed bool) []*trouble {
	switch {
	case a.Outcome == waymark.Interrupted:
		return c.timeout(a)
	case a.Outcome == waymark.Denied:
		return c.refusal(a)
	case a.Call.Action.Kind == waymark.Shell:
		return c.shellTroubles(a, failed)
	case a.Outcome == waymark.Failure:
		return c.toolTroubles(a)
	}
	return nil
}

func (c *Collector) toolTroubles(a *waymark.Attempt) []*trouble {
	d := diagnose(a.Result.Text)
	path := ""
	if paths := a.Call.Action.Paths; len(paths) == 1 {
		path = attempt.Relative(c.project.Root, paths[0])
	}
	switch {
	case d.seen&(passing|testsRan) != 0:
		return nil
	case path != "" && d.seen&tooLarge != 0:
		return c.pathTrouble(RefusedRead, path, a.Result.Text)
	case path != "" && d.seen&missing != 0 && a.Call.Action.Kind != waymark.Write:
		return c.pathTrouble(MissingPath, path, a.Result.Text)
	case d.seen&directory != 0, a.Call.Action.Kind == waymark.Write, a.Call.Action.Kind == waymark.Wait:
		return nil
	}
	return c.errorTroubles(a, d, true)
}

// isPassingPath matches a pattern, a host's own notes and saved outputs, and what lies
// outside both the project and the user's home.
var isPassingPath = containing(`^$`, `[*?:]`, `^~/\.claude/projects/`, `^([/$]|\.\.)`)

func (c *Collector) pathTrouble(kind Kind, path, output string) []*trouble {
	key := digest.Of(path)
	path = c.project.Text(path)
	if isPassingPath(path) {
		return nil
	}
	first, _, _ := strings.Cut(strings.TrimSpace(output), "\n")
	t := &trouble{kind: kind, signature: string(kind) + " " + path, command: path, attempt: key}
	t.error = c.project.Excerpt(first, maxLine)
	if path[0] == '~' {
		t.class = machine
	}
	if kind == RefusedRead {
		t.attempt = wholeRead(path)
	}
	return []*trouble{t}
}

func (c *Collector) shellTroubles(a *waymark.Attempt, failed bool) []*trouble {
	if found, ran := c.hookTroubles(a); ran {
		return found
	}
	if line := garbledLine(a.Subject, a.Result.Text); line != "" {
		return c.quirkTrouble(misreadText, line, a)
	}
	if line := c.leftBehind(a); line != "" {
		return c.quirkTrouble(leftInFolder, line, a)
	}
	if !failed {
		return c.hiddenTroubles(a)
	}
	if a.Inspects { // what a search found would hide what it says of itself
		if found, ok := c.missingPath(a, complaints(a)); ok {
			return found
		}
	}
	d := diagnose(a.Result.Text)
	if d.telling == nil && d.seen&verdict == 0 {
		if found, ok := c.missingPath(a, d); ok {
			return found
		}
	}
	// A check's verdict is about the code, whatever errors it quotes.
	admit := d.seen&(passing|testsRan) == 0 && (a.Checks == nil || d.seen&verdict == 0)
	if found := append(c.errorTroubles(a, d, admit), c.strayFiles(a, d)...); found != nil {
		return found
	}
	return c.unexplainedTrouble(a, d)
}

// hiddenTroubles finds what went wrong in a command that seemed to work.
func (c *Collector) hiddenTroubles(a *waymark.Attempt) []*trouble {
	// A search that is not installed fails in PowerShell with the status of one that found nothing.
	code := a.Result.ExitCode
	hasStatus := a.Outcome == waymark.Success && (code == nil || *code == 0)
	switch {
	case a.Checks != nil && (a.Checks[0].Hidden || !hasStatus):
		d := diagnoseEnds(a.Result.Text, briefBytes, briefBytes)
		if d.telling != nil || d.lines > briefLines && hasStatus || d.seen&(verdict|passing) != 0 {
			return c.errorTroubles(a, d, false)
		}
	case hasStatus && (a.Reads != nil || !strings.ContainsAny(a.Subject, "|;\n")):
		return nil
	}
	d := complaints(a)
	if found, ok := c.missingPath(a, d); ok {
		return found
	}
	return c.errorTroubles(a, d, !tries.Browses(a))
}

func (c *Collector) quirkTrouble(q *quirk, line string, a *waymark.Attempt) []*trouble {
	t := c.newTrouble(Error, a, line)
	t.error = c.project.Excerpt(cause{line: line, at: -1}.core(), maxLine)
	q.mark(t)
	return []*trouble{t}
}

// complaints returns only the lines in which a program of the command, or the shell,
// speaks for itself, since the rest of the output may show anything.
func complaints(a *waymark.Attempt) (d diagnosis) {
	text := a.Result.Text
	if strings.HasPrefix(text, "Unknown ") { // some programs do not name themselves
		return diagnoseEnds(text, briefBytes, 0)
	}
	// A few lines from a command that shows no files are its own, signed or not.
	isOwn := len(text) < briefBytes && !tries.Browses(a)
	for line := range ends(text, briefBytes, briefBytes) {
		speaker := speakerOf(line)
		isSigned := speaker != "" && (isShell(speaker) || strings.Contains(a.Subject, speaker+" "))
		if isSigned || speaker == "error" && len(text) < briefBytes || isOwn && opensWithFailure(line) {
			said := diagnose(line)
			d.telling = append(d.telling, said.telling...)
			d.errors = append(d.errors, said.errors...)
		}
	}
	return d
}

var failureOpenings = []string{
	"error", "[error]", "fatal", "cannot ", "can't ", "could not ", "couldn't ",
	"unable to ", "failed to ", "http 4", "错误", "无法",
}

func opensWithFailure(line string) bool {
	return slices.ContainsFunc(failureOpenings, func(opening string) bool {
		return len(line) >= len(opening) && strings.EqualFold(line[:len(opening)], opening)
	})
}

// speakerOf returns the program that a line opens with, as in "cat: …", PowerShell's
// "cat : …" and cmd's "'cat' …", or else "".
func speakerOf(line string) string {
	speaker, _, _ := strings.Cut(line, ":")
	if quoted, ok := strings.CutPrefix(line, "'"); ok {
		speaker, _, _ = strings.Cut(quoted, "' ")
	}
	speaker = strings.TrimSuffix(speaker[strings.LastIndexByte(speaker, '/')+1:], " ")
	if strings.ContainsAny(speaker, ". ") {
		return ""
	}
	return speaker
}

// probes are the programs that ask whether a file is there, or do not mind.
var probes = []string{"ls", "test", "stat", "rm", "find", "echo", "dir", "del", "get-childitem", "get-item", "remove-item"}

// missingPath returns the trouble of a file that a command tried to read, enter or run.
// It sets ok even for a file that makes no lesson.
func (c *Collector) missingPath(a *waymark.Attempt, d diagnosis) (found []*trouble, ok bool) {
	for _, e := range d.errors {
		if e.class&missing == 0 {
			continue
		}
		for _, command := range shell.Parse(a.Call.Action.Command).Commands {
			i := slices.IndexFunc(command.Args, func(arg string) bool {
				isPath := strings.ContainsAny(arg, `/\.`) || strings.Contains(e.line, ": "+arg+": ")
				return len(arg) > 2 && isPath && names(e.line, arg)
			})
			if i < 0 || slices.Contains(probes, strings.ToLower(command.Name)) {
				continue
			}
			path := ""
			for _, step := range []string{c.project.Root, a.Call.Action.Dir, command.Dir, command.Args[i]} {
				path = attempt.Resolve(path, step)
			}
			return c.pathTrouble(MissingPath, attempt.Relative(c.project.Root, path), e.line), true
		}
	}
	return nil, false
}

// names reports whether an error line has a path that a command was given. PowerShell
// prints it in full and with backslashes, however it was typed.
func names(line, path string) bool {
	return strings.Contains(line, path) || strings.Contains(line, `\`+strings.TrimPrefix(strings.ReplaceAll(path, "/", `\`), `.\`)+"'")
}

// refusal returns the trouble of a call that a hook, a rule or a sandbox stopped. The
// reason is the signature, whichever call it was given for.
func (c *Collector) refusal(a *waymark.Attempt) []*trouble {
	if found := c.errorTroubles(a, diagnose(a.Result.Text), false); found != nil {
		return found
	}
	const longestReason, longestSignature = 200, 100
	reason := a.Result.Text
	t := c.newTrouble(Hook, a, reason)
	if command := a.Call.Action.Command; command != "" {
		reason = strings.Replace(reason, command, t.failed.verb, 1)
	}
	t.error = c.project.Excerpt(reason, longestReason)
	if t.error == "" || onlyWarns(t.error) {
		return nil
	}
	t.signature = "refused " + redact.First(general(t.error), longestSignature)
	if opening, _, ok := strings.Cut(t.error, ": "+t.failed.name()+" "); ok {
		t.signature = "refused " + opening + " " + t.failed.verb // the rest repeats the command
	}
	return []*trouble{t}
}

// onlyWarns matches a hook that stops a call just to have its notice read.
var onlyWarns = containing(`(?i)\b(warning|reminder):`)

// timeout returns the trouble of a command that was not meant to wait and ran out of time.
func (c *Collector) timeout(a *waymark.Attempt) []*trouble {
	if a.Call.Action.Kind != waymark.Shell || a.Waits || !strings.Contains(a.Result.Seen(), "timed out") {
		return nil
	}
	t := c.newTrouble(Timeout, a, "")
	t.signature, t.error = "timeout "+t.failed.verb, "timed out"
	t.command = c.project.Excerpt(a.Subject, maxError) // any part of it may be the slow one
	return []*trouble{t}
}

// strayFiles finds a check failing on tests in a scratch folder that it was not pointed at.
func (c *Collector) strayFiles(a *waymark.Attempt, d diagnosis) []*trouble {
	if d.seen&verdict == 0 && a.Checks == nil {
		return nil
	}
	for line := range ends(a.Result.Text, headBytes, tailBytes) {
		if !anyof.In(line, ".test.", ".spec.", "_test.", "/test_") {
			continue
		}
		for word := range strings.FieldsFuncSeq(line, func(r rune) bool { return strings.ContainsRune(" ()'\"", r) }) {
			folder := scratchFolder(attempt.Relative(c.project.Root, word))
			if folder != "" && !strings.Contains(a.Subject, folder) {
				t := c.newTrouble(StrayFiles, a, "")
				t.signature, t.error = "stray "+folder, folder
				return []*trouble{t}
			}
		}
	}
	return nil
}

// scratchFolder returns the folder of copies that a file lies in, such as tmp/clones/ or
// .claude/worktrees/, or "". It stops short of the name of one copy.
func scratchFolder(file string) string {
	parts := strings.Split(file, "/")
	switch {
	case len(parts) < 3:
		return ""
	case is(parts[0], stray) && (len(parts) == 3 || varies(parts[1])):
		return parts[0] + "/"
	case is(parts[0], stray), strings.HasPrefix(parts[0], ".") && is(parts[1], stray):
		return parts[0] + "/" + parts[1] + "/"
	}
	return ""
}
