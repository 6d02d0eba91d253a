package hook

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/guard"
	"github.com/waymark/waymark/internal/codec"
	"github.com/waymark/waymark/internal/digest"
	"github.com/waymark/waymark/internal/host"
	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/host/config"
	"github.com/waymark/waymark/internal/host/live"
	"github.com/waymark/waymark/internal/host/private"
)

const (
	stateName   = "waymark hook 3\n"
	stateFolder = "waymark"
	stateSuffix = ".state"
	keptFor     = 7 * 24 * time.Hour
)

// An agentID names a session's own agent, or one of its subagents.
type agentID struct{ session, agent string }

// file hashes the ID, which may hold any character.
func (id agentID) file() string {
	return fmt.Sprintf("%016x-%016x", digest.Of(id.session), digest.Of(id.agent))
}

// saved is a state file. The session inside it can be restored only once the
// project's settings have been read.
type saved struct {
	id         agentID
	host       string     // if the hook was installed for one
	project    string     // the first working directory; later ones follow the shell
	flag       guard.Mode // the hook's --mode
	chosen     bool       // the user set the mode, which then outranks the flag
	transcript string     // the path that the latest payload gave
	memory     string
	contents   string
}

func (s *saved) code(c *codec.Codec) {
	c.Strings(&s.id.session, &s.id.agent, &s.host, &s.project, &s.transcript, &s.memory, &s.contents)
	codec.Text(c, &s.flag)
	c.Bools(&s.chosen)
}

// An agent is restored state.
type agent struct {
	*live.Session
	chosen     bool
	memory     []byte
	transcript string
}

// cacheFolder is [os.UserCacheDir] for an environment that is a value.
func cacheFolder(env cli.Env) (string, error) {
	dir := env.Getenv("XDG_CACHE_HOME")
	switch {
	case runtime.GOOS == "windows":
		dir = env.Getenv("LocalAppData")
	case runtime.GOOS == "darwin":
		dir = filepath.Join(env.Home, "Library", "Caches")
	case !filepath.IsAbs(dir):
		dir = filepath.Join(env.Home, ".cache")
	}
	if !filepath.IsAbs(dir) {
		return "", errors.New("there is no cache folder")
	}
	return dir, nil
}

func openState(env cli.Env) (*private.Dir, error) {
	cache, err := cacheFolder(env)
	if err == nil {
		err = os.MkdirAll(cache, 0o700)
	}
	if err != nil {
		return nil, err
	}
	dir, err := private.OpenDir(cache, stateFolder)
	if err != nil {
		return nil, err
	}
	// A home folder may be a checkout.
	if err := dir.IgnoreAll(); err != nil {
		dir.Close()
		return nil, err
	}
	return dir, nil
}

// deleteState deletes all that the hook has saved, apart from the sessions of other hosts.
func deleteState(env cli.Env, host string) error {
	cache, err := cacheFolder(env)
	if err != nil {
		return nil // so nothing was saved
	}
	folder := filepath.Join(cache, stateFolder)
	entries, err := os.ReadDir(folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	others := map[string]bool{}
	for _, entry := range entries {
		stem, isState := strings.CutSuffix(entry.Name(), stateSuffix)
		if !isState {
			continue
		}
		var file saved
		data, _ := os.ReadFile(filepath.Join(folder, entry.Name())) // what cannot be read is deleted
		if codec.Load(stateName, data, file.code) == nil && file.host != "" && file.host != host {
			others[stem] = true
		}
	}
	var failures []error
	for _, entry := range entries {
		stem, _, _ := strings.Cut(entry.Name(), ".")
		isShared := len(others) > 0 && entry.Name() == ".gitignore"
		if !others[stem] && !isShared && !entry.IsDir() {
			failures = append(failures, os.Remove(filepath.Join(folder, entry.Name())))
		}
	}
	_ = os.Remove(folder) // it stays if it is not empty
	return errors.Join(failures...)
}

// update restores an agent, or starts one in cwd, and saves it after change.
func update(env cli.Env, o Options, id agentID, cwd string, change func(*agent) error) error {
	dir, err := openState(env)
	if err != nil {
		return fmt.Errorf("cannot keep state: %w", err)
	}
	defer dir.Close()
	ctx, cancel := context.WithTimeout(context.Background(), patience-time.Second)
	defer cancel()
	_, unlock, err := dir.OpenLocked(ctx, id.file()+".lock", 0)
	if err != nil {
		return fmt.Errorf("cannot keep state: %w", err)
	}
	defer unlock()

	file, before, damage := load(dir, id)
	isNew := before == nil || damage != nil
	if isNew {
		file = saved{id: id, project: cmp.Or(env.Getenv("CLAUDE_PROJECT_DIR"), cwd, env.Cwd)}
	}
	var parent saved
	if isNew && id.agent != "" {
		parent, _, _ = load(dir, agentID{session: id.session})
		file.project = cmp.Or(parent.project, file.project)
	} else if isNew {
		defer sweep(dir)
	}
	for _, host := range o.Hosts {
		if installed, ok := host.(interface{ InstalledIn() string }); ok {
			file.host = installed.InstalledIn()
		}
	}
	file.flag = cmp.Or(o.Mode, file.flag, guard.Off)
	a, err := restore(env, o, file)
	if err != nil {
		return err
	}
	a.Fail(damage)
	if parent.contents != "" {
		if err := a.follow(env, o, parent); err != nil {
			return err
		}
	}
	if err := change(a); err != nil {
		return err
	}
	file.transcript = a.transcript
	file.chosen, file.memory, file.contents = a.chosen, string(a.memory), string(codec.Save("", a.Code))
	if after := codec.Save(stateName, file.code); !bytes.Equal(before, after) {
		if err := dir.ReplaceCache(id.file()+stateSuffix, after); err != nil {
			return fmt.Errorf("cannot keep state: %w", err)
		}
	}
	return nil
}

// load returns no data and no error for an agent that has no state yet.
func load(dir *private.Dir, id agentID) (file saved, data []byte, err error) {
	data, err = dir.ReadFile(id.file() + stateSuffix)
	if errors.Is(err, fs.ErrNotExist) {
		return file, nil, nil
	} else if err == nil {
		err = codec.Load(stateName, data, file.code)
	}
	if err != nil {
		return saved{}, data, fmt.Errorf("starting afresh: %w", err)
	}
	return file, data, nil
}

func restore(env cli.Env, o Options, file saved) (*agent, error) {
	env.Cwd = file.project
	cfg, invalid := config.Load(env, o.Config, o.Lang)
	if invalid != nil {
		// The file may have been meant to turn the ledger off.
		cfg = config.Default()
		cfg.Home, cfg.LedgerPath, invalid = env.Home, "", fmt.Errorf("using the default settings and no ledger: %w", invalid)
	}
	header := waymark.Header{ID: file.id.session, Cwd: file.project, Subagent: file.id.agent != ""}
	if header.Subagent {
		header.ID += "/" + file.id.agent
	}
	session, err := live.New(header, file.flag, cfg)
	if err != nil {
		return nil, err
	}
	if file.contents != "" {
		if damage := codec.Load("", []byte(file.contents), session.Code); damage != nil {
			file.contents, file.memory, file.chosen = "", "", false
			a, err := restore(env, o, file)
			if err == nil {
				a.Fail(fmt.Errorf("starting afresh: %w", damage))
			}
			return a, err
		}
	}
	if !header.Subagent {
		session.Fail(invalid)
	}
	if !file.chosen {
		err = session.Guard().SetMode(file.flag)
	}
	a := &agent{session, file.chosen, []byte(file.memory), file.transcript}
	session.Places = live.Places{OwnSeqs: true, Open: func() (*host.Log, error) { return o.logOf(file.id, a.transcript) }}
	return a, err
}

// logOf opens the log of an agent. The payloads of a subagent may name its parent's.
func (o Options) logOf(id agentID, transcript string) (*host.Log, error) {
	switch {
	case o.OpenLog == nil:
		return nil, errors.ErrUnsupported
	case id.agent != "":
		if log, err := o.OpenLog(id.agent); err == nil {
			return log, nil
		}
		return o.OpenLog("agent-" + id.agent)
	}
	if info, err := os.Stat(transcript); err == nil && info.Mode().IsRegular() {
		return o.OpenLog(transcript)
	}
	return o.OpenLog(id.session)
}

// follow gives a new subagent the mode and delivery of its session.
func (a *agent) follow(env cli.Env, o Options, file saved) error {
	parent, err := restore(env, o, file)
	if err != nil {
		return err
	}
	status := parent.Guard().Status()
	a.chosen = parent.chosen
	if a.chosen {
		err = a.Guard().SetMode(status.Mode)
	}
	return errors.Join(err, a.Guard().SetDelivery(status.Delivery))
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
		isStale := stem != "" && !fresh[stem]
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
	cache, _ := cacheFolder(env)
	for _, folder := range []string{filepath.Join(cache, stateFolder), cmp.Or(env.Getenv("TMPDIR"), os.TempDir())} {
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
