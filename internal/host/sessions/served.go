package sessions

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/host"
)

// A command that a host serves, as [cli.Env.Admit] shows, reads no file that the user
// names, and only the sessions that the host admits.

// openServed is [Finder.Open] for such a command.
func (f Finder) openServed(target string) (*host.Log, error) {
	log, err := f.openSession(target)
	if err != nil {
		return nil, err
	}
	if err := f.Env.Admit(log.Header); err != nil {
		log.Close()
		return nil, err
	}
	return log, nil
}

func (f Finder) openSession(target string) (*host.Log, error) {
	isCurrent := target == "" || target == f.Env.Session
	switch {
	case isCurrent && f.Env.Stdin != nil: // the host has handed over a session that has no log
		return host.OpenStream(f.Env.Stdin, Formats()...)
	case isCurrent:
		return f.openCurrent()
	case target == "last":
		return f.openLast()
	}
	_, err := os.Lstat(f.Env.Path(target))
	if err == nil || target == "-" || strings.ContainsAny(target, `/\`) {
		return nil, errNotServed(target)
	}
	return f.openNamed(target)
}

func errNotServed(file string) error {
	return fmt.Errorf("%s: only sessions can be read here, not a file", file)
}

// served leaves out the sessions that the host does not admit, if there is a host.
func (f Finder) served(entries []Entry) []Entry {
	return slices.DeleteFunc(entries, func(e Entry) bool { return e.err == nil && !f.serves(e.Header) })
}

func (f Finder) serves(header waymark.Header) bool {
	return f.Env.Admit == nil || f.Env.Admit(header) == nil
}
