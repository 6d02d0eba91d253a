// Package claudecode finds the session logs of Claude Code.
package claudecode

import (
	"os"
	"path/filepath"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/format"
	"github.com/waymark/waymark/internal/format/claudecode"
	"github.com/waymark/waymark/internal/host"
)

// Format is the log of Claude Code, with the folders in which the host keeps it.
type Format struct{ claudecode.Format }

var (
	_ host.Store       = Format{}
	_ host.MovingStore = Format{}
)

// Admit implements [host.Keeper]. Claude Code has no archive.
func (Format) Admit(string, waymark.Header) error { return nil }

// At implements [host.Keeper].
func (Format) At(path string) format.Format { return claudecode.Format{Files: logFile(path)} }

// A logFile is the path of a log. It implements [claudecode.Files].
type logFile string

func (f logFile) NamedFor() string {
	id, _ := host.CutExtension(filepath.Base(string(f)), logSuffix)
	return id
}

func (f logFile) HasLog(session string) bool {
	name := session + logSuffix
	if filepath.Base(name) != name {
		return false
	}
	_, err := os.Stat(filepath.Join(filepath.Dir(string(f)), name))
	return err == nil
}
