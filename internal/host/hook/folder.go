package hook

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/waymark/waymark/internal/codec"
	"github.com/waymark/waymark/internal/digest"
	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/host/lastrun"
	"github.com/waymark/waymark/internal/host/private"
)

// The files of one agent in the folder of state have one stem.
const (
	stateFolder = "waymark"
	stateSuffix = ".state"
	keptFor     = 7 * 24 * time.Hour
	// lockWait leaves a run that has waited in vain the time to put its prompt in the queue.
	lockWait = patience - time.Second
)

// statePath returns a path in the folder of state, or "" if there can be none.
func statePath(env cli.Env, name string) string {
	cache, err := env.CacheFolder()
	if err != nil {
		return ""
	}
	return filepath.Join(cache, stateFolder, name)
}

// openState opens the folder of state, or one inside it.
func openState(env cli.Env, inside ...string) (*private.Dir, error) {
	cache, err := env.CacheFolder()
	if err == nil {
		err = os.MkdirAll(cache, 0o700)
	}
	if err != nil {
		return nil, err
	}
	return private.OpenDir(cache, append([]string{stateFolder}, inside...)...)
}

// lockState waits until no other process is changing an agent.
func lockState(env cli.Env, id agentID) (dir *private.Dir, release func(), err error) {
	dir, err = openState(env)
	if err != nil {
		return nil, nil, err
	}
	// A home folder may be a checkout.
	if err := dir.IgnoreAll(); err != nil {
		dir.Close()
		return nil, nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), lockWait)
	defer cancel()
	_, unlock, err := dir.OpenLocked(ctx, id.file()+".lock", 0)
	if err != nil {
		dir.Close()
		return nil, nil, err
	}
	return dir, func() {
		unlock()
		dir.Close()
	}, nil
}

// allSaved returns the state of every agent, the latest first. It writes nothing and
// takes no lock, as a command in a host's sandbox can do neither.
func allSaved(env cli.Env) []saved {
	paths := map[string]time.Time{}
	entries, _ := os.ReadDir(statePath(env, "")) // with no folder, nothing is saved
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil && info.Mode().IsRegular() && strings.HasSuffix(entry.Name(), stateSuffix) {
			paths[statePath(env, entry.Name())] = info.ModTime()
		}
	}
	latestFirst := func(a, b string) int { return cmp.Or(paths[b].Compare(paths[a]), cmp.Compare(a, b)) }
	var all []saved
	for _, path := range slices.SortedFunc(maps.Keys(paths), latestFirst) {
		var file saved
		if data, err := os.ReadFile(path); err == nil && codec.Load(stateName, data, file.code) == nil {
			all = append(all, file)
		}
	}
	return all
}

// deleteState deletes all that the hook has saved, apart from what is of other hosts.
func deleteState(env cli.Env, host string) error {
	lastrun.Forget(env, host, lastrun.Hook)
	folder := statePath(env, "")
	entries, err := os.ReadDir(folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	others := map[string]bool{}
	for _, file := range allSaved(env) {
		if file.host != "" && file.host != host {
			others[file.id.file()] = true
		}
	}
	var failures []error
	for _, entry := range entries {
		stem, kind, _ := strings.Cut(entry.Name(), ".")
		isShared := len(others) > 0 && entry.Name() == ".gitignore"
		isForeign := entry.IsDir() && "."+kind != queueSuffix
		if !others[stem] && !isShared && !isForeign {
			failures = append(failures, os.RemoveAll(filepath.Join(folder, entry.Name())))
		}
	}
	_ = os.Remove(folder) // it stays if it is not empty
	return errors.Join(failures...)
}

// sweep deletes what has not been used for a week. A lock lasts as long as its state.
func sweep(dir *private.Dir) {
	files := dir.Files()
	fresh := map[string]bool{}
	for _, file := range files {
		if stem, _, _ := strings.Cut(file.Name(), "."); time.Since(file.ModTime()) < keptFor {
			fresh[stem] = true
		}
	}
	for _, file := range files {
		stem, _, _ := strings.Cut(file.Name(), ".")
		isStale := stem != "" && !fresh[stem] && file.Name() != lastrun.Folder
		isAbandoned := strings.HasSuffix(file.Name(), ".tmp") && time.Since(file.ModTime()) > time.Hour
		if isStale || isAbandoned {
			dir.Remove(file.Name())
		}
	}
}

// firstFailure reports whether the user has yet to hear of an error in this session.
// The mark that says so goes in the temporary folder if the cache is the trouble.
func firstFailure(env cli.Env, id agentID, cause error) bool {
	// The rest of a message may name a file that differs every time.
	kind, _, _ := strings.Cut(cause.Error(), ":")
	name := fmt.Sprintf("waymark-%016x.told", digest.Add(digest.Add(digest.Of(env.Home), id.session), kind))
	for _, folder := range []string{statePath(env, ""), temporaryFolder(env)} {
		if !filepath.IsAbs(folder) {
			continue
		}
		mark, err := os.OpenFile(filepath.Join(folder, name), os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
		if err == nil {
			return mark.Close() == nil
		} else if errors.Is(err, fs.ErrExist) {
			return false
		}
	}
	return false
}

func temporaryFolder(env cli.Env) string { return cmp.Or(env.Getenv("TMPDIR"), os.TempDir()) }
