// Package sessions finds the log that a user means, among those of every host.
package sessions

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/host"
	"github.com/waymark/waymark/internal/host/cli"
)

// A Finder looks for sessions on behalf of one command.
type Finder struct {
	Env cli.Env
	// Skipped, if set, is told when a search passes over logs that it cannot read.
	Skipped func(error)
}

// Open opens the log that target names: "last", "-" for standard input, a file,
// or a session's ID or a unique prefix of one. An empty target is the current
// session inside a host, and "last" elsewhere.
func (f Finder) Open(target string) (*host.Log, error) {
	switch {
	case f.Env.Admit != nil:
		return f.openServed(target)
	case target == "" && len(f.Env.Sessions()) > 0:
		return f.openCurrent()
	case target == "" || target == "last":
		return f.openLast()
	case target == "-":
		return f.openStdin()
	}
	return f.openNamed(target)
}

// openNamed opens a file, or else the session with an ID.
func (f Finder) openNamed(target string) (*host.Log, error) {
	path := f.Env.Path(target)
	info, err := os.Stat(path)
	if err == nil && !info.IsDir() {
		return host.Open(path, Formats()...)
	}
	if !strings.ContainsAny(target, `/\`) && target != "." && target != ".." {
		if log, err := f.OpenID(target); !errors.Is(err, errNoSession) {
			return log, err
		}
	}
	switch {
	case err == nil:
		return nil, fmt.Errorf("%s is a folder: name one log file, a session id or last", target)
	case !errors.Is(err, fs.ErrNotExist):
		return nil, err
	case strings.ContainsAny(target, `/\.`):
		return nil, fmt.Errorf("%s: no such file", target)
	}
	return nil, fmt.Errorf("%s: no such file or session id (%sretro list shows this directory's sessions)",
		target, f.Env.Prefix)
}

// IsCurrent reports whether the command runs inside the session with this ID.
func (f Finder) IsCurrent(id string) bool { return slices.Contains(f.Env.Sessions(), id) }

// openCurrent takes the newest of nested sessions, which is the innermost.
func (f Finder) openCurrent() (*host.Log, error) {
	ids := f.Env.Sessions()
	var queries []host.Query
	for _, id := range ids {
		queries = append(queries, host.Query{IDPrefix: id})
	}
	entries, err := f.scan(queries...)
	if err != nil {
		return nil, err
	}
	entries = exactly(entries, ids...)
	if len(entries) == 0 {
		return nil, fmt.Errorf("the current session, %s, has no log that can be read: give last, a session id or a file",
			strings.Join(ids, " or "))
	}
	return host.Open(entries[0].Path, entries[0].store)
}

func (f Finder) openStdin() (*host.Log, error) {
	if f.Env.Stdin == nil || cli.IsTerminal(f.Env.Stdin) {
		return nil, errors.New("standard input is a terminal or is not connected: pipe a log in, or name a file")
	}
	log, err := host.OpenStream(f.Env.Stdin, Formats()...)
	if err != nil {
		return nil, fmt.Errorf("standard input: %w", err)
	}
	return log, nil
}
