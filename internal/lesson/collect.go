package lesson

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/attempt"
	"github.com/waymark/waymark/internal/digest"
	"github.com/waymark/waymark/internal/latest"
	"github.com/waymark/waymark/internal/redact"
	"github.com/waymark/waymark/internal/tries"
)

// Bounds on what one agent's session leaves behind.
const (
	maxTroubles  = 2000
	perSignature = 4
	maxWorked    = 50_000
	maxDeeds     = 1000
	maxDeedBytes = 200
	maxRunning   = 16
	maxLatest    = 32
	maxPath      = 1024 // bytes; each folder of a path is hashed
)

// A Kind is a sort of trouble.
type Kind string

// The kinds.
const (
	Error       Kind = "error"
	MissingPath Kind = "missing-path"
	Hook        Kind = "hook"
	RefusedRead Kind = "refused-read"
	StrayFiles  Kind = "stray-files"
	Timeout     Kind = "timeout"
	Request     Kind = "request"
)

// A trouble is one occurrence of something that may be a lesson.
type trouble struct {
	kind      Kind
	signature string
	class     class
	command   string // or the path
	error     string
	details   []string // the rules that a hook named
	call      uint64   // equal in every copy of the call, or 0 if copies cannot be told
	attempt   uint64   // equal for the same command or path in any session
	at        waymark.Evidence
	time      time.Time

	saying   *saying
	quirk    *quirk
	rejected rejection
	rewriter string // the hook that changed files
	reminder bool   // the refused call was let through when it was made again

	refused uint64 // the fingerprint of the call, if a hook stopped it

	line           []invocation // all those of the call
	failed         invocation
	cure           []change
	then           *invocation // in which the cure was seen
	passedByChance bool        // the same command then worked, with nothing done between

	failure *waymark.Attempt // of an unexplained trouble, until its episode ends
	from    start
}

// Notes are what a [Collector] keeps of a session.
type Notes struct {
	project  redact.Project
	troubles []*trouble
	sayings  []*trouble
	deeds    []deed
	worked   map[uint64]bool // the commands that succeeded, and the paths that were there
	flaky    map[string]bool // the checks that failed for no known cause, and passed when they were just run again
}

// A Collector follows one agent.
type Collector struct {
	Notes
	counts    map[string]int
	detector  tries.Detector
	uncured   []*trouble // the latest, whose episodes may go on
	steps     []step     // the latest
	editedAt  int        // the seq of the latest edit
	hasWorked bool
	running   []waymark.Attempt
	folder    string       // where the last cd left the shell
	calls     []invocation // of the present attempt, or nil until they are needed
}

// NewCollector returns a collector for an agent that works in project.
func NewCollector(project redact.Project) *Collector {
	return &Collector{
		Notes:    Notes{project: project, worked: map[uint64]bool{}, flaky: map[string]bool{}},
		counts:   map[string]int{},
		detector: tries.Detector{OnlyFailures: true},
	}
}

// Attempt takes the agent's next attempt.
func (c *Collector) Attempt(a *waymark.Attempt) {
	if !tries.IsWork(a) || a.Result.ByUser {
		return
	}
	a = c.resume(a)
	c.calls, c.hasWorked = nil, true
	// Where the host gives no exit status, as for a command of a Codex script, the output decides.
	failed := a.Outcome == waymark.Failure || tries.Failed(a)
	found := c.troublesOf(a, failed)
	if found != nil || len(c.uncured) > 0 {
		c.followTries(a, found)
	}
	worked := found == nil && !failed && attempt.Finished(a)
	if worked && len(c.worked) < maxWorked {
		c.succeeded(a)
	}
	c.noteDeed(a, worked)
	c.followShell(a)
	for _, t := range found {
		c.add(t, a)
	}
}

// add takes a trouble of an attempt, to wait for the end of its episode.
func (c *Collector) add(t *trouble, a *waymark.Attempt) {
	t.at, t.time = a.Evidence(), cmp.Or(a.Result.Time, a.Call.Time)
	t.call = copyKey(a.Call.ID, a.Call.Time, a.Exact)
	if a.Outcome == waymark.Denied {
		t.refused = a.Exact
	}
	if t.isUnexplained() || c.keep(t) {
		c.uncured = latest.Append(c.uncured, t, maxLatest)
	}
}

// keep reports whether there was room for a trouble in the notes.
func (c *Collector) keep(t *trouble) bool {
	if c.counts[t.signature] >= perSignature || len(c.troubles) >= maxTroubles {
		return false
	}
	c.counts[t.signature]++
	c.troubles = append(c.troubles, t)
	return true
}

// copyKey identifies a call across forks and resumed copies. A host's own IDs are
// long and random; a short one, such as "c1", needs the time beside it.
func copyKey(id string, at time.Time, exact uint64) uint64 {
	switch {
	case len(id) >= 20:
		return digest.Add(exact, id)
	case !at.IsZero():
		return digest.Add(digest.Mix(exact, uint64(at.UnixNano())), id)
	}
	return 0
}

// resume returns a poll as the command that it polls, with the poll's output.
func (c *Collector) resume(a *waymark.Attempt) *waymark.Attempt {
	if a.Running && a.Call.Action.Kind == waymark.Shell {
		started := *a
		started.Result = waymark.ToolResult{}
		c.running = latest.Append(c.running, started, maxRunning)
	}
	i := slices.IndexFunc(c.running, func(r waymark.Attempt) bool { return r.Call.ID == a.Call.Continues })
	if i < 0 || a.Call.Continues == "" {
		return a
	}
	resumed := c.running[i]
	resumed.Result, resumed.Outcome, resumed.Running = a.Result, a.Outcome, a.Running
	if code := a.Result.ExitCode; code != nil && *code != 0 {
		resumed.Outcome = waymark.Failure // the poll itself did not fail
	}
	return &resumed
}

// A deed is a command that ran, or a file that was written.
type deed struct {
	text   string // not masked
	isFile bool
	worked bool // it is a command that worked, and text is all of it
	from   start
	call   uint64
	at     waymark.Evidence
}

func (c *Collector) noteDeed(a *waymark.Attempt, worked bool) {
	isCommand := a.Call.Action.Kind == waymark.Shell
	if a.Outcome == waymark.Denied || len(c.deeds) >= maxDeeds || !isCommand && !tries.Edits(a) {
		return
	}
	d := deed{from: c.startOf(a), call: copyKey(a.Call.ID, a.Call.Time, a.Exact), at: a.Evidence()}
	if isCommand {
		first, _, _ := strings.Cut(a.Subject, "\n")
		d.text = strings.Clone(redact.HeadWords(first, maxDeedBytes))
		d.worked = worked && len(d.text) == len(a.Subject)
		c.deeds = append(c.deeds, d)
		return
	}
	for _, file := range a.Writes {
		d.text, d.isFile = attempt.Relative(c.project.Root, file), true
		c.deeds = append(c.deeds, d)
	}
}

func (c *Collector) succeeded(a *waymark.Attempt) {
	if a.Call.Action.Kind == waymark.Shell {
		c.worked[commandKey(a)] = true
	}
	for _, read := range a.Reads {
		c.exists(read.Path)
		if read.First == 1 && read.Last == 0 {
			c.worked[wholeRead(attempt.Relative(c.project.Root, read.Path))] = true
		}
	}
	for _, path := range a.Call.Action.Paths {
		c.exists(path)
	}
}

// exists notes that a path is there, and so are its folders.
func (c *Collector) exists(path string) {
	path = redact.Head(attempt.Relative(c.project.Root, path), maxPath)
	for !c.worked[digest.Of(path)] {
		c.worked[digest.Of(path)] = true
		path = path[:max(strings.LastIndexByte(path, '/'), 0)]
	}
}

func wholeRead(path string) uint64 { return digest.Add(1, path) }

// commandKey is equal for a command line wherever the project is checked out, and
// however its output is trimmed.
func commandKey(a *waymark.Attempt) uint64 {
	line := a.Subject
	if strings.HasPrefix(line, "cd ") {
		_, line, _ = strings.Cut(line, " && ")
	}
	line, _, _ = strings.Cut(line, " |")
	return digest.Add(2, strings.TrimSuffix(strings.TrimSpace(cmp.Or(line, a.Subject)), " 2>&1"))
}
