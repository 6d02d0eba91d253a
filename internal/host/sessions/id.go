package sessions

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/waymark/waymark/internal/host"
)

// maxCandidates is how many sessions the error for an ambiguous prefix lists.
const maxCandidates = 10

var errNoSession = errors.New("no such session")

// OpenID opens the session whose ID has a prefix. It looks in every project.
func (f Finder) OpenID(prefix string) (*host.Log, error) {
	entries, err := f.scan(host.Query{IDPrefix: prefix})
	if err != nil {
		return nil, err
	}
	matches := exactly(entries, prefix)
	if len(matches) == 0 {
		matches = where(entries, func(e Entry) bool { return e.err == nil && strings.HasPrefix(e.Header.ID, prefix) })
	}
	if len(matches) == 0 {
		// A log with no readable header still has its ID in its name or its folder's.
		for _, e := range entries {
			if e.err != nil && strings.Contains(filepath.Base(filepath.Dir(e.Path))+"/"+filepath.Base(e.Path), prefix) {
				return nil, e.err
			}
		}
		return nil, errNoSession
	}
	matches, err = admitted(matches)
	switch {
	case err != nil:
		return nil, err
	case len(matches) == 0:
		return nil, fmt.Errorf("%s: %w", prefix, host.ErrArchived)
	case len(matches) > 1:
		return nil, ambiguous{prefix, matches}
	}
	return host.Open(matches[0].Path, matches[0].store)
}

// exactly returns the logs with one of the IDs.
func exactly(entries []Entry, ids ...string) []Entry {
	return where(entries, func(e Entry) bool { return e.err == nil && slices.Contains(ids, e.Header.ID) })
}

func where(entries []Entry, keep func(Entry) bool) (kept []Entry) {
	for _, e := range entries {
		if keep(e) {
			kept = append(kept, e)
		}
	}
	return kept
}

type ambiguous struct {
	prefix  string
	matches []Entry
}

func (a ambiguous) Error() string {
	return fmt.Sprintf("%s matches %d sessions: give more of the id, or the file", a.prefix, len(a.matches))
}

// Details lists the newest candidates.
func (a ambiguous) Details() (lines []string) {
	for i, e := range a.matches {
		if i == maxCandidates {
			return append(lines, fmt.Sprintf("and %d more", len(a.matches)-i))
		}
		created := e.Header.Created.Format(time.RFC3339)
		lines = append(lines, fmt.Sprintf("%s (%s, %s) %s", e.Header.ID, e.Header.Host, created, e.Path))
	}
	return lines
}
