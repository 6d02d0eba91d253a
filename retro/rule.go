package retro

import "github.com/waymark/waymark"

// DefaultRules returns the built-in rules. Where two of them find one loop, the earlier
// one reports it.
func DefaultRules() []Rule {
	return []Rule{
		RepeatedFailure(),
		RepeatedRead(),
		HugeOutput(),
		UserCorrection(),
		NoProgress(),
		LostConstraint(),
		SeveralTries(),
		WorkRedone(),
		CameBack(),
		RefusedAgain(),
		Hunt(),
		Polling(),
		CarriedOutput(),
		CacheLost(),
		PiecemealEdits(),
		SameObstacle(),
		KnownTextRead(),
		TaskListUpkeep(),
		ManySubagents(),
		LongWait(),
		IdleWakeups(),
	}
}

// A Rule is one kind of finding. The same rule runs on a saved session, in [Analyze],
// and on a live one, in package guard.
type Rule struct {
	// ID names the rule in reports. The built-in rules are R1, R2 and so on.
	ID string
	// Title says in a few words what the rule finds.
	Title string
	// ChineseTitle is optional. The built-in rules have theirs in the catalogue.
	ChineseTitle string
	// SeesInherited gives the rule the events that a fork inherited as well, but
	// not their attempts. They are context: findings in them belong to the parent.
	SeesInherited bool
	// SavedOnly keeps the rule out of live sessions, as one that has nothing to tell the
	// agent or whose memory grows with the session.
	SavedOnly bool
	// Minor marks advice that is not urgent. Live, such a rule speaks once a session,
	// and never takes the last chance to speak of a loop.
	Minor bool
	// New returns the rule's state for one agent in one session.
	New func(*Pass) Observer
}

// An Observer follows one agent through a session. Sessions can be far larger
// than memory, so it should keep fingerprints and evidence rather than text.
//
// A host that starts a process for each event saves the observer between them. For that
// it must implement [encoding.BinaryMarshaler] and [encoding.BinaryUnmarshaler]; one that
// does not starts afresh in each process.
type Observer interface {
	// Event takes each event in order, with its Seq and Turn filled in.
	Event(waymark.Event)
	// Attempt takes each call once, after the event of its result. A call with
	// no result comes late, at the end at the latest. The attempt is shared with
	// other rules: do not change or keep it.
	Attempt(*waymark.Attempt)
	// Findings is called once, at the end of a saved session, and never in a live one.
	// A rule that gives all its findings to [Pass.Notify] returns nil.
	Findings() []Finding
}
