package sessions

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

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

// A movingStore is a store whose sessions can move to another directory.
type movingStore interface {
	MovedTo(path string, header waymark.Header) (cwd string)
}

// ranIn reports whether the session started in a wanted directory, or has moved to one.
func (e *Entry) ranIn(wanted func(cwd string) bool) bool {
	if wanted(e.Header.Cwd) {
		return true
	}
	store, moves := e.store.(movingStore)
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

// scan returns the logs that the stores offer for the queries, newest first.
// None has been admitted yet.
func (f Finder) scan(queries ...host.Query) ([]Entry, error) {
	var entries []Entry
	seen := map[string]bool{}
	var copies map[string][]string
	for _, format := range Formats() {
		store, ok := format.(host.Store)
		if !ok {
			continue
		}
		home := store.Home(f.Env.Getenv, f.Env.Home)
		if home == "" || f.Env.Home == "" && !filepath.IsAbs(home) {
			continue
		}
		home = cli.Resolved(f.Env.Path(home))
		if partial, ok := store.(host.PartialStore); ok && f.Skipped != nil {
			if err := partial.Unreadable(home); err != nil {
				f.Skipped(err)
			}
		}
		if importer, ok := store.(host.Importer); ok {
			copies = importer.Copies(home)
		}
		for _, query := range queries {
			paths, err := store.Logs(home, query)
			if err != nil {
				return nil, fmt.Errorf("cannot search the sessions of %s: %w", store.Name(), err)
			}
			entries = slices.Grow(entries, len(paths))
			for _, path := range paths {
				if !seen[path] {
					seen[path] = true
					entries = append(entries, Entry{Path: path, store: store})
				}
			}
		}
	}
	onAllCores(entries, func(e *Entry) { e.err = e.readHeader() })
	markCopies(entries, copies)
	slices.SortFunc(entries, func(a, b Entry) int {
		if order := b.Header.Created.Compare(a.Header.Created); order != 0 {
			return order
		}
		return cmp.Or(strings.Compare(b.Header.ID, a.Header.ID), strings.Compare(a.Path, b.Path))
	})
	return entries, nil
}

// markCopies sets aside the copies whose original is among the entries.
func markCopies(entries []Entry, copies map[string][]string) {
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
	file, err := os.Open(e.Path)
	if err != nil {
		return err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil {
		e.Size = info.Size()
	}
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

// withheld reports whether the log may be a session that the user would miss: it
// is too new or not readable, rather than empty or foreign.
func (e *Entry) withheld() bool {
	_, refused := errors.AsType[waymark.Issue](e.err)
	return refused || errors.Is(e.err, fs.ErrPermission)
}

// admitted leaves out the archived sessions, and fails if it cannot tell.
func admitted(entries []Entry) ([]Entry, error) {
	onAllCores(entries, func(e *Entry) { e.err = e.store.Admit(e.Path, e.Header) })
	for _, e := range entries {
		if e.err != nil && !errors.Is(e.err, host.ErrArchived) {
			return nil, fmt.Errorf("%s: %w", e.Path, e.err)
		}
	}
	return slices.DeleteFunc(entries, func(e Entry) bool { return e.err != nil }), nil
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
