package sidecar

import (
	"errors"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/host"
	"github.com/waymark/waymark/internal/host/dsh"
	"github.com/waymark/waymark/internal/rawjson"
)

var errUnlisted = errors.New("the session is in no workspace, and such sessions are not read here")

// An admission says which sessions may be used. Its maps are replaced, never changed.
type admission struct {
	home             string          // dsh's folder
	archived, listed map[string]bool // nil in a profile without a workspace registry
}

func (a admission) admit(header waymark.Header) error {
	switch {
	case header.Host != dsh.Format{}.Name():
		return errors.New("the session is not one of dsh")
	case a.archived[header.ID], header.Subagent && a.archived[header.Parent]:
		return host.ErrArchived
	case a.listed != nil && !header.Subagent && !a.listed[header.ID]:
		return errUnlisted
	}
	return dsh.Format{}.AdmitRunning(a.home, header)
}

func idSet(list rawjson.Value) map[string]bool {
	ids := map[string]bool{}
	for id := range list.Items() {
		ids[id.Text()] = true
	}
	return ids
}
