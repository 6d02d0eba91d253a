package guard

import "github.com/waymark/waymark/compaction"

// Brief returns the text to add to a summarizer's prompt before it writes, so that it
// keeps the user's earlier constraints: see [compaction.Auditor.Brief]. It is for the
// summarizer alone. It is "" if there is nothing to say, and unless the mode is [Warn]
// or [Block], the delivery is [ToModel] and Restore is set.
func (g *Guard) Brief() string { return g.brief((*compaction.Auditor).Brief) }

// SureBrief is [Guard.Brief] with only the sure constraints, for a host that shows a
// brief to the agent as well.
func (g *Guard) SureBrief() string { return g.brief((*compaction.Auditor).SureBrief) }

func (g *Guard) brief(word func(*compaction.Auditor, compaction.Language) string) string {
	if !g.lock() {
		return ""
	}
	defer g.mu.Unlock()
	if !g.restores() {
		return ""
	}
	return word(g.auditor, g.cfg.Language)
}

// restores reports whether the user's constraints may be put before a model.
func (g *Guard) restores() bool { return g.cfg.Restore && g.mode.speaks() && g.delivery == ToModel }
