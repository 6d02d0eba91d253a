package retro

import (
	"fmt"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/compaction"
)

// LostConstraint is R6: a compaction dropped or changed one of the user's sure
// constraints, or a pinned one. Each is reported once, at the compaction that lost
// it, with the first later call that seems to break it. So are words or an approval that
// a summary ascribes to the user, and that no message holds.
func LostConstraint() Rule {
	return Rule{ID: "R6", Title: "Lost constraint", SeesInherited: true, SavedOnly: true, New: func(p *Pass) Observer {
		auditor, _ := compaction.NewAuditor(p.Header, p.Config.Audit) // the analysis has validated it
		auditor.Home, auditor.Once = p.Config.Home, true
		return &lostConstraints{pass: p, auditor: auditor, unbroken: map[string]int{}, unverifiable: map[string]bool{}}
	}}
}

// The events that wait for a compaction may take this many bytes, with an overhead for each.
const (
	maxUnread     = 2 << 20
	eventOverhead = 300
)

type lostConstraints struct {
	pass          *Pass
	auditor       *compaction.Auditor
	unread        []waymark.Event
	unreadBytes   int
	injectedBytes int // among the unread, and not in unreadBytes
	found         []Finding
	unbroken      map[string]int // the finding of each constraint that no call has broken
	unverifiable  map[string]bool
	firstDoubt    compaction.Record
}

// Event puts off reading messages until a compaction needs them, as most sessions
// have none. Once a constraint is lost, a message may lift it before the next call.
func (c *lostConstraints) Event(event waymark.Event) {
	switch e := event.(type) {
	case waymark.UserMessage:
		if e.Injected {
			c.holdInjected(e)
			return
		}
		c.unreadBytes += len(e.Text)
	case waymark.ToolCall:
		c.unreadBytes += len(e.Args) + len(e.Action.Command)
	case waymark.Boundary, waymark.Compaction:
	default:
		return
	}
	c.unread = append(c.unread, event)
	c.unreadBytes += eventOverhead
	_, compacts := event.(waymark.Compaction)
	if !compacts && c.unreadBytes < maxUnread && len(c.unbroken) == 0 {
		return
	}
	if c.pass.engine.hasGaps {
		c.auditor.Missed()
	}
	for _, event := range c.unread {
		c.audit(event)
	}
	c.unread, c.unreadBytes, c.injectedBytes = nil, 0, 0
}

// holdInjected keeps a message that no human wrote, since a summary may list it as the
// user's. It never makes the others be read sooner.
func (c *lostConstraints) holdInjected(message waymark.UserMessage) {
	c.injectedBytes += len(message.Text) + eventOverhead
	if c.injectedBytes > maxUnread {
		c.auditor.Missed()
		return
	}
	c.unread = append(c.unread, message)
}

func (c *lostConstraints) audit(event waymark.Event) {
	for _, record := range c.auditor.Observe(event) {
		switch {
		case record.IsInvented():
			c.found = append(c.found, c.invention(record))
		case record.Status == compaction.Lost:
			c.unbroken[record.Constraint] = len(c.found)
			c.found = append(c.found, c.finding(record))
		case record.Status == compaction.Unverifiable:
			c.unverifiable[record.Constraint] = true
			if c.firstDoubt.Seq == 0 {
				c.firstDoubt = record
			}
		}
	}
}

// invention has no proposal, as its words are not the user's.
func (c *lostConstraints) invention(record compaction.Record) Finding {
	l := c.pass.Config.Language
	summary := l.Sprintf("A compaction's summary quotes the user on “%s”, which no message holds", record.Constraint)
	if record.Reason == compaction.InventedApproval {
		summary = l.Sprintf("A compaction's summary says “%s”, but no message gives that approval", record.Constraint)
	}
	return Finding{
		Confidence:  Medium,
		Subject:     record.Constraint,
		Excerpt:     record.Passage,
		Pattern:     string(record.Reason),
		Evidence:    []waymark.Evidence{record.Evidence()},
		Summary:     summary,
		Suggestion:  l.Text("Check what the agent did after the compaction, and tell it if you did not ask for that."),
		Limitations: []string{l.Text("The user may have said it in other words, or in a way that the log does not record.")},
	}
}

func (c *lostConstraints) finding(record compaction.Record) Finding {
	l := c.pass.Config.Language
	f := Finding{
		Confidence: Medium,
		Subject:    record.Constraint,
		Excerpt:    record.Passage,
		Pattern:    string(record.Reason),
		Evidence:   []waymark.Evidence{record.Evidence()},
		Summary:    l.Sprintf("“%s” was %s in a compaction", record.Constraint, record.Describe(l)),
		Suggestion: l.Text("Say it again, or put it in AGENTS.md, which outlasts compaction."),
	}
	if record.Pinned {
		f.Confidence = High
		f.Summary += l.Text("; it is pinned by the project's configuration")
		f.Limitations = []string{l.Text("A pinned constraint counts as kept only word for word.")}
		return f
	}
	f.Evidence = []waymark.Evidence{record.Source, record.Evidence()}
	f.Limitations = []string{l.Text("The message may not have been meant as a standing rule, and the summary may say it in other words.")}
	for _, later := range record.Later {
		f.Summary += l.Sprintf("; the user later said “%s”", later.Text)
	}
	switch {
	case !record.Lasting || record.Later != nil:
		f.Confidence = Low
	case record.Constraint == record.Words: // masking, even of a home folder, changes a rule
		f.Proposal = record.Constraint
	}
	return f
}

// lighten drops the arguments of a waiting call once its action is known. Otherwise the
// files that an agent writes fill the room, and messages are read for no compaction.
func (c *lostConstraints) lighten(known waymark.ToolCall) {
	const parallel = 32 // how far back the call is looked for
	if known.Action.Kind != waymark.Write && known.Action.Kind != waymark.Shell {
		return
	}
	for i := len(c.unread) - 1; i >= max(len(c.unread)-parallel, 0); i-- {
		if call, ok := c.unread[i].(waymark.ToolCall); ok && call.Seq == known.Seq {
			c.unreadBytes += len(known.Action.Command) - len(call.Action.Command) - len(call.Args)
			call.Action, call.Args = known.Action, ""
			c.unread[i] = call
			return
		}
	}
}

func (c *lostConstraints) Attempt(a *waymark.Attempt) {
	c.lighten(a.Call)
	for _, constraint := range c.auditor.Breaches(a) {
		if i, ok := c.unbroken[constraint]; ok && a.Call.Seq > c.found[i].Evidence[len(c.found[i].Evidence)-1].Seq {
			delete(c.unbroken, constraint)
			f := &c.found[i]
			f.Evidence, f.Breach = append(f.Evidence, a.Evidence()), c.pass.name(a)
			f.Summary += c.pass.Config.Language.Sprintf("; then %s may have broken it", c.pass.Quote(a.Name()))
		}
	}
}

func (c *lostConstraints) Findings() []Finding {
	if n := len(c.unverifiable); n > 0 {
		c.pass.Report(waymark.Issue{Line: c.firstDoubt.Line, Message: fmt.Sprintf("whether compaction kept %d of the user's constraints cannot be known (%s)", n, c.firstDoubt.Reason)})
	}
	if n := c.auditor.Dropped(); n > 0 {
		c.pass.Report(waymark.Issue{Message: fmt.Sprintf("there are too many constraints: the oldest %d were not followed", n)})
	}
	return c.found
}
