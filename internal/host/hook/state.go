package hook

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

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

const stateName = "waymark hook 4\n"

var errOtherRelease = errors.New("a hook of another release watches this session, so the plugin does not. " +
	"To use the plugin, remove that hook with: guard uninstall HOST")

// An agentID names a session's own agent, or one of its subagents.
type agentID struct{ session, agent string }

// file hashes the ID, which may hold any character.
func (id agentID) file() string {
	return fmt.Sprintf("%016x-%016x", digest.Of(id.session), digest.Of(id.agent))
}

// saved is a state file. The session inside it can be restored only once the
// project's settings have been read.
type saved struct {
	id           agentID
	host         string     // if the hook was installed for one
	project      string     // the first working directory; later ones follow the shell
	flag         guard.Mode // the --mode of a hook that has one
	follows      bool       // a hook has run that takes the user's default mode
	chosen       bool       // the user set the mode, which then outranks both
	config, lang string     // the hook's flags, which hold for the user's commands too
	transcript   string     // the path that the latest payload gave
	asked        question
	memory       string
	contents     []byte
}

func (s *saved) code(c *codec.Codec) {
	c.Strings(&s.id.session, &s.id.agent, &s.host, &s.project, &s.config, &s.lang)
	c.Strings(&s.transcript, &s.memory)
	c.Bytes(&s.contents)
	codec.Text(c, &s.flag)
	c.Bools(&s.follows, &s.chosen)
	c.Hashes(&s.asked.payload, &s.asked.answerer)
}

// note records how the hook was started. A plugin and an installed hook may take turns
// in one session, so neither undoes what the other has set.
func (s *saved) note(o Options) {
	for _, host := range o.Hosts {
		if installed, ok := host.(interface{ InstalledIn() string }); ok {
			s.host = installed.InstalledIn()
		}
	}
	s.flag, s.follows = cmp.Or(o.Mode, s.flag), s.follows || o.Mode == ""
	s.config, s.lang = cmp.Or(o.Config, s.config), cmp.Or(o.Lang, s.lang)
}

// Stricter returns the mode that does more.
func Stricter(a, b guard.Mode) guard.Mode {
	order := []guard.Mode{guard.Off, guard.Observe, guard.Warn, guard.Block}
	if slices.Index(order, a) > slices.Index(order, b) {
		return a
	}
	return b
}

// An agent is restored state.
type agent struct {
	*live.Session
	chosen     bool
	memory     []byte
	transcript string
	asked      question
	wasDamaged bool     // and so it has started afresh
	taken      []string // files of the queue, which go once this is saved
}

// update restores an agent, or starts one in cwd, and saves it after change.
func update(env cli.Env, o Options, id agentID, cwd string, change func(*agent) error) error {
	dir, unlock, err := lockState(env, id)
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
		file.flag, file.follows, file.config, file.lang = parent.flag, parent.follows, parent.config, parent.lang
	} else if isNew {
		defer sweep(dir)
	}
	if o.Hosts != nil {
		file.note(o)
	}
	a, err := restore(env, o, file)
	if err != nil {
		return err
	}
	a.Fail(damage)
	// Two releases that cannot read each other's state would start afresh at every event.
	// An update does that once, so at the second time the plugin stands back.
	if o.Plugin && (damage != nil || a.wasDamaged) && !firstFailure(env, id, errors.New("unreadable state")) {
		return errOtherRelease
	}
	if len(parent.contents) > 0 {
		if err := a.follow(env, o, parent); err != nil {
			return err
		}
	}
	if err := change(a); err != nil {
		return err
	}
	file.transcript, file.chosen, file.asked = a.transcript, a.chosen, a.asked
	file.memory, file.contents = string(a.memory), codec.Save("", a.Code)
	if after := codec.Save(stateName, file.code); !bytes.Equal(before, after) {
		if err := dir.ReplaceCache(id.file()+stateSuffix, after); err != nil {
			return fmt.Errorf("cannot keep state: %w", err)
		}
	}
	for _, path := range a.taken {
		_ = os.Remove(path) // if it stays, its prompt is heard again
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
	cfg, invalid := settingsOf(env, cmp.Or(o.Config, file.config), cmp.Or(o.Lang, file.lang))
	start, invalidStart := config.LoadStart(env)
	mode := cmp.Or(file.flag, guard.Off)
	if file.follows {
		mode = Stricter(mode, start.Mode)
	}
	header := waymark.Header{ID: file.id.session, Cwd: file.project, Subagent: file.id.agent != ""}
	if header.Subagent {
		header.ID += "/" + file.id.agent
	}
	session, err := live.New(header, mode, cfg)
	if err != nil {
		return nil, err
	}
	if len(file.contents) == 0 {
		err = session.Guard().SetDelivery(start.Delivery)
	} else if damage := codec.Load("", file.contents, session.Code); damage != nil {
		file.contents, file.memory, file.chosen = nil, "", false
		a, err := restore(env, o, file)
		if err == nil {
			a.wasDamaged = true
			a.Fail(fmt.Errorf("starting afresh: %w", damage))
		}
		return a, err
	}
	if !header.Subagent {
		session.Fail(invalid)
		session.Fail(invalidStart)
	}
	if !file.chosen {
		err = errors.Join(err, session.Guard().SetMode(mode))
	}
	a := &agent{
		Session: session, chosen: file.chosen, memory: []byte(file.memory),
		transcript: file.transcript, asked: file.asked,
	}
	open := func() (*host.Log, error) { return o.logOf(file.id, a.transcript) }
	session.Places = live.Places{OwnSeqs: true, Open: open}
	return a, err
}

// settingsOf returns settings that can be used even with an error.
func settingsOf(env cli.Env, file, lang string) (config.Config, error) {
	cfg, err := config.Load(env, file, lang)
	if err == nil {
		return cfg, nil
	}
	cfg = config.Default()
	cfg.Home, cfg.AllowCommand = env.Home, env.Prefix+cfg.AllowCommand
	cfg.LedgerPath = "" // the file may have been meant to turn the ledger off
	return cfg, fmt.Errorf("using the default settings and no ledger: %w", err)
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
