// Package dsh finds the session logs of DeepSeek Harness.
package dsh

import (
	"os"

	"github.com/waymark/waymark/internal/format"
	"github.com/waymark/waymark/internal/format/dsh"
	"github.com/waymark/waymark/internal/host"
)

// Format is the log of DeepSeek Harness, with the folders in which the host keeps it.
type Format struct{ dsh.Format }

var (
	_ host.Store        = Format{}
	_ host.PartialStore = Format{}
)

// At implements [host.Keeper].
func (Format) At(path string) format.Format { return dsh.Format{Files: logFile{path}} }

// A logFile implements [dsh.Files].
type logFile struct{ path string }

func (f logFile) Reread(as format.Format) bool {
	log := openRegular(f.path, as)
	if log == nil {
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

// openRegular returns nil for what cannot be read, and for a pipe, whose content a
// second reader would use up. A format that is no [host.Keeper] skips admission.
func openRegular(path string, as format.Format) *host.Log {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	log, _ := host.Open(path, as)
	return log
}
