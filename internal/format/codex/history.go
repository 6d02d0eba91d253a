package codex

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/format"
	"github.com/waymark/waymark/internal/jsonl"
	"github.com/waymark/waymark/internal/rawjson"
)

const (
	maxChain = 100

	// maxBase bounds the memory for the events of earlier files, which are all
	// held while the header is read.
	maxBase = 32 << 20

	// copyTime is ample for Codex to copy a parent's records into a fork.
	copyTime = 2 * time.Second
)

// readBase emits the records of thread id before the ordinal end, which a fork
// or a revert continues without holding them.
func (r *reader) readBase(id string, end int) {
	if err := r.findBase(id, end); err != nil {
		r.out.Issue(r.line, fmt.Sprintf("the earlier turns, in session %.40s, were not read: %v", id, err))
	}
}

func (r *reader) findBase(id string, end int) error {
	if len(r.chain) == 0 {
		return errors.New("a stream has no folder to find them in")
	}
	if len(r.chain) > maxChain {
		return errors.New("the chain of forks is too long")
	}
	files, err := r.chain[len(r.chain)-1].OfThread(id)
	if err != nil {
		return err
	}
	for _, file := range files {
		base := &baseFormat{end: end, chain: append(slices.Clip(r.chain), file)}
		log, done, err := file.Open(base)
		if err != nil {
			return err
		}
		// Of a thread's files, the right one is the newest that held the cut
		// when this one was made.
		heldCut := base.first < end && !log.Header.Created.After(r.header.Created)
		isInChain := slices.ContainsFunc(r.chain, func(later File) bool { return later.Path() == file.Path() })
		found := heldCut && !isInChain
		if found {
			r.replay(log, base)
		}
		done()
		if found {
			return nil
		}
	}
	return errors.New("its log is missing")
}

// replay emits the events of a base. Those of a reverted thread stay its own,
// since no other session counts them.
func (r *reader) replay(log *format.Log, base *baseFormat) {
	size, seq := 0, 0
	var kept []int // the seqs in the base of the events that are emitted
	renumber := func(inBase int) int {
		before, _ := slices.BinarySearch(kept, inBase)
		return before + 1
	}
	for event, err := range log.Events() {
		if err != nil {
			if !base.passed {
				r.out.Issue(0, fmt.Sprintf("in the earlier turns, in session %.40s: %v", log.Header.ID, err))
			}
			continue
		}
		seq++
		if size <= maxBase {
			size += weight(event)
			if size > maxBase {
				r.out.Issue(0, "the earlier turns are too long: "+
					"of their later part, only human messages and compactions were read")
			}
		} else if !BindsLaterTurns(event) {
			continue
		}
		kept = append(kept, seq)
		if rewind, ok := event.(waymark.Boundary); ok && IsRewind(event) {
			rewind.Since = renumber(rewind.Since)
			event = rewind
		}
		at := event.Where()
		at.Line, at.Inherited = 0, at.Inherited || log.Header.ID != r.header.ID
		r.emit(event.At(at))
	}
	r.step, r.total = base.reader.step, base.reader.total
	r.offered = base.reader.offered
	for _, turn := range base.reader.turns {
		r.turns = append(r.turns, renumber(turn))
	}
}

// BindsLaterTurns reports whether an event bears on what the user has asked for.
func BindsLaterTurns(event waymark.Event) bool {
	message, isMessage := event.(waymark.UserMessage)
	return IsCompaction(event) || isMessage && !message.Injected || IsRewind(event)
}

// IsCompaction reports whether an event is a compaction.
func IsCompaction(event waymark.Event) bool {
	_, ok := event.(waymark.Compaction)
	return ok
}

// IsRewind reports whether an event takes turns back.
func IsRewind(event waymark.Event) bool {
	boundary, ok := event.(waymark.Boundary)
	return ok && boundary.Reason == waymark.Rewind
}

func weight(event waymark.Event) int {
	const structs = 256
	switch e := event.(type) {
	case waymark.UserMessage:
		return structs + len(e.Text)
	case waymark.AssistantMessage:
		return structs + len(e.Text) + len(e.Reasoning)
	case waymark.ToolCall:
		return structs + len(e.Args)
	case waymark.ToolResult:
		return structs + len(e.Seen())
	}
	return structs
}

// A baseFormat reads one log up to an ordinal. It is its own [format.Reader].
type baseFormat struct {
	Format
	first, end int
	chain      []File
	reader     *reader
	passed     bool
}

func (b *baseFormat) Recognize(record rawjson.Value) (waymark.Header, format.Match, error) {
	b.first = record.Get("ordinal").Int()
	return b.Format.Recognize(record)
}

func (b *baseFormat) NewReader(header waymark.Header) format.Reader {
	b.reader = newReader(header, b.chain)
	return b
}

func (b *baseFormat) Read(record jsonl.Record, out *format.Output) {
	ordinal := b.first + record.Line - 1
	if logged := record.Get("ordinal"); logged.Exists() {
		ordinal = logged.Int()
	}
	b.passed = b.passed || ordinal >= b.end
	if !b.passed {
		b.reader.Read(record, out)
	}
}

func (b *baseFormat) End(out *format.Output) { b.reader.End(out) }

// A copiedHistory is the start of a legacy fork: its parent's header and
// records, stamped anew, with no mark where they end.
type copiedHistory struct {
	possible, active bool
	datedTurns       bool // turn IDs show when each turn began
}

func (c *copiedHistory) follow(header waymark.Header, kind, payload, stamp rawjson.Value) {
	if c.possible {
		c.possible, c.active = false, kind.Is("session_meta") && !payload.Get("id").Is(header.ID)
	}
	if !c.active {
		return
	}
	if payload.Get("type").Is("task_started") {
		if began, forked := uuidTime(payload.Get("turn_id").Text()), uuidTime(header.ID); began != "" && forked != "" {
			c.datedTurns, c.active = true, began < forked
		}
	}
	if !c.datedTurns && format.Time(stamp).Sub(header.Created) > copyTime {
		c.active = false
	}
}

// uuidTime returns the digits by which version 7 UUIDs sort in time, or "".
func uuidTime(id string) string {
	const length, versionAt, timeDigits = 36, 14, 13
	if len(id) != length || id[versionAt] != '7' {
		return ""
	}
	return id[:timeDigits]
}
