package sessions

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/host"
	"github.com/waymark/waymark/internal/host/cli"
)

// An Entry is a log of which only the header has been read.
type Entry struct {
	Header waymark.Header
	Path   string
	Size   int64  // of the file, in bytes
	Prompt string // the start of the first, unmasked; see [ReadPrompts]

	store host.Store
	aside bool  // an aside to another session, or a mere copy of one
	err   error // why there is no header
}

// ranIn reports whether the session started in a wanted directory, or has moved to one.
func (e *Entry) ranIn(wanted func(cwd string) bool) bool {
	if wanted(e.Header.Cwd) {
		return true
	}
	store, moves := e.store.(host.MovingStore)
	if !moves {
		return false
	}
	cwd := store.MovedTo(e.Path, e.Header)
	return cwd != "" && wanted(cwd)
}

// memoized asks the file system about each directory once.
func memoized(wanted func(cwd string) bool) func(string) bool {
	answers := map[string]bool{}
	return func(cwd string) bool {
		if _, known := answers[cwd]; !known {
			answers[cwd] = wanted(cwd)
		}
		return answers[cwd]
	}
}

// A search collects logs from the stores of all hosts, and reads their headers.
type search struct {
	homes   []home
	entries []Entry
	sorted  int // how many of the entries have been read and put in order
	seen    map[string]bool
	copies  map[string][]string
}

// A home is the folder of a store.
type home struct {
	host.Store
	path string
}

// scan returns the logs that the stores offer for the queries, newest first.
// None has been admitted yet.
func (f Finder) scan(queries ...host.Query) ([]Entry, error) {
	s, err := f.search(queries)
	return s.results(), err
}

// search lists the logs for the queries. A folder that cannot be read is an error only
// if there is no log in any other.
func (f Finder) search(queries []host.Query) (*search, error) {
	s := &search{homes: f.homes(), seen: map[string]bool{}}
	var trouble error
	for _, home := range s.homes {
		if partial, ok := home.Store.(host.PartialStore); ok {
			f.warn(partial.Unreadable(home.path))
		}
		if importer, ok := home.Store.(host.Importer); ok {
			s.copies = importer.Copies(home.path)
		}
		for _, query := range queries {
			paths, err := home.Logs(home.path, query)
			s.add(home.Store, paths)
			if err != nil && trouble == nil {
				trouble = fmt.Errorf("cannot search all the sessions of %s: %w", home.Name(), err)
			}
		}
	}
	if len(s.entries) == 0 {
		return s, trouble
	}
	f.warn(trouble)
	return s, nil
}

func (f Finder) homes() (homes []home) {
	for _, format := range Formats() {
		store, ok := format.(host.Store)
		if !ok {
			continue
		}
		path := store.Home(f.Env.Getenv, f.Env.Home)
		if path != "" && (f.Env.Home != "" || filepath.IsAbs(path)) {
			homes = append(homes, home{store, cli.Resolved(f.Env.Path(path))})
		}
	}
	return homes
}

func (f Finder) warn(err error) {
	if err != nil && f.Skipped != nil {
		f.Skipped(err)
	}
}

// addElsewhere adds the logs whose sessions may have begun in cwd since a time, and moved.
func (s *search) addElsewhere(cwd string, since time.Time) {
	for _, home := range s.homes {
		if moving, ok := home.Store.(host.MovingStore); ok {
			s.add(home.Store, moving.Elsewhere(home.path, cwd, since))
		}
	}
}

func (s *search) add(store host.Store, paths []string) {
	s.entries = slices.Grow(s.entries, len(paths))
	for _, path := range paths {
		if !s.seen[path] {
			s.seen[path] = true
			s.entries = append(s.entries, Entry{Path: path, store: store})
		}
	}
}

// results returns all that has been added, newest first.
func (s *search) results() []Entry {
	if s.sorted == len(s.entries) {
		return s.entries
	}
	onAllCores(s.entries[s.sorted:], func(e *Entry) { e.err = e.readHeader() })
	markCopies(s.entries, s.copies)
	slices.SortFunc(s.entries, func(a, b Entry) int {
		if order := b.Header.Created.Compare(a.Header.Created); order != 0 {
			return order
		}
		return cmp.Or(strings.Compare(b.Header.ID, a.Header.ID), strings.Compare(a.Path, b.Path))
	})
	s.sorted = len(s.entries)
	return s.entries
}

// markCopies sets aside the copies whose original is among the entries.
func markCopies(entries []Entry, copies map[string][]string) {
	if len(copies) == 0 {
		return
	}
	spare := map[string]bool{}
	for _, e := range entries {
		for _, id := range copies[e.Header.ID] {
			spare[id] = true
		}
	}
	for i, e := range entries {
		entries[i].aside = e.aside || spare[e.Header.ID]
	}
}

func (e *Entry) readHeader() error {
	file, size, err := host.OpenRegular(e.Path)
	if err != nil {
		return err
	}
	defer file.Close()
	e.Size = size
	log, err := host.OpenStream(shortReads{file}, e.store)
	if err != nil {
		return fmt.Errorf("%s: %w", e.Path, err)
	}
	defer log.Close()
	e.Header, e.aside = log.Header, log.Aside
	return nil
}

// shortReads keeps a buffer that is sized for whole logs from being filled for
// the sake of one line.
type shortReads struct{ io.Reader }

func (r shortReads) Read(p []byte) (int, error) { return r.Reader.Read(p[:min(len(p), 16<<10)]) }

// admitted leaves out the archived sessions, and fails if it cannot tell.
func admitted(entries []Entry) ([]Entry, error) {
	admit := map[string]func(string, waymark.Header) error{} // by the name of the store
	for _, e := range entries {
		if admit[e.store.Name()] == nil {
			admit[e.store.Name()] = admission(e.store)
		}
	}
	onAllCores(entries, func(e *Entry) { e.err = admit[e.store.Name()](e.Path, e.Header) })
	for _, e := range entries {
		if e.err != nil && !errors.Is(e.err, host.ErrArchived) {
			return nil, fmt.Errorf("%s: %w", e.Path, e.err)
		}
	}
	return slices.DeleteFunc(entries, func(e Entry) bool { return e.err != nil }), nil
}

func admission(store host.Store) func(string, waymark.Header) error {
	if archiving, ok := store.(host.ArchivingStore); ok {
		return archiving.Admission()
	}
	return store.Admit
}

func onAllCores(entries []Entry, visit func(*Entry)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(entries)) {
		workers.Go(func() {
			for i := next.Add(1); i <= int64(len(entries)); i = next.Add(1) {
				visit(&entries[i-1])
			}
		})
	}
	workers.Wait()
}
