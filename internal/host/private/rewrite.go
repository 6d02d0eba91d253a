package private

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// maxLinks bounds a chain of links, which may be a loop.
const maxLinks = 40

// Rewrite replaces the contents of a file that is the user's own. Links to it, its owner
// and its permissions stay. A new file and its folders are private, and belong to the
// owner of the folder above them, who under sudo is not the one that writes.
//
// The file is replaced whole or not at all, unless only writing in place keeps a hard
// link or the owner.
func Rewrite(path string, data []byte, perm fs.FileMode) error {
	path, err := target(path)
	if err != nil {
		return err
	}
	wanted, err := makeFolder(filepath.Dir(path))
	if err != nil {
		return err
	}
	existing, err := os.Stat(path)
	exists := err == nil
	if exists {
		perm, wanted = existing.Mode().Perm(), ownerOf(existing)
	}
	switch {
	case perm&0o200 == 0:
		return fmt.Errorf("%s is read-only", path)
	case exists && isHardLinked(existing):
		return os.WriteFile(path, data, perm)
	}
	dir, err := OpenDir(filepath.Dir(path))
	if err != nil {
		return err
	}
	defer dir.Close()
	return dir.write(filepath.Base(path), data, true, func(temporary, name string) error {
		if err := wanted.give(filepath.Join(dir.path, temporary)); err != nil && exists {
			return os.WriteFile(path, data, perm)
		}
		return errors.Join(dir.root.Chmod(temporary, perm), dir.root.Rename(temporary, name))
	})
}

// target follows links, also to a file that does not exist yet.
func target(path string) (string, error) {
	for range maxLinks {
		if folder, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
			path = filepath.Join(folder, filepath.Base(path))
		}
		next, err := os.Readlink(path)
		if err != nil {
			return path, nil // it is no link
		}
		if !filepath.IsAbs(next) {
			next = filepath.Join(filepath.Dir(path), next)
		}
		path = next
	}
	return "", fmt.Errorf("%s: too many links", path)
}

// makeFolder creates a folder with any that are missing above it, and returns its owner.
func makeFolder(path string) (owner, error) {
	info, err := os.Stat(path)
	if err == nil {
		return ownerOf(info), nil
	}
	if !errors.Is(err, fs.ErrNotExist) || filepath.Dir(path) == path {
		return owner{}, err
	}
	above, err := makeFolder(filepath.Dir(path))
	if err != nil {
		return owner{}, err
	}
	if err := os.MkdirAll(path, 0o700); err != nil {
		return owner{}, err
	}
	_ = above.give(path) // only root may, and anyone else rightly keeps it
	return above, nil
}
