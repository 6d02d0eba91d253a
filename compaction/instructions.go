package compaction

import (
	"cmp"
	"slices"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/lang/extract"
	"github.com/waymark/waymark/internal/lang/match"
	"github.com/waymark/waymark/internal/redact"
)

// maxLoaded is how many rules of skills and instruction files are followed, the latest.
const maxLoaded = 1024

// An InstructionAuditor follows the rules that skills and instruction files gave one
// agent. It is apart from the [Auditor], so that these can never lift, replace or pass
// for the user's. Its records have From set, and are never sure. The zero value has the
// default settings. It is not safe for concurrent use.
type InstructionAuditor struct {
	// Home is masked in records. Folders in /home and /Users always are.
	Home string

	auditor Auditor // it has no constraints, and only numbers events and words records
	loaded  []*loaded

	compaction waymark.Compaction // the latest
	removed    []*loaded          // by that one, and not attached again so far
}

// A loaded rule is one of a skill or an instruction file.
type loaded struct {
	*held
	from Origin
}

// NewInstructionAuditor returns the auditor of a session that has no events yet.
func NewInstructionAuditor(header waymark.Header, cfg Config) (*InstructionAuditor, error) {
	cfg.Pinned = nil
	auditor, err := NewAuditor(header, cfg)
	if err != nil {
		return nil, err
	}
	return &InstructionAuditor{auditor: *auditor}, nil
}

// Observe takes the next event. A host attaches files and skills again only after a
// compaction, so its records come with the model's next response or the next compaction.
// There is none for a rule that was attached again, and one that is lost is not checked
// again until it is loaded again.
func (a *InstructionAuditor) Observe(event waymark.Event) (records []Record) {
	if a == nil {
		return nil
	}
	event, err := a.auditor.sequence.Next(event)
	if err != nil {
		return nil
	}
	switch e := event.(type) {
	case waymark.UserMessage:
		if e.Injected && e.Instructions.Kind != "" {
			a.load(e)
		}
	case waymark.AssistantMessage:
		if e.Text != "" || e.Reasoning != "" { // a usage alone may be an earlier response's
			records = a.Flush()
		}
	case waymark.ToolCall:
		records = a.Flush()
	case waymark.Boundary:
		if e.Reason == waymark.Rewind && e.Since > 0 {
			a.loaded = slices.DeleteFunc(a.loaded, func(l *loaded) bool { return l.source.Seq >= e.Since })
		}
	case waymark.Compaction:
		records = a.Flush()
		a.compact(e)
	}
	return records
}

// Flush returns the records of the latest compaction if they are still to come. Call it
// at the end of a log.
func (a *InstructionAuditor) Flush() (records []Record) {
	if a == nil || len(a.removed) == 0 {
		return nil
	}
	a.auditor.Home = a.Home
	cfg := a.auditor.cfg
	cfg.Coverage = cmp.Or(cfg.Coverage, DefaultConfig().Coverage)
	left := newRemains(a.compaction)
	for _, l := range a.removed {
		verdict := doubt(a.compaction, left.verify(l.held, cfg))
		l.status = verdict.Status
		if verdict.Reason == Retained || a.compaction.Inherited {
			continue
		}
		record := a.auditor.recordAt(a.compaction, l.held, verdict)
		record.From = Origin{Kind: l.from.Kind, Name: redact.Project{Home: a.Home}.Excerpt(l.from.Name, maxPassage)}
		records = appendOnce(records, record)
	}
	a.removed = nil
	a.loaded = slices.DeleteFunc(a.loaded, func(l *loaded) bool { return l.status != "" && l.status != Kept })
	return records
}

func (a *InstructionAuditor) compact(c waymark.Compaction) {
	a.compaction = c
	shadowed := slices.Sorted(slices.Values(c.Shadowed))
	for _, l := range a.loaded {
		_, isShadowed := slices.BinarySearch(shadowed, l.carrier)
		if isShadowed || c.Shadowed == nil {
			l.carrier = c.Seq
			a.removed = append(a.removed, l)
		}
	}
}

func (a *InstructionAuditor) load(message waymark.UserMessage) {
	given := message.Instructions
	message.Text = withoutFrontMatter(cmp.Or(given.Text, message.Text))
	if len(a.removed) > 0 {
		text := match.NewHaystack(redact.Line(message.Text))
		isBack := func(l *loaded) bool { return text.Find(l.quote[l.headings:], 1) != nil }
		a.removed = slices.DeleteFunc(a.removed, isBack)
	}
	if given.Reattached {
		return
	}
	from := Origin{Kind: given.Kind, Name: given.Name}
	// A file that is loaded again replaces itself, as it may have been edited.
	isReplaced := func(l *loaded) bool { return l.from == from && from.Name != "" && l.carrier == a.compaction.Seq }
	a.removed = slices.DeleteFunc(a.removed, isReplaced)
	a.loaded = slices.DeleteFunc(a.loaded, isReplaced)
	keys := map[uint64]bool{}
	var added []*loaded
	read := readMessage(message.Text, 0)
	message.Text = read.text
	for _, r := range loadedRules(given.Kind, read) {
		r.Sure = false
		if h := newHeld(message, r); h != nil && !keys[h.key] {
			keys[h.key] = true
			added = append(added, &loaded{h, from})
		}
	}
	a.loaded = slices.DeleteFunc(a.loaded, func(l *loaded) bool { return keys[l.key] })
	a.loaded = append(a.loaded, added...)
	a.loaded = a.loaded[max(len(a.loaded)-maxLoaded, 0):]
}

// loadedRules takes from a skill only what is worded as a rule, as most of it is the steps
// of one task. An instruction file has nothing else to be there for.
func loadedRules(kind waymark.InstructionsKind, read reading) []extract.Rule {
	if kind == waymark.Skill {
		return extract.Find(read.text, read.blanked, nil)
	}
	return read.rules
}

// withoutFrontMatter leaves out the settings at the top of a Markdown file.
func withoutFrontMatter(text string) string {
	rest, opens := strings.CutPrefix(text, "---\n")
	_, body, closes := strings.Cut(rest, "\n---\n")
	if opens && closes {
		return body
	}
	return text
}
