package dsh

import (
	"path/filepath"

	"github.com/waymark/waymark"
)

// AdmitRunning is [Format.Admit] for a session of the dsh folder home that may have
// no log yet.
func (f Format) AdmitRunning(home string, header waymark.Header) error {
	// Admission goes by the folders around a log, and never opens the log itself.
	return f.Admit(filepath.Join(home, sessionsFolder, "--"+projectName(header.Cwd)+"--", "session", "log"), header)
}
