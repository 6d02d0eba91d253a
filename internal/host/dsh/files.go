// Package dsh finds the session logs of DeepSeek Harness.
package dsh

import (
	"github.com/waymark/waymark/internal/format"
	"github.com/waymark/waymark/internal/format/dsh"
	"github.com/waymark/waymark/internal/host"
)

// Format is the log of DeepSeek Harness, with the folders in which the host keeps it.
type Format struct{ dsh.Format }

var (
	_ host.Store          = Format{}
	_ host.PartialStore   = Format{}
	_ host.ArchivingStore = Format{}
)

// At implements [host.Keeper].
func (Format) At(path string) format.Format { return dsh.Format{Files: logFile{path}} }

// A logFile implements [dsh.Files].
type logFile struct{ path string }

func (f logFile) Reread(as format.Format) bool {
	log, err := host.OpenFound(f.path, as) // a second reader would use up a pipe
	if err != nil {
		return false
	}
	defer log.Close()
	for range log.Events() { //nolint:errcheck // Ranging drives the scan. The real pass reports the issues.
	}
	return true
}

func (f logFile) ParentTrouble(parent string) string {
	if archived, _ := archivedIDs(f.path); archived[parent] {
		return "which is archived"
	}
	if inStore(f.path) && findSession(f.path, parent) == "" {
		return "whose log is missing"
	}
	return ""
}

func (f logFile) MayBeStale() bool {
	return inStore(f.path) && Format{}.Unreadable(ancestor(f.path, 4)) != nil
}
