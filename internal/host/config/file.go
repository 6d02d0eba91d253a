package config

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/host/private"
)

const (
	// maxSize bounds the file, which comes with a checkout and may link to anything.
	maxSize = 1 << 20
	// pipeWait is how long a pipe has to deliver the settings.
	pipeWait = 2 * time.Second
)

// projectFile returns the config of the project that the working directory is in, and
// the folder that has its .waymark. Both are empty if there is none.
//
// The search goes up to the top of the repository. It does not enter the home folder or
// one of another user, such as /tmp, as their files are no part of the project.
func projectFile(env cli.Env) (path, root string) {
	for root = env.Cwd; filepath.IsAbs(root); root = filepath.Dir(root) {
		for _, name := range [...]string{"config.yaml", "config.yml"} {
			if path := filepath.Join(root, ".waymark", name); mayExist(path) {
				return path, root
			}
		}
		parent := filepath.Dir(root)
		isTop := parent == root || parent == env.Home || mayExist(filepath.Join(root, ".git"))
		if isTop || !private.SameOwner(parent, root) {
			break
		}
	}
	return "", ""
}

// mayExist is true of a file that cannot be looked at, so that reading it tells why.
func mayExist(path string) bool {
	_, err := os.Stat(path)
	return !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR)
}

// readPlain refuses a pipe or a device, which could keep the reader waiting for ever.
func readPlain(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a plain file", path)
	}
	return read(path)
}

// readNamed reads a file that the user has named, which may be a pipe: --config <(...).
func readNamed(path string) ([]byte, error) {
	if info, err := os.Stat(path); err != nil || info.Mode().IsRegular() {
		return read(path)
	}
	type result struct {
		data []byte
		err  error
	}
	done := make(chan result, 1)
	go func() {
		data, err := read(path)
		done <- result{data, err}
	}()
	select {
	case r := <-done:
		return r.data, r.err
	case <-time.After(pipeWait):
		return nil, fmt.Errorf("%s is not a plain file, and nothing came from it in %v", path, pipeWait)
	}
}

func read(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxSize+1))
	if len(data) > maxSize {
		return nil, fmt.Errorf("%s is larger than 1 MiB", path)
	}
	return data, err
}
