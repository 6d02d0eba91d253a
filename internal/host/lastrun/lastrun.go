// Package lastrun remembers when a host last started Waymark, and which version that was.
// A host's settings tell only what should run.
package lastrun

import (
	"os"
	"path/filepath"
	"time"

	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/host/private"
	"github.com/waymark/waymark/internal/host/version"
)

// Folder holds the records, inside Waymark's cache folder.
const Folder = "runs"

// A Kind is a way in which Waymark is added to a host.
type Kind string

// The kinds.
const (
	Hook   Kind = "hook" // in the host's settings
	Plugin Kind = "plugin"
)

func name(host string, kind Kind) string { return host + "-" + string(kind) }

// path is empty if there is no cache folder.
func path(env cli.Env, host string, kind Kind) string {
	cache, err := env.CacheFolder()
	if err != nil {
		return ""
	}
	return filepath.Join(cache, "waymark", Folder, name(host, kind))
}

// Note records a run, if it can. The file holds the version, and has the time as its own.
func Note(env cli.Env, host string, kind Kind) {
	file, now := path(env, host, kind), time.Now()
	if known, err := os.ReadFile(file); err == nil && string(known) == version.String() {
		_ = os.Chtimes(file, now, now)
		return
	}
	cache, err := env.CacheFolder()
	if err != nil || os.MkdirAll(cache, 0o700) != nil {
		return
	}
	dir, err := private.OpenDir(cache, "waymark", Folder)
	if err != nil {
		return
	}
	defer dir.Close()
	if dir.IgnoreAll() == nil { // a home folder may be a checkout
		_ = dir.ReplaceCache(name(host, kind), []byte(version.String()))
	}
}

// Read returns the zero time if no run is known.
func Read(env cli.Env, host string, kind Kind) (at time.Time, version string) {
	file := path(env, host, kind)
	info, err := os.Stat(file)
	if err != nil || !info.Mode().IsRegular() {
		return time.Time{}, ""
	}
	data, _ := os.ReadFile(file) // the time is worth having alone
	return info.ModTime(), string(data)
}

// Forget deletes a record, and the folder with the last one.
func Forget(env cli.Env, host string, kind Kind) {
	file := path(env, host, kind)
	if os.Remove(file) != nil {
		return
	}
	if left, _ := os.ReadDir(filepath.Dir(file)); len(left) == 1 && left[0].Name() == ".gitignore" {
		_ = os.RemoveAll(filepath.Dir(file))
	}
}
