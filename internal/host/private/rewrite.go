package private

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Rewrite replaces a file that is the user's own, whole or not at all. It follows a
// link to it and keeps its permissions; a new file and its folders are private.
func Rewrite(path string, data []byte, perm fs.FileMode) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if info, err := os.Stat(path); err == nil {
		perm = info.Mode().Perm()
		if perm&0o200 == 0 {
			return fmt.Errorf("%s is read-only", path)
		}
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	dir, err := OpenDir(filepath.Dir(path))
	if err != nil {
		return err
	}
	defer dir.Close()
	return dir.write(filepath.Base(path), data, true, func(temporary, name string) error {
		return errors.Join(dir.root.Chmod(temporary, perm), dir.root.Rename(temporary, name))
	})
}
