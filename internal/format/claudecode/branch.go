package claudecode

import (
	"slices"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/rawjson"
)

// noPrompt stands for the latest prompt where there has been none.
const noPrompt = 0

// A node is what is remembered of a record. It is small, as a long log has many.
type node struct {
	line   int32
	prompt int32 // the seq of the latest prompt on the way from the root to the record
}

// A branch is the prompts that the conversation still has. A rewind leaves the
// undone records in the log, and only shows in where the next prompt is attached.
// Other records fork too, as parallel results do, so only prompts are followed.
type branch struct {
	prompts []int // the seqs at which they start, ascending
	spoken  int   // the seq of the latest words of the user
	linked  bool  // some record has named its parent

	starting bool // a prompt is being read, and has had no event yet
	after    int  // the prompt that it follows
}

func (b *branch) tip() int {
	if len(b.prompts) == 0 {
		return noPrompt
	}
	return b.prompts[len(b.prompts)-1]
}

// promptBefore returns the latest prompt on the way to the record that parent names.
// A link that leads nowhere is taken to continue the conversation.
func (r *reader) promptBefore(parent rawjson.Value) int {
	if n := r.nodes.get(parent.Word()); n.line != 0 {
		r.branch.linked = true
		return int(n.prompt)
	}
	return r.branch.tip()
}

// submit reads a record with which the user starts a turn. Its first event that is
// no copy starts the prompt, since a copy of the history forks off like a rewind.
func (r *reader) submit(rec *record, blocks []string, at waymark.Place) {
	r.branch.starting, r.branch.after = true, rec.prompt
	if rec.parent.Kind() == rawjson.Null && r.branch.linked {
		r.branch.after = noPrompt
	}
	r.prompt(blocks, true, at)
	r.branch.starting = false
	rec.prompt = r.branch.tip()
}

func (r *reader) startPrompt(at waymark.Place) {
	r.branch.starting = false
	r.rewindTo(r.branch.after, at)
	r.branch.prompts = append(r.branch.prompts, r.seq+1)
}

// rewindTo takes back the prompts after the given one, unless it is itself undone.
func (r *reader) rewindTo(prompt int, at waymark.Place) {
	b := &r.branch
	kept, found := slices.BinarySearch(b.prompts, prompt)
	if found {
		kept++
	}
	if kept == len(b.prompts) || !found && prompt != noPrompt {
		return
	}
	since := b.prompts[kept]
	b.prompts = b.prompts[:kept]
	if b.spoken >= since {
		r.emit(waymark.Boundary{Place: at, Reason: waymark.Rewind, Since: since})
	}
}

// followCompaction places a compaction's boundary in the tree. One that was asked
// for just after a rewind is the only sign of it. A partial one also links to an
// earlier record, but what follows that was summarized rather than undone.
func (r *reader) followCompaction(rec *record, at waymark.Place) {
	metadata := rec.Get("compactMetadata")
	isWhole := !metadata.Get("messagesSummarized").Exists()
	if at.Agent == "" && isWhole && metadata.Get("trigger").Is("manual") && !r.copies.replaying {
		r.rewindTo(r.promptBefore(rec.Get("logicalParentUuid")), at)
	}
	rec.prompt = r.branch.tip()
	// The conversation may go on from the last record that was kept.
	tail := metadata.Get("preservedSegment").Get("tailUuid").Word()
	if n := r.nodes.get(tail); n.line != 0 {
		r.nodes.put(tail, node{line: n.line, prompt: int32(rec.prompt)})
	}
}
