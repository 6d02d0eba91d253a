package compaction

import (
	"encoding/json"
	"time"

	"github.com/waymark/waymark"
)

// A Record is the verdict on one constraint at one compaction. Its JSON form is a
// line of the ledger. Its text is masked and on one line.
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
