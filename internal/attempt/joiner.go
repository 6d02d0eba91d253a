// Package attempt joins calls to their results, and works out what each call did
// and the fingerprints by which it is compared with others.
package attempt

import (
	"cmp"
	"container/list"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/digest"
	"github.com/waymark/waymark/internal/latest"
	"github.com/waymark/waymark/internal/rawjson"
	"github.com/waymark/waymark/internal/redact"
)

// A Joiner follows the calls of one agent.
type Joiner struct {
	// Lean is for a joiner that may be saved. It masks the Subject and the paths of each
	// call, drops arguments over 32 KiB, and does not count the rest against its budget.
	Lean bool

	cwd       string
	settings  Options
	temporary []string // the temporary prefixes, longest first
	parser    rawjson.Parser
	scratch   []byte
	spare     *open // the latest to be closed, which the next call reuses

	budget  int       // bytes that open calls may hold
	held    int       // bytes that they do hold
	waiting list.List // of *open, oldest first
	byID    map[string]*list.Element

	response, turn, step int   // of the latest call
	jobs                 []job // the latest commands that may still be running
}

// Options say what is left out when calls are compared.
type Options struct {
	VolatileArgumentKeys  []string
	TemporaryPathPrefixes []string
}

const (
	maxJobs     = 8
	maxLeanText = 32 << 10
)

// A job lends its command line to the calls that poll it.
type job struct{ id, subject, goal string }

// An open call has no result yet.
type open struct {
	waymark.Attempt
	question   question
	background bool // the call asks for its job to go on after it returns
	size       int
}

// NewJoiner returns a joiner that gives up on the oldest open calls when all of
// them together hold more than budget bytes.
func NewJoiner(header waymark.Header, cfg Options, budget int) *Joiner {
	j := &Joiner{cwd: cleanPath(header.Cwd), settings: cfg, budget: budget, byID: map[string]*list.Element{}}
	for _, prefix := range cfg.TemporaryPathPrefixes {
		j.temporary = append(j.temporary, cmp.Or(strings.TrimRight(prefix, `/\`), prefix))
	}
	slices.SortStableFunc(j.temporary, func(a, b string) int { return len(b) - len(a) })
	return j
}

// Call opens an attempt. It also returns the attempts that it gave up on to make
// room, or because they had the same ID.
func (j *Joiner) Call(call waymark.ToolCall) (opened *waymark.Attempt, unresolved []*waymark.Attempt) {
	if twin, ok := j.byID[call.ID]; ok {
		unresolved = append(unresolved, &j.remove(twin).Attempt)
	}
	o := j.describe(call)
	if i := slices.IndexFunc(j.jobs, func(job job) bool { return job.id == call.Continues }); i >= 0 && o.Subject == "" {
		o.Subject, o.Goal = j.jobs[i].subject, j.jobs[i].goal
	}
	if element, ok := j.byID[call.Script]; ok {
		script := element.Value.(*open)
		o.Response = script.Response
		if !script.Wraps {
			script.Wraps, script.Subject, script.Goal = true, o.Name(), o.Goal
		} else if len(script.Subject) < maxSubject-utf8.UTFMax {
			script.Subject = redact.HeadWords(script.Subject+"; "+o.Name(), maxSubject)
		}
	} else {
		if call.Step == 0 || call.Step != j.step || call.Turn != j.turn {
			j.response++
		}
		o.Response, j.turn, j.step = j.response, call.Turn, call.Step
	}
	o.size = o.measure()
	switch text := len(o.Call.Args) + len(o.Call.Action.Command); {
	case !j.Lean:
		o.size += text
	case text > maxLeanText:
		o.Call.Args, o.Call.Action.Command = "", ""
	}
	j.hold(o)
	for j.held > j.budget && j.waiting.Len() > 1 {
		unresolved = append(unresolved, &j.remove(j.waiting.Front()).Attempt)
	}
	return &o.Attempt, unresolved
}

// Result closes the attempt that result answers. It returns nil if none is open.
// The attempt is valid until the joiner is next used.
func (j *Joiner) Result(result waymark.ToolResult) *waymark.Attempt {
	element, ok := j.byID[result.ID]
	if !ok {
		return nil
	}
	o := j.remove(element)
	j.spare = o
	o.Result = result
	o.decideOutcome()
	if o.Outcome == waymark.Unknown && (o.Call.Action.Kind == waymark.Shell || o.Wraps) {
		j.jobs = latest.Append(j.jobs, job{o.Call.ID, o.Subject, o.Goal}, maxJobs)
	}
	if len(o.Reads) > 0 && Finished(&o.Attempt) {
		o.Output = contentHash(result.Text, o.Reads[0].First)
	} else if !o.Wraps {
		o.Output = o.fingerprintOutput(j.withoutTemporary(result.Text))
	}
	for _, image := range result.Images {
		o.Output = digest.Add(o.Output, image)
	}
	return &o.Attempt
}

// Open returns the attempts that have no result yet, oldest first.
func (j *Joiner) Open() []*waymark.Attempt {
	var attempts []*waymark.Attempt
	for element := j.waiting.Front(); element != nil; element = element.Next() {
		attempts = append(attempts, &element.Value.(*open).Attempt)
	}
	return attempts
}

// Identify returns the fingerprints of a call, without opening an attempt.
func (j *Joiner) Identify(call waymark.ToolCall) waymark.Fingerprints {
	return j.describe(call).Fingerprints
}

func (j *Joiner) hold(o *open) {
	j.held += o.size
	j.byID[o.Call.ID] = j.waiting.PushBack(o)
}

func (j *Joiner) remove(element *list.Element) *open {
	o := j.waiting.Remove(element).(*open)
	delete(j.byID, o.Call.ID)
	j.held -= o.size
	return o
}

// measure returns roughly how much memory the call holds, besides its text.
func (o *open) measure() int {
	const structs, pathHeader, entryHeader = 900, 16, 32
	n := structs + len(o.Call.ID) + len(o.Subject)
	for _, value := range o.Values {
		n += entryHeader + len(value.Text)
	}
	for _, path := range o.Writes {
		n += pathHeader + len(path)
	}
	for _, read := range o.Reads {
		n += entryHeader + len(read.Path)
	}
	return n
}
