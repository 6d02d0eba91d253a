package cli

import (
	"os"
	"path/filepath"
)

// Path returns the file that the user means by name in the working directory.
func (e Env) Path(name string) string {
	if e.Cwd == "" || name == "" || filepath.VolumeName(name) != "" || os.IsPathSeparator(name[0]) {
		return name
	}
	// Join would cancel ".." against a folder that may be a link.
	return e.Cwd + string(filepath.Separator) + name
}
