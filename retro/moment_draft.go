package retro

import (
	"cmp"
	"slices"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/lesson"
	"github.com/waymark/waymark/internal/rawjson"
	"github.com/waymark/waymark/internal/redact"
)

const (
	// momentWidth is how many characters a line of a moment has at most.
	momentWidth = 300
	// maxScriptNames is how many of its calls the subject of a script names.
	maxScriptNames = 4
	// maxArguments is the size above which arguments are shown as they are, and not by key.
	maxArguments = 1 << 20
	// ellipsis stands for lines that are left out.
	ellipsis = "…"
)

// An extent says how much of a text a moment keeps, at its start and again at its end.
type extent struct{ bytes, lines int }

// A passage is the two ends of a text, not yet masked. The tail is empty if the head is all.
type passage struct{ head, tail string }

func (e extent) cut(text string) passage {
	if len(text) <= 2*e.bytes {
		return passage{head: strings.Clone(text)}
	}
	return passage{redact.HeadWords(text, e.bytes), strings.Clone(text[len(text)-e.bytes:])}
}

// show masks a passage, and then keeps its first and last lines.
func (e extent) show(p passage, mask redact.Project) []string {
	head := mask.Lines(p.head, max(momentWidth, e.bytes/e.lines))
	if p.tail == "" && len(head) <= 2*e.lines+1 {
		return head
	}
	tail := head
	if p.tail != "" {
		// The cut may have parted a secret from its name, which can stand on the line above.
		// So the line that it went through goes, and the next is read but not shown.
		_, whole, _ := strings.Cut(p.tail, "\n")
		tail = mask.Lines(whole, momentWidth)
		tail = tail[min(len(tail), 1):]
	}
	return slices.Concat(head[:min(len(head), e.lines)], []string{ellipsis}, tail[max(len(tail)-e.lines, 0):])
}

// A draft is a [Moment] whose text is not masked yet. Most are never shown, and masking
// is what takes time.
type draft struct {
	Moment
	input, text passage
	extent      extent
	inScript    bool // a script made the call
	wraps       bool // it is a script that made calls
}

// draftOverhead is about the size of a draft without its text.
const draftOverhead = 400

func (d *draft) size() int {
	texts := len(d.input.head) + len(d.input.tail) + len(d.text.head) + len(d.text.tail)
	return draftOverhead + texts + len(d.Subject) + len(d.Error)
}

func (d *draft) masked(mask redact.Project) Moment {
	m := d.Moment
	m.Agent, m.Tool = mask.Excerpt(m.Agent, maxExcerpt), mask.Excerpt(m.Tool, maxExcerpt)
	m.ID = mask.Excerpt(m.ID, maxExcerpt)
	m.Subject, m.Error = mask.Excerpt(m.Subject, momentWidth), mask.Excerpt(m.Error, momentWidth)
	m.Input, m.Text = d.extent.show(d.input, mask), d.extent.show(d.text, mask)
	if len(m.Input) == 1 && m.Input[0] == m.Subject {
		m.Input = nil
	}
	return m
}

// A draftSink is what drafts are made for.
type draftSink interface {
	// extentOf says how much text to keep of a moment, of which all else is known.
	extentOf(*Moment) extent
	add(*draft)
}

// withDrafts returns the settings with one more rule, which finds nothing and gives the
// sink a draft of each moment.
func withDrafts(cfg Config, sink draftSink) Config {
	rule := Rule{ID: "moments", SeesInherited: true, New: func(pass *Pass) Observer {
		return &drafter{pass: pass, sink: sink, scripts: map[string]*scriptCalls{}}
	}}
	cfg.Rules = append(slices.Clip(cfg.Rules), rule)
	return cfg
}

type drafter struct {
	pass    *Pass
	sink    draftSink
	scripts map[string]*scriptCalls // by ID, until their results
}

// scriptCalls is what a script has run so far.
type scriptCalls struct {
	names  []string
	failed *draft // the first that did
}

func (*drafter) Findings() []Finding { return nil }

func (r *drafter) Event(event waymark.Event) {
	at := event.Where()
	m := Moment{Evidence: at.Evidence(), Time: at.Time, Agent: at.Agent}
	text := ""
	switch e := event.(type) {
	case waymark.UserMessage:
		m.Kind, text = UserMoment, e.Text
		if e.Injected {
			m.Kind = InjectedMoment
		}
	case waymark.AssistantMessage:
		m.Kind, m.Usage, text = AssistantMoment, e.Usage, e.Text
	case waymark.Compaction:
		if at.Inherited {
			return
		}
		m.Kind, text = CompactionMoment, e.Summary
	case waymark.Boundary:
		m.Kind, m.Subject = BoundaryMoment, redact.HeadWords(e.Reason, maxExcerpt)
	default:
		return
	}
	d := &draft{Moment: m, extent: r.sink.extentOf(&m)}
	d.text = d.extent.cut(strings.TrimSpace(text))
	r.sink.add(d)
}

func (r *drafter) Attempt(a *waymark.Attempt) {
	d := &draft{inScript: a.Call.Script != "", Moment: Moment{
		Evidence: a.Evidence(), Kind: CallMoment, Time: a.Call.Time, Agent: a.Call.Agent,
		ID: a.Call.ID, Tool: a.Call.Tool, Subject: a.Name(), Outcome: a.Outcome, ExitCode: a.Result.ExitCode,
		Tokens: r.pass.ResultTokens(a),
	}}
	if a.Outcome == waymark.Failure || a.Outcome == waymark.Denied && !a.Result.ByUser {
		d.Error = lesson.Cause(a.Result.Text)
	}
	input := inputOf(a.Call)
	if a.Call.Continues != "" && a.Goal != "" {
		d.Subject = a.Goal // a poll is known by the command that it waits for
		input = a.Goal + "\n" + input
	}
	if d.inScript {
		r.noteInScript(a.Call.Script, d)
	} else if calls := r.scripts[a.Call.ID]; calls != nil {
		delete(r.scripts, a.Call.ID)
		calls.describe(d)
	}
	d.extent = r.sink.extentOf(&d.Moment)
	d.input, d.text = d.extent.cut(input), d.extent.cut(a.Result.Text)
	r.sink.add(d)
}

func (r *drafter) noteInScript(script string, d *draft) {
	calls := r.scripts[script]
	if calls == nil {
		calls = &scriptCalls{}
		r.scripts[script] = calls
	}
	switch {
	case len(calls.names) < maxScriptNames:
		calls.names = append(calls.names, d.Subject)
	case len(calls.names) == maxScriptNames:
		calls.names = append(calls.names, ellipsis)
	}
	if calls.failed == nil && d.Outcome == waymark.Failure {
		calls.failed = d
	}
}

// describe names a script for its calls. It has failed if one of them has.
func (c *scriptCalls) describe(script *draft) {
	script.wraps, script.Subject = true, strings.Join(c.names, " ; ")
	if c.failed != nil && script.Outcome == waymark.Success {
		script.Outcome, script.Error = waymark.Failure, c.failed.Error
	}
}

// inputOf returns the command of a call, or else its arguments with a key on each line.
func inputOf(call waymark.ToolCall) string {
	if call.Action.Kind == waymark.Shell || len(call.Args) > maxArguments {
		return cmp.Or(call.Action.Command, call.Args)
	}
	arguments, err := new(rawjson.Parser).Parse([]byte(call.Args))
	if err != nil || arguments.Kind() != rawjson.Object {
		return call.Args
	}
	var lines []string
	for key, value := range arguments.Fields() {
		text := value.Raw()
		if value.Kind() == rawjson.String {
			text = value.Text()
		}
		lines = append(lines, key.Text()+": "+text)
	}
	return strings.Join(lines, "\n")
}
