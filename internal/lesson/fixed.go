package lesson

import (
	"path"
	"slices"

	"github.com/waymark/waymark/internal/digest"
)

// successes lists, for a command or a path, the logs in which it worked, in order.
type successes map[uint64][]int

// successes covers what failed in the lessons.
func (h history) successes(lessons []*Lesson) successes {
	worked := successes{}
	for _, n := range lessons {
		worked[digest.Of(n.Command)] = nil
		for _, s := range n.seen {
			worked[s.attempt] = nil
		}
	}
	for i, log := range h {
		for _, notes := range log.Notes {
			for key := range notes.worked {
				if logs, wanted := worked[key]; wanted {
					worked[key] = append(logs, i)
				}
			}
		}
	}
	return worked
}

func (s successes) since(log int, key uint64) []int {
	i, _ := slices.BinarySearch(s[key], log)
	return s[key][i:]
}

// isFixed reports whether what used to fail has worked in a later session. Something
// that also worked between its failures comes and goes, and is not fixed by that.
func (h history) isFixed(n *Lesson, worked successes) bool {
	first, last := n.seen[0].log, n.seen[len(n.seen)-1].log
	if n.example.quirk != nil || n.class&unformatted != 0 || n.example.rewriter != "" {
		return false // whether these strike depends on the moment, and not on the command
	}
	switch n.Kind {
	case Request:
		return false
	case MissingPath:
		// A file that comes and goes is a working file, and to look for it is a probe.
		if path.Ext(n.Command) == "" {
			first = last
		}
		// A path in the home folder is masked in the lesson, but not in the key of its attempt.
		return len(worked.since(first, digest.Of(n.Command))) > 0 || len(worked.since(first, n.example.attempt)) > 0
	default:
	}
	keys := map[uint64]bool{}
	for _, s := range n.seen {
		keys[s.attempt] = true
	}
	later := false
	for key := range keys {
		logs := worked.since(first, key)
		if len(logs) > 0 && logs[0] <= last {
			return false
		}
		if len(logs) > 0 {
			later = true
		}
	}
	return later
}
