package compactioncmd

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/compaction"
	"github.com/waymark/waymark/internal/lang/match"
	"github.com/waymark/waymark/internal/lesson"
)

// A lostRule is a constraint that belongs in AGENTS.md, with how often it was lost.
type lostRule struct {
	text        string
	sessions    map[string]bool
	compactions int
}

// A tally counts lost rules over sessions, by what they say whatever their wording.
type tally map[string]*lostRule

// add counts the lost records of one session. Only those count whose rule still stands
// when the session ends, with no later sentence that may have changed it.
func (t tally) add(session string, lost []compaction.Record, auditor *compaction.Auditor) {
	if len(lost) == 0 {
		return
	}
	standing := map[string]bool{}
	// A compaction that removes everything has a record for each constraint in force.
	for _, record := range auditor.Preview(waymark.Compaction{Opaque: true}) {
		if belongsInAgents(record) {
			standing[ruleKey(record)] = true
		}
	}
	for _, record := range lost {
		key := ruleKey(record)
		if !belongsInAgents(record) || !standing[key] {
			continue
		}
		if t[key] == nil {
			t[key] = &lostRule{text: record.Constraint, sessions: map[string]bool{}}
		}
		t[key].compactions++
		t[key].sessions[session] = true
	}
}

func belongsInAgents(r compaction.Record) bool {
	isUsersRule := r.Sure && r.Lasting && !r.Pinned
	return isUsersRule && len(r.Later) == 0 && lesson.Pasteable(r.Constraint)
}

func ruleKey(r compaction.Record) string { return match.NewRule(r.Constraint).Key() }

// ranked returns the rules, those lost in the most sessions first.
func (t tally) ranked() []*lostRule {
	return slices.SortedFunc(maps.Values(t), func(a, b *lostRule) int {
		return cmp.Or(len(b.sessions)-len(a.sessions), b.compactions-a.compactions, strings.Compare(a.text, b.text))
	})
}
