// Package codex finds the session logs of Codex CLI.
package codex

import (
	"os"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/format"
	"github.com/waymark/waymark/internal/format/codex"
	"github.com/waymark/waymark/internal/host"
)

// Format is the log of Codex CLI, with the folders in which the host keeps it.
type Format struct{ codex.Format }

var (
	_ host.Store    = Format{}
	_ host.Importer = Format{}
)

// At implements [host.Keeper].
func (Format) At(path string) format.Format { return codex.Format{File: logFile{path, path}} }

// A logFile implements [codex.File].
type logFile struct {
	named  string
	target string // without links
}

func (f logFile) Path() string { return f.target }

func (f logFile) Open(as format.Format) (*format.Log, func(), error) {
	for _, path := range []string{f.named, f.target} {
		if err := (Format{}).Admit(path, waymark.Header{}); err != nil {
			return nil, nil, err
		}
	}
	log, err := host.OpenFound(f.named, as)
	if err != nil {
		return nil, nil, err
	}
	return log.Log, log.Close, nil
}

func (f logFile) OfThread(id string) ([]codex.File, error) {
	rollouts, err := filesOf(id, f.target)
	var files []codex.File
	for _, file := range rollouts {
		files = append(files, logFile{file.path, host.Resolve(file.path)})
	}
	return files, err
}

func (f logFile) HasOriginal(thread string) bool {
	home := homeOf(f.target)
	if home == "" {
		return false
	}
	_, err := os.Stat(imports(home)[thread])
	return err == nil
}
