// Package private writes files that only the user can read, that are whole or
// absent after a crash, and that concurrent writers cannot mix.
package private

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// A Dir is an open folder. No name or link leads out of it.
type Dir struct {
	root    *os.Root
	path    string
	created bool // by OpenDir
}

// OpenDir opens the nested folders under base, creates those that are missing and
// refuses those that are links.
func OpenDir(base string, folders ...string) (*Dir, error) {
	root, err := os.OpenRoot(base)
	if err != nil {
		return nil, err
	}
	created := false
	for _, name := range folders {
		parent := root
		base = filepath.Join(base, name)
		root, created, err = enter(parent, name)
		parent.Close()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", base, err)
		}
	}
	return &Dir{root, base, created}, nil
}

func enter(parent *os.Root, name string) (root *os.Root, created bool, err error) {
	err = parent.Mkdir(name, 0o700)
	created = err == nil
	if !created && !errors.Is(err, fs.ErrExist) {
		return nil, false, err
	}
	named, err := parent.Lstat(name)
	if err != nil {
		return nil, false, err
	} else if named.Mode().Type() != fs.ModeDir { // a Windows junction is irregular
		return nil, false, errors.New("is a link or a file, and must be a real folder")
	}
	root, err = parent.OpenRoot(name)
	if err != nil {
		return nil, false, err
	}
	if opened, err := root.Stat("."); err != nil || !os.SameFile(named, opened) {
		root.Close()
		return nil, false, errors.New("changed while it was being opened")
	}
	return root, created, nil
}

// Close releases the folder.
func (d *Dir) Close() { d.root.Close() }

// Create writes a new file. If the name is taken, the error is [fs.ErrExist], so
// exactly one of several writers succeeds.
func (d *Dir) Create(name string, data []byte) error {
	return d.write(name, data, true, func(temporary, name string) error {
		if err := d.root.Link(temporary, name); err == nil || errors.Is(err, fs.ErrExist) {
			return err
		}
		// FAT and some shared folders have no hard links, so an empty file holds the name.
		claim, err := d.root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if err != nil {
			return err
		}
		claim.Close()
		err = d.root.Rename(temporary, name)
		if err != nil {
			err = errors.Join(err, d.root.Remove(name))
		}
		return err
	})
}

// ReplaceCache writes a file in place of any that has the name. The last writer wins.
// It does not wait for the disk, so after a power cut the file may be damaged.
func (d *Dir) ReplaceCache(name string, data []byte) error {
	return d.write(name, data, false, d.root.Rename)
}

func (d *Dir) write(name string, data []byte, durable bool, publish func(temporary, name string) error) error {
	temporary := "." + rand.Text() + ".tmp"
	file, err := d.root.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	defer func() { _ = d.root.Remove(temporary) }() // already gone after a rename
	_, err = file.Write(data)
	if err == nil && durable {
		err = file.Sync()
	}
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	return publish(temporary, name)
}

// Open opens a plain file to read.
func (d *Dir) Open(name string) (*os.File, error) {
	if err := d.checkPlain(name); err != nil {
		return nil, err
	}
	return d.root.Open(name)
}

func (d *Dir) checkPlain(name string) error {
	if info, err := d.root.Lstat(name); err == nil && !info.Mode().IsRegular() {
		return errors.New("it is a link or a folder, and must be a plain file")
	}
	return nil
}

// ReadFile returns the contents of a file.
func (d *Dir) ReadFile(name string) ([]byte, error) { return d.root.ReadFile(name) }

// Files describes the files that can be listed.
func (d *Dir) Files() (files []fs.FileInfo) {
	entries, _ := fs.ReadDir(d.root.FS(), ".")
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			files = append(files, info)
		}
	}
	return files
}

// Remove deletes a file or a folder if it can.
func (d *Dir) Remove(name string) { _ = d.root.RemoveAll(name) }
