package cli

import (
	"os"
	"path/filepath"
	"runtime"
)

// SameFile reports whether two paths lead to one file.
func SameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// Find returns the path of a program that a shell would start by this name, or "".
func (e Env) Find(name string) string {
	places := []string{e.Path(name)}
	if filepath.Base(name) == name {
		places = nil
		for _, folder := range filepath.SplitList(e.Getenv("PATH")) {
			places = append(places, filepath.Join(e.Path(folder), name))
		}
	}
	for _, path := range places {
		if runtime.GOOS == "windows" && filepath.Ext(path) == "" {
			path += ".exe"
		}
		info, err := os.Stat(path)
		if err == nil && info.Mode().IsRegular() && (runtime.GOOS == "windows" || info.Mode()&0o111 != 0) {
			return filepath.Clean(path)
		}
	}
	return ""
}

// Executable returns a path of the running program that outlasts an upgrade. A package
// manager keeps each version in a folder of its own, behind a link that stays.
func (e Env) Executable() (string, error) {
	file, err := os.Executable()
	if err != nil {
		return "", err
	}
	for _, name := range [...]string{e.Program, filepath.Base(file)} {
		path := e.Find(name)
		if SameFile(path, file) && path != Resolved(path) {
			return path, nil
		}
	}
	return file, nil
}
