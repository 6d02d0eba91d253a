package compaction

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/waymark/waymark"
)

// A Record is the verdict on one constraint at one compaction. Its JSON form is a
// line of the ledger. Its text is masked and on one line, but for Words.
type Record struct {
	Constraint string `json:"constraint"`
	Verdict
	Session string     `json:"session"`
	Seq     int        `json:"seq"`  // of the compaction
	Time    *time.Time `json:"time"` // of the compaction, if known
	Turn    int        `json:"turn"`
	Line    int        `json:"line,omitempty"`
	// Source is the message that gave the constraint, unless it is Pinned.
	Source waymark.Evidence `json:"source,omitzero"`
	Pinned bool             `json:"pinned,omitempty"`
	// From is set if a skill or an instruction file gave it, and not the user.
	From Origin `json:"from,omitzero"`
	// Sure is that of the [Constraint]. A pinned one is sure.
	Sure bool `json:"sure"`
	// Lasting is set if it is worded to outlast the session's work, as "never" is.
	Lasting bool `json:"-"`
	// Later holds what the user has said since that may have changed it.
	Later []Later `json:"later,omitempty"`
	// Words is Constraint unmasked, for the model alone.
	Words string `json:"-"`
}

// An Origin is a skill or an instruction file.
type Origin struct {
	Kind waymark.InstructionsKind `json:"kind"`
	Name string                   `json:"name,omitempty"`
}

// A Later is a sentence that touches an earlier constraint without clearly ending it.
type Later struct {
	Text  string `json:"text"`
	Seq   int    `json:"seq"` // of its message
	Words string `json:"-"`   // Text unmasked, for the model alone
}

// Masked returns the records without their unmasked words, so that their
// [Restoration] can be shown to people.
func Masked(records []Record) []Record {
	masked := slices.Clone(records)
	for i := range masked {
		r := &masked[i]
		r.Words, r.Later = r.Constraint, slices.Clone(r.Later)
		for j := range r.Later {
			r.Later[j].Words = ""
		}
	}
	return masked
}

// A RecordKey is equal for records of the same constraint at the same compaction.
type RecordKey struct {
	Session, Constraint string
	Seq                 int
}

// Key identifies the record, so that an event seen twice can be recorded once.
func (r Record) Key() RecordKey { return RecordKey{r.Session, r.Constraint, r.Seq} }

// AppendLine appends the record to dst as a line of the ledger.
func (r Record) AppendLine(dst []byte) ([]byte, error) {
	line, err := json.Marshal(r)
	if err != nil {
		return dst, err
	}
	return append(append(dst, line...), '\n'), nil
}

// Evidence points at the compaction.
func (r Record) Evidence() waymark.Evidence {
	return waymark.Evidence{Seq: r.Seq, Turn: r.Turn, Line: r.Line}
}
