// Package host opens the logs that agent hosts keep on disk: it unpacks them, asks the
// host whether they may be read, and hands them to the readers of package format.
package host

import (
	"errors"
	"time"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/format"
)

// A Keeper is a format whose logs have to do with the files around them. Every path
// that it is given is absolute.
type Keeper interface {
	format.Format
	// Admit returns an error if the log at path must not be read. No event has
	// been decoded yet.
	Admit(path string, header waymark.Header) error
	// At returns the format with access to the files around the log at path,
	// which is free of links.
	At(path string) format.Format
}

// ErrArchived is the error of [Keeper.Admit] for an archived session.
var ErrArchived = errors.New("the session is archived, and archived sessions are never read")

// A Store is a Keeper whose host keeps its logs in a known folder.
type Store interface {
	Keeper
	// Home returns that folder, given the environment and the user's home.
	Home(getenv func(string) string, userHome string) string
	// Logs returns the paths of the logs under home, subagents' included, with
	// one path for each session. It opens none of them, so it may return logs
	// that the query does not match. A home that does not exist has no logs.
	// If a folder cannot be read, the error comes with the logs of the others.
	Logs(home string, query Query) ([]string, error)
}

// A PartialStore is a Store whose host can also keep sessions where they cannot be read.
type PartialStore interface {
	// Unreadable says which sessions under home [Store.Logs] cannot find, or returns nil.
	Unreadable(home string) error
}

// A MovingStore is a Store that files a session under the directory to which it has moved.
type MovingStore interface {
	// Elsewhere returns the top-level logs that [Store.Logs] leaves out for cwd. It may
	// omit those of the sessions that began before since.
	Elsewhere(home, cwd string, since time.Time) []string
	// MovedTo returns the directory to which the session in a log has moved, or "".
	MovedTo(path string, header waymark.Header) (cwd string)
}

// An ArchivingStore is a Store whose [Keeper.Admit] has to consult a file.
type ArchivingStore interface {
	// Admission returns an Admit that consults it once, for the many logs of one search.
	// It is safe for concurrent use.
	Admission() func(path string, header waymark.Header) error
}

// An Importer is a Store whose host copies sessions from other hosts.
type Importer interface {
	// Copies returns the logs under home that hold nothing but such a copy, as a map
	// from the ID of the original to the IDs of its copies.
	Copies(home string) map[string][]string
}

// A Query narrows a search for logs. An empty field matches everything.
type Query struct {
	Cwd      string // the working directory, exactly
	Below    bool   // or any folder under Cwd
	IDPrefix string
	TopLevel bool // the logs of subagents are not needed
}
