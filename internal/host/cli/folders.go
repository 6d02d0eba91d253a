package cli

import (
	"errors"
	"path/filepath"
	"runtime"
)

// CacheFolder is [os.UserCacheDir] for an environment that is a value.
func (e Env) CacheFolder() (string, error) {
	dir := e.Getenv("XDG_CACHE_HOME")
	switch {
	case runtime.GOOS == "windows":
		dir = e.Getenv("LocalAppData")
	case runtime.GOOS == "darwin":
		dir = filepath.Join(e.Home, "Library", "Caches")
	case !filepath.IsAbs(dir):
		dir = filepath.Join(e.Home, ".cache")
	}
	if !filepath.IsAbs(dir) {
		return "", errors.New("there is no cache folder")
	}
	return dir, nil
}

// ConfigFolder returns the folder for the user's settings. On macOS too that is
// ~/.config, where command-line programs keep theirs.
func (e Env) ConfigFolder() (string, error) {
	dir := e.Getenv("XDG_CONFIG_HOME")
	if runtime.GOOS == "windows" {
		dir = e.Getenv("AppData")
	}
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(e.Home, ".config")
	}
	if !filepath.IsAbs(dir) {
		return "", errors.New("there is no home folder")
	}
	return dir, nil
}
