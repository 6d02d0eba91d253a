package retro

import (
	"cmp"
	"errors"
	"iter"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/attempt"
	"github.com/waymark/waymark/internal/lesson"
	"github.com/waymark/waymark/internal/redact"
)

const maxPromptBytes = 1000

// A Project gathers the sessions of one project, to find what goes wrong in several.
// The same sessions give the same report, in whatever order they are added or merged.
// It is not safe for concurrent use: give each goroutine its own, and merge them.
type Project struct {
	// Roots are the folders in which the project is checked out. Paths are compared
	// from the one that a session ran in, or else from its working directory.
	Roots []string

	cfg      Config
	sessions []*projectSession
	issues   []LogIssue
}

type projectSession struct {
	lesson.Log
	header  waymark.Header
	events  int
	totals  Totals
	root    string
	prompt  string            // the start of the first, unmasked
	titles  map[string]string // by rule
	leading []leadingFinding
}

// A leadingFinding is what a project keeps of a finding that leads a session's report.
type leadingFinding struct {
	id, rule string
	cost     Cost
}

// NewProject returns a project with no sessions.
func NewProject(cfg Config) (*Project, error) {
	if err := cfg.Validate(); err != nil {
		return nil, err
	}
	return &Project{cfg: cfg}, nil
}

// Add reads one session as [AnalyzeStream] does. source names it in evidence and
// issues; a path is usual. After an error the project is as it was.
func (p *Project) Add(source string, header waymark.Header, events iter.Seq2[waymark.Event, error]) error {
	if p == nil {
		return errors.New("the project is nil")
	}
	mask := redact.Project{Root: p.rootOf(header.Cwd), Home: p.cfg.Home}
	var collectors []*lesson.Collector
	prompt := ""
	cfg := p.cfg
	cfg.Rules = append(slices.Clip(cfg.Rules), Rule{ID: "lessons", New: func(*Pass) Observer {
		collectors = append(collectors, lesson.NewCollector(mask))
		return collector{collectors[len(collectors)-1], &prompt}
	}})
	a, err := analyze(header, events, cfg)
	if err != nil {
		return err
	}
	s := &projectSession{header: header, events: a.events, root: mask.Root, prompt: prompt, titles: map[string]string{}}
	s.totals = Totals{
		ToolCalls: a.tally.counts.ToolCalls, Failures: a.tally.counts.Outcomes[waymark.Failure],
		Tokens: a.tally.content.Tokens, AvoidableTokens: a.tally.content.AvoidableTokens, Findings: map[string]int{},
		Cost: a.tally.bill.cost(a.tally.bill.total), Waste: a.waste,
	}
	for _, f := range a.findings {
		s.totals.Findings[f.Rule]++
		s.titles[f.Rule] = f.Title
		if f.leads() {
			s.leading = append(s.leading, leadingFinding{f.ID, f.Rule, f.Cost})
		}
	}
	s.Log = lesson.Log{Session: cmp.Or(header.ID, source), Source: mask.Text(source), Host: mask.Text(header.Host), Began: cmp.Or(header.Created, a.tally.began)}
	if header.Subagent {
		s.Session = cmp.Or(header.Parent, s.Session)
	}
	for _, c := range collectors {
		s.Notes = append(s.Notes, c.Notes)
	}
	if p.sessions = append(p.sessions, s); a.unread != nil {
		p.Skip(source, *a.unread)
	}
	return nil
}

// A collector gathers the notes for lessons, and the first prompt.
type collector struct {
	*lesson.Collector
	prompt *string
}

func (c collector) Event(event waymark.Event) {
	if message, ok := event.(waymark.UserMessage); ok && !message.Injected && *c.prompt == "" {
		*c.prompt = redact.HeadWords(message.Text, maxPromptBytes)
	}
	c.Collector.Event(event)
}

func (collector) Findings() []Finding { return nil }

func (p *Project) rootOf(cwd string) string {
	root := ""
	for _, candidate := range p.Roots {
		if dir := attempt.Resolve("", cwd) + "/."; attempt.Relative(candidate, dir) != dir && len(candidate) > len(root) {
			root = candidate
		}
	}
	return cmp.Or(root, cwd)
}

// Skip records that a log could not be read, or only in part.
func (p *Project) Skip(source string, cause error) {
	if p == nil {
		return
	}
	issue, ok := cause.(waymark.Issue) //nolint:errorlint // a wrapped one has more to say
	if !ok && cause != nil {
		issue.Message = cause.Error()
	}
	mask := redact.Project{Home: p.cfg.Home}
	issue.Message = mask.Excerpt(strings.TrimPrefix(issue.Message, source+": "), 300)
	p.issues = append(p.issues, LogIssue{mask.Text(source), issue})
}

// Merge adds all that other has gathered.
func (p *Project) Merge(other *Project) {
	if p == nil || other == nil {
		return
	}
	p.sessions, p.issues = append(p.sessions, other.sessions...), append(p.issues, other.issues...)
}

// Report returns the lessons so far, each checked against the instructions.
func (p *Project) Report(instructions ...Instructions) *ProjectReport {
	if p == nil {
		p = new(Project)
	}
	r := &ProjectReport{
		SchemaVersion: SchemaVersion, Language: cmp.Or(p.cfg.Language, English),
		Hosts: map[string]int{}, Totals: Totals{Findings: map[string]int{}}, Lessons: []Lesson{}, Issues: append([]LogIssue{}, p.issues...),
	}
	for _, rule := range p.cfg.Rules {
		r.Findings[rule.ID] = 0
	}
	var logs []*lesson.Log
	days := map[string]*Day{}
	sessions := p.distinct()
	for _, s := range sessions {
		logs = append(logs, &s.Log)
		if r.Sessions++; s.header.Subagent {
			r.Subagents++
		}
		r.Hosts[cmp.Or(s.Host, "unknown")]++
		if r.add(s.totals); !s.Began.IsZero() {
			date := s.Began.UTC().Format(time.DateOnly)
			if days[date] == nil {
				days[date] = &Day{Date: date, Totals: Totals{Findings: map[string]int{}}}
			}
			days[date].Sessions++
			days[date].add(s.totals)
		}
	}
	r.Trend = make([]Day, 0, len(days))
	for _, date := range slices.Sorted(maps.Keys(days)) {
		days[date].settle()
		r.Trend = append(r.Trend, *days[date])
	}
	r.settle()
	p.describeWaste(r, sessions)
	p.learn(r, logs, instructions)
	slices.SortFunc(r.Issues, func(a, b LogIssue) int {
		return cmp.Or(cmp.Compare(a.Source, b.Source), a.Line-b.Line, cmp.Compare(a.Message, b.Message))
	})
	return r
}

// distinct returns the sessions in the order that they began. Of the logs that have
// one ID and one beginning, only the longest counts.
func (p *Project) distinct() []*projectSession {
	sessions := slices.SortedFunc(slices.Values(p.sessions), func(a, b *projectSession) int {
		return cmp.Or(a.Began.Compare(b.Began), cmp.Compare(a.header.ID, b.header.ID), cmp.Compare(a.Host, b.Host),
			b.events-a.events, b.totals.Tokens-a.totals.Tokens, cmp.Compare(a.Source, b.Source))
	})
	return slices.CompactFunc(sessions, func(a, b *projectSession) bool {
		return a.header.ID == b.header.ID && a.header.ID != "" && a.Host == b.Host && a.Began.Equal(b.Began)
	})
}

func (t *Totals) add(more Totals) {
	t.ToolCalls, t.Failures = t.ToolCalls+more.ToolCalls, t.Failures+more.Failures
	t.Tokens, t.AvoidableTokens = t.Tokens+more.Tokens, t.AvoidableTokens+more.AvoidableTokens
	for rule, n := range more.Findings {
		t.Findings[rule] += n
	}
	t.Cost.add(more.Cost)
	t.Waste.add(more.Waste)
}

// settle works out the shares, once all is added.
func (t *Totals) settle() {
	t.Cost.Share = share(t.Cost.WeightedTokens, t.Cost.WeightedTokens)
	t.Waste.Share = share(t.Waste.WeightedTokens, t.Cost.WeightedTokens)
}
