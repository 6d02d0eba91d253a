package lesson

import (
	"slices"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/attempt"
	"github.com/waymark/waymark/internal/digest"
	"github.com/waymark/waymark/internal/redact"
	"github.com/waymark/waymark/internal/shell"
)

// This file says which troubles one attempt shows.

func (c *Collector) toolTroubles(a *waymark.Attempt) []*trouble {
	d := diagnose(a.Result.Text)
	path := ""
	if paths := a.Call.Action.Paths; len(paths) == 1 {
		path = attempt.Relative(c.project.Root, paths[0])
	}
	switch {
	case d.seen&passing != 0:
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

func (c *Collector) pathTrouble(kind Kind, path, output string) []*trouble {
	// Outside the project, only what is in the user's home lasts.
	key := digest.Of(path)
	if path = c.project.Text(path); path == "" || strings.IndexByte("/$", path[0]) >= 0 || strings.HasPrefix(path, "..") || strings.ContainsAny(path, "*?:") {
		return nil
	}
	if strings.HasPrefix(path, "~/.claude/projects/") {
		return nil // the host's own notes and saved outputs
	}
	first, _, _ := strings.Cut(strings.TrimSpace(output), "\n")
	t := &trouble{kind: kind, signature: string(kind) + " " + path, command: path, error: c.project.Excerpt(first, 200), attempt: key}
	if path[0] == '~' {
		t.class = machine
	}
	if kind == RefusedRead {
		t.attempt = wholeRead(path)
	}
	return []*trouble{t}
}

func (c *Collector) shellTroubles(a *waymark.Attempt) []*trouble {
	if found, ran := c.hookTroubles(a); ran {
		return found
	}
	if line := garbledLine(a.Subject, a.Result.Text); line != "" {
		return c.quirkTrouble(misreadText, line, a)
	}
	if line := c.leftBehind(a); line != "" {
		return c.quirkTrouble(leftInFolder, line, a)
	}
	failed := hasFailed(a)
	if !failed && a.Checks != nil && (a.Checks[0].Hidden || a.Outcome == waymark.Unknown) {
		return c.errorTroubles(a, diagnose(a.Result.Text), false)
	} else if !failed {
		d := complaints(a)
		if path, line := c.missingPath(a, d); path != "" {
			return c.pathTrouble(MissingPath, path, line)
		}
		return c.errorTroubles(a, d, false)
	}
	if a.Inspects { // what a search found would hide what it says of itself
		if path, line := c.missingPath(a, complaints(a)); path != "" {
			return c.pathTrouble(MissingPath, path, line)
		}
	}
	d := diagnose(a.Result.Text)
	if d.telling == nil && d.seen&missing != 0 && d.seen&verdict == 0 {
		if path, line := c.missingPath(a, d); path != "" {
			return c.pathTrouble(MissingPath, path, line)
		}
	}
	// A check's verdict is about the code, whatever errors it quotes.
	admit := d.seen&passing == 0 && (a.Checks == nil || d.seen&verdict == 0)
	return append(c.errorTroubles(a, d, admit), c.strayFiles(a, d)...)
}

func (c *Collector) quirkTrouble(q *quirk, line string, a *waymark.Attempt) []*trouble {
	t := &trouble{kind: Error, failed: culprit(c.invocations(a), line, a), attempt: c.commandKey(a)}
	t.command, t.error = t.failed.String(), c.project.Excerpt(cause{line: line, at: -1}.core(), maxLine)
	q.mark(t)
	return []*trouble{t}
}

// complaints finds the errors behind an exit code of 0. Output may show anything, so
// only a line in which a program of the command, or the shell, speaks for itself counts.
func complaints(a *waymark.Attempt) (d diagnosis) {
	if !strings.ContainsAny(a.Subject, "|;\n") && a.Outcome == waymark.Success || a.Reads != nil {
		return d
	}
	for line := range ends(a.Result.Text, briefBytes, briefBytes) {
		speaker, _, ok := strings.Cut(line, ":")
		if speaker = speaker[strings.LastIndexByte(speaker, '/')+1:]; !ok || len(speaker) < 2 || len(speaker) > 16 || strings.ContainsAny(speaker, ". ") {
			continue
		}
		if speaker == "(eval)" || speaker == "zsh" || speaker == "bash" || strings.Contains(a.Subject, speaker+" ") || speaker == "error" && len(a.Result.Text) < 400 {
			said := diagnose(line)
			d.telling, d.errors = said.telling, append(d.errors, said.errors...)
			if d.telling != nil {
				break
			}
		}
	}
	if d.telling == nil && strings.HasPrefix(a.Result.Text, "Unknown ") && strings.Contains(a.Subject, "gh ") {
		d.telling = diagnose(redact.Head(a.Result.Text, briefBytes)).telling // gh does not name itself
	}
	return d
}

// missingPath returns the file that a failed command tried to read, enter or run. A
// command that asks whether one exists has its answer.
func (c *Collector) missingPath(a *waymark.Attempt, d diagnosis) (path, line string) {
	if !slices.ContainsFunc(d.errors, func(e cause) bool { return e.class&missing != 0 }) {
		return "", ""
	}
	probes := []string{"ls", "test", "stat", "rm", "find", "echo", "dir", "del", "get-childitem", "get-item", "remove-item"}
	for _, command := range shell.Parse(a.Call.Action.Command).Commands {
		for _, arg := range command.Args {
			for _, e := range d.errors {
				isPath := strings.ContainsAny(arg, `/\.`) || command.Name == "cd" || strings.Contains(e.line, ": "+arg+": ")
				isProbe := slices.Contains(probes, strings.ToLower(command.Name))
				if e.class&missing != 0 && len(arg) > 2 && isPath && !isProbe && names(e.line, arg) {
					dir := attempt.Resolve(attempt.Resolve(attempt.Resolve("", c.project.Root), a.Call.Action.Dir), command.Dir)
					return attempt.Relative(c.project.Root, attempt.Resolve(dir, arg)), e.line
				}
			}
		}
	}
	return "", ""
}

// names reports whether an error line has a path that a command was given. PowerShell
// prints it in full and with backslashes, however it was typed.
func names(line, path string) bool {
	return strings.Contains(line, path) || strings.Contains(line, `\`+strings.TrimPrefix(strings.ReplaceAll(path, "/", `\`), `.\`)+"'")
}

// errorTroubles makes a trouble of each telling line, or else of the other errors if
// those are admitted.
func (c *Collector) errorTroubles(a *waymark.Attempt, d diagnosis, admit bool) (found []*trouble) {
	causes := d.telling
	if causes == nil && admit {
		if causes = d.errors; causes == nil && d.first != "" && d.lines <= briefLines && d.seen&verdict == 0 && a.Reads == nil {
			causes = []cause{{line: d.first, at: -1}}
		}
	}
	if causes == nil {
		return nil
	}
	calls := c.invocations(a)
	for _, cause := range causes {
		core := c.project.Excerpt(cause.core(), maxLine)
		t := &trouble{kind: Error, class: cause.class, error: core, signature: general(core), failed: culprit(calls, cause.line, a), attempt: c.commandKey(a)}
		for _, v := range calls {
			t.beside = append(t.beside, v.String())
		}
		t.rejected = rejectionOf(t.failed, cause.line)
		q := quirkOf(cause.line, a.Call.Action.Command)
		switch verb := t.failed.verb; {
		case q != nil:
			q.mark(t)
		case cause.class&unformatted != 0 && t.failed.asksAboutLayout():
			continue // it has its answer
		case cause.class&unformatted != 0:
			t.signature = "unformatted"
		case t.rejected.word != "" && cause.at >= 0:
			t.signature = "rejected " + verb + " " + t.rejected.word
		case cause.class&wrongFolder != 0:
			t.signature = "wrong folder " + t.failed.name()
		case strings.Contains(core, "No module named") && isPythonProgram(t.failed.name()):
			t.signature = "missing Python package"
		case strings.HasPrefix(core, "no matches found: ") && !strings.HasPrefix(core, "no matches found: -") && !strings.ContainsAny(core, "?["),
			cause.class&(missing|directory) != 0 && cause.at < 0 && a.Inspects && a.Checks == nil:
			continue // a probe found nothing
		case strings.Contains(core, "HTTP 4"):
			t.signature += " " + t.failed.endpoint()
		case cause.at < 0 && (verb == "git commit" || verb == "git push") && d.lines > briefLines:
			if t.kind, t.signature, t.details = Hook, verb+" "+t.signature, ruleNames(a.Result.Text); d.seen&verdict != 0 && t.details == nil {
				continue // the hook ran the tests, and they failed
			}
		case cause.at < 0:
			t.signature = withoutVersion(t.failed.name()) + " " + t.signature
		}
		if len(found) > 0 && t.kind == Error {
			t.details = []string{general(found[0].error)}
		}
		if t.command = t.failed.String(); !slices.ContainsFunc(found, func(other *trouble) bool { return other.signature == t.signature }) {
			found = append(found, t)
		}
	}
	return found
}

// refusal returns the trouble of a call that a hook, a rule or a sandbox stopped. The
// reason is the signature, whichever call it was given for.
func (c *Collector) refusal(a *waymark.Attempt) []*trouble {
	if found := c.errorTroubles(a, diagnose(a.Result.Text), false); found != nil {
		return found
	}
	reason := a.Result.Text
	failed := culprit(c.invocations(a), reason, a)
	if command := a.Call.Action.Command; command != "" {
		reason = strings.Replace(reason, command, failed.verb, 1)
	}
	reason = c.project.Excerpt(reason, 200)
	if reason == "" || onlyWarns(reason) {
		return nil
	}
	t := &trouble{kind: Hook, error: reason, failed: failed, command: failed.String(), attempt: c.commandKey(a), exact: a.Exact}
	t.signature = "refused " + redact.First(general(reason), 100)
	if opening, _, ok := strings.Cut(reason, ": "+failed.name()+" "); ok {
		t.signature = "refused " + opening + " " + failed.verb // the rest repeats the command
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
	failed := culprit(c.invocations(a), "", a)
	return []*trouble{{kind: Timeout, signature: "timeout " + failed.verb, error: "timed out", failed: failed, command: c.project.Excerpt(a.Subject, 160), attempt: c.commandKey(a)}}
}

// ruleNames returns the codes, such as MD040, that follow a place in a file.
func ruleNames(output string) (names []string) {
	for line := range ends(output, headBytes, tailBytes) {
		if !isPlace(line) {
			continue
		}
		for _, word := range strings.Fields(line)[1:] {
			code, _, _ := strings.Cut(word, "/")
			letters := strings.TrimRight(code, "0123456789")
			if len(code)-len(letters) >= 3 && letters != "" && len(letters) <= 3 && letters == strings.ToUpper(letters) && isLetter(letters[0]) && letters != "TS" && len(names) < 4 && len(word) < 50 && !slices.Contains(names, word) {
				names = append(names, strings.Clone(word))
			}
		}
	}
	return names
}

// strayFiles finds a check failing on files in a scratch folder that it was not
// pointed at.
func (c *Collector) strayFiles(a *waymark.Attempt, d diagnosis) []*trouble {
	if d.seen&verdict == 0 && a.Checks == nil {
		return nil
	}
	for line := range ends(a.Result.Text, headBytes, tailBytes) {
		if !strings.Contains(line, ".test.") && !strings.Contains(line, ".spec.") && !strings.Contains(line, "_test.") && !strings.Contains(line, "/test_") {
			continue
		}
		for word := range strings.FieldsFuncSeq(line, func(r rune) bool { return strings.ContainsRune(" ()'\"", r) }) {
			parts := strings.Split(attempt.Relative(c.project.Root, word), "/")
			if len(parts) < 3 || parts[0] == "" || !is(parts[0], stray) && (parts[0][0] != '.' || !is(parts[1], stray)) || strings.Contains(a.Subject, parts[0]+"/") {
				continue
			}
			folder := parts[0] + "/" + parts[1] + "/"
			if varies(parts[1]) || strings.Contains(parts[1], ".") || len(parts) == 3 {
				folder = parts[0] + "/"
			}
			failed := culprit(c.invocations(a), "", a)
			return []*trouble{{kind: StrayFiles, signature: "stray " + folder, error: folder, failed: failed, command: failed.String(), attempt: c.commandKey(a)}}
		}
	}
	return nil
}
