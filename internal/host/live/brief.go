package live

import (
	"slices"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/compaction"
	"github.com/waymark/waymark/guard"
	"github.com/waymark/waymark/internal/digest"
)

// Restores reports whether the user's constraints may be put before a model.
func (s *Session) Restores() bool { return s.cfg.Restore && s.speaksToModel() }

func (s *Session) speaksToModel() bool {
	status := s.guard.Status()
	return status.Delivery == guard.ToModel && (status.Mode == guard.Warn || status.Mode == guard.Block)
}

// Blank returns a session with the same settings, mode and delivery, and no events. A
// host can [Session.Recall] a log into it and leave this one as it is.
func (s *Session) Blank() (*Session, error) {
	status := s.guard.Status()
	blank, err := New(s.header, status.Mode, s.cfg)
	if err != nil {
		return nil, err
	}
	return blank, blank.guard.SetDelivery(status.Delivery)
}

// Foresee returns the restoration that a compaction would call for, and a key for each
// constraint in it. It changes nothing.
func (s *Session) Foresee(c waymark.Compaction) (restoration string, keys []uint64) {
	if !s.Restores() {
		return "", nil
	}
	records := s.guard.Preview(c)
	for _, record := range compaction.Restorable(records) {
		keys = append(keys, restorationKey(record))
	}
	return compaction.Restoration(records, s.cfg.Language), keys
}

// Told takes out of the waiting restoration the constraints that the model already has
// from [Session.Foresee].
func (s *Session) Told(keys []uint64) {
	if len(keys) == 0 || s.restoration == "" {
		return
	}
	untold := slices.DeleteFunc(compaction.Restorable(s.guard.Unkept()), func(r compaction.Record) bool {
		return slices.Contains(keys, restorationKey(r))
	})
	s.restoration = compaction.Restoration(untold, s.cfg.Language)
}

func restorationKey(r compaction.Record) uint64 { return digest.Of(r.Words) }
