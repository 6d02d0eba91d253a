package sessions

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"time"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/host"
	"github.com/waymark/waymark/internal/host/cli"
)

// A localSearch is a search for the top-level sessions of the working directory.
type localSearch struct {
	*search
	cwd   string
	isCwd func(recorded string) bool
}

func (f Finder) searchHere() (localSearch, error) {
	if f.Env.Cwd == "" {
		return localSearch{}, errors.New("there is no working directory: give a session id or a file")
	}
	cwd := filepath.Clean(f.Env.Cwd)
	var queries []host.Query
	for _, name := range slices.Concat(cli.Aliases(cwd), cli.Aliases(cli.Resolved(cwd))) {
		query := host.Query{Cwd: name, TopLevel: true}
		if !slices.Contains(queries, query) {
			queries = append(queries, query)
		}
	}
	s, err := f.search(queries)
	return localSearch{s, cwd, memoized(func(recorded string) bool { return cli.SameDirectory(recorded, cwd) })}, err
}

func (s localSearch) wants(e *Entry) bool {
	return e.err == nil && !e.Header.Subagent && !e.aside && e.ranIn(s.isCwd)
}

// List returns the top-level sessions of the working directory that are not
// archived, the most recently created first. The current one is among them.
func (f Finder) List() ([]Entry, error) {
	s, err := f.searchHere()
	if err != nil {
		return nil, err
	}
	s.addElsewhere(s.cwd, time.Time{})
	entries := s.results()
	f.warn(withheld(entries))
	return admitted(f.served(slices.DeleteFunc(entries, func(e Entry) bool { return !s.wants(&e) })))
}

func (f Finder) openLast() (*host.Log, error) {
	s, err := f.searchHere()
	if err != nil {
		return nil, err
	}
	// Of the sessions that have moved away, only those after the last that stayed matter.
	s.addElsewhere(s.cwd, f.last(s).Header.Created)
	last := f.last(s)
	f.warn(withheld(s.results()))
	if last.Path == "" {
		return nil, fmt.Errorf("no earlier session ran in %s: give a session id or a file", f.Env.Cwd)
	}
	return host.Open(last.Path, last.store)
}

// last returns the newest session that is neither current nor archived, or the zero Entry.
func (f Finder) last(s localSearch) Entry {
	for _, e := range s.results() {
		isEarlier := s.wants(&e) && f.serves(e.Header) && !f.IsCurrent(e.Header.ID)
		if isEarlier && !errors.Is(e.store.Admit(e.Path, e.Header), host.ErrArchived) {
			return e
		}
	}
	return Entry{}
}

// withheld describes the logs that may be sessions that the user would miss: those that
// are too new or not readable, rather than empty or foreign. It returns nil for none.
func withheld(entries []Entry) error {
	missed := where(entries, func(e Entry) bool {
		_, refused := errors.AsType[waymark.Issue](e.err)
		return refused || errors.Is(e.err, fs.ErrPermission)
	})
	if len(missed) == 0 {
		return nil
	}
	return fmt.Errorf("skipped %d of the logs, such as %w", len(missed), missed[0].err)
}
