package attempt

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/ascii"
	"github.com/waymark/waymark/internal/digest"
	"github.com/waymark/waymark/internal/rawjson"
	"github.com/waymark/waymark/internal/redact"
	"github.com/waymark/waymark/internal/shell"
)

const (
	maxSubject = 512
	maxScratch = 32 << 10 // one huge call must not leave its buffers behind
)

// describe works out all that can be known about a call before its result.
func (j *Joiner) describe(call waymark.ToolCall) *open {
	j.scratch = append(j.scratch[:0], call.Args...)
	args, err := j.parser.Parse(j.scratch)
	if cap(j.scratch) > maxScratch {
		defer func() { j.scratch, j.parser = nil, rawjson.Parser{} }()
	}
	text := args.Text()
	if err != nil {
		text = call.Args
	}
	known := findKnown(args)
	if call.Action.Kind == "" {
		dir := call.Action.Dir
		call.Action = inferAction(call.Tool, known, text)
		if dir != "" {
			call.Action.Dir = Resolve(cleanPath(dir), call.Action.Dir)
		}
	}
	o := j.spare
	j.spare = nil
	if o == nil {
		o = new(open)
	}
	*o = open{Attempt: waymark.Attempt{Call: call, Outcome: waymark.Unresolved}}
	o.background = known.background
	action := &o.Call.Action
	dir := Resolve(j.cwd, action.Dir)
	action.Paths = resolveAll(dir, action.Paths)
	switch action.Kind {
	case waymark.Shell:
		j.describeShell(o, dir)
	case waymark.Read:
		o.Inspects = true
		for _, file := range action.Paths {
			o.Reads = append(o.Reads, excerpt(file, action.First, action.Last))
		}
	case waymark.Write:
		o.Idle = known.before.Exists() && bytes.Equal(known.before.Bytes(), known.after.Bytes())
		if !o.Idle {
			o.Changes, o.Writes = true, action.Paths
		}
	case waymark.Inspect:
		o.Inspects = true
	case waymark.Wait:
		o.Waits = true
	default:
	}
	for _, file := range action.Paths {
		o.Target += digest.Of(j.withoutTemporary(file))
	}
	j.fingerprint(o, args, err == nil)
	if known.code.Kind() == rawjson.String && kindByName(call.Tool) == waymark.Shell {
		// As with a command line, what stands beside the program is a label or a limit.
		o.Intent = digest.Add(o.Target, withoutComments(known.code.Text()))
	}
	o.Subject = cmp.Or(action.Command, known.query.Text())
	isPath := o.Subject == "" && len(action.Paths) > 0
	if isPath {
		o.Subject = Relative(j.cwd, action.Paths[0])
	}
	if j.Lean {
		areClear := o.maskPaths()
		if !isPath || !areClear {
			// What follows a password may be what shows it to be one, so more is masked than is kept.
			o.Subject = redact.Secrets(redact.HeadWords(o.Subject, 2*maxSubject))
		}
	}
	o.Subject = redact.HeadWords(o.Subject, maxSubject)
	return o
}

func (j *Joiner) describeShell(o *open, dir string) {
	line := shell.Parse(o.Call.Action.Command)
	o.Changes, o.Inspects = line.Effect == shell.Changes, line.Effect == shell.Inspects
	o.Waits, o.Idle, o.Writes = line.Waits, line.Idle, resolveAll(dir, line.Writes)
	o.question = questionOf(line)
	o.background = o.background || line.Background
	if !j.Lean {
		o.Goal = line.Goal()
	}
	// Many shells live on between calls, so a line that ends by moving or by
	// setting a variable changes what the next one means.
	if n := len(line.Commands); n > 0 && changesTheShell(line.Commands[n-1].Name) {
		o.Inspects = false
	}
	if line.OnlyReads {
		for _, read := range line.Reads {
			o.Reads = append(o.Reads, excerpt(Resolve(dir, read.Path), read.First, read.Last))
		}
	}
	for _, check := range line.Checks {
		command := redact.HeadWords(check.Text, maxSubject)
		o.Checks = append(o.Checks, waymark.Check{Kind: string(check.Kind), Command: command, Hidden: check.Hidden})
	}
	// Two commands can differ in a few letters and still be about different
	// things, so whatever looks like a file counts towards the target.
	for _, read := range o.Reads {
		o.Target += digest.Of(j.withoutTemporary(read.Path))
	}
	for _, command := range line.Commands {
		for _, arg := range command.Args {
			if o.Reads == nil && looksLikeFile(arg) {
				o.Target += digest.Of(j.withoutTemporary(strings.TrimPrefix(arg, "./")))
			}
		}
	}
}

func looksLikeFile(arg string) bool {
	const maxExtension = len(".swift")
	ext := path.Ext(arg)
	named := len(ext) > 1 && len(ext) <= maxExtension && ascii.IsLetter(ext[1]) || strings.Contains(arg, "/")
	return named && arg[0] != '-' && !strings.ContainsAny(arg, " \n=(*:")
}

func excerpt(file string, first, last int) waymark.Excerpt {
	return waymark.Excerpt{Path: file, First: cmp.Or(first, 1), Last: last}
}

// isDescription reports whether key is a shell tool's note to the user, which
// the model rewords freely.
func isDescription(key rawjson.Value) bool {
	word := string(key.Word())
	return word == "description" || word == "justification" || word == "explanation"
}

// isIncidental reports whether key says why or how patiently a call is made,
// rather than what it does.
func isIncidental(key rawjson.Value, kind waymark.ActionKind) bool {
	switch string(key.Word()) {
	case "explanation", "justification", "rationale", "reasoning", "reason",
		"timeout", "timeout_ms", "timeoutMs", "task_progress":
		return true
	}
	return kind != waymark.Other && isDescription(key)
}

func changesTheShell(program string) bool {
	return slices.Contains([]string{"cd", "pushd", "popd", "export", "unset", "Set-Location"}, program)
}
