// Package doctor finds out whether each host will run Waymark. It reads the hosts' files, and
// starts nothing: a project's settings come with a checkout, and may name any program.
package doctor

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/waymark/waymark/guard"
	"github.com/waymark/waymark/internal/host"
	"github.com/waymark/waymark/internal/host/claudecode"
	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/host/codex"
	"github.com/waymark/waymark/internal/host/config"
	"github.com/waymark/waymark/internal/host/dsh"
	"github.com/waymark/waymark/internal/host/lastrun"
	"github.com/waymark/waymark/internal/host/version"
	"github.com/waymark/waymark/internal/i18n"
	"github.com/waymark/waymark/internal/redact"
)

// A State says whether Waymark runs, or why it does not.
type State string

// The states.
const (
	Live        State = "live"  // nothing keeps it from running, and it has run
	Ready       State = "ready" // the same, but it has not run yet
	NotApproved State = "not-approved"
	TurnedOff   State = "turned-off" // in the host's settings
	ProgramGone State = "program-gone"
	Broken      State = "broken" // a file of settings is wrong
	Missing     State = "missing"
)

// rank puts the better state first.
func (s State) rank() int {
	return slices.Index([]State{Live, Ready, NotApproved, TurnedOff, ProgramGone, Broken, Missing}, s)
}

func (s State) runs() bool { return s == Live || s == Ready }

// A Report is about all the hosts.
type Report struct {
	Version  string   `json:"version"`
	Problems []string `json:"problems,omitempty"` // in Waymark's own settings
	Hosts    []Host   `json:"hosts"`
}

// A Host is what one host has of Waymark.
type Host struct {
	Name          string         `json:"name"`
	State         State          `json:"state"` // the best among its installations
	Home          string         `json:"home"`
	Logs          int            `json:"logs"`
	Installations []Installation `json:"installations"`
	Next          []string       `json:"next,omitempty"` // steps that belong to no one installation
}

// IsFaulty reports whether something is installed that cannot run. To turn it off is no fault.
func (h Host) IsFaulty() bool {
	return h.State == Broken || slices.ContainsFunc(h.Installations, func(in Installation) bool {
		return !in.State.runs() && in.State != TurnedOff
	})
}

// An Installation is a plugin, or the hooks in one file of settings.
type Installation struct {
	Kind     lastrun.Kind `json:"kind"`
	State    State        `json:"state"`
	Path     string       `json:"path"` // of the settings, or of the plugin's folder
	Program  string       `json:"program,omitempty"`
	Version  string       `json:"version,omitempty"`
	Mode     guard.Mode   `json:"mode"`
	Enabled  bool         `json:"enabled"`
	Approved *bool        `json:"approved,omitempty"` // in a host that asks for approval
	LastRun  time.Time    `json:"lastRun,omitzero"`
	Next     []string     `json:"next,omitempty"`

	turnOn string // the command that sets its mode to warn
}

// fail records a reason why it will not run, with the step that removes it.
func (in *Installation) fail(state State, step string) {
	if state.rank() > in.State.rank() {
		in.State = state
	}
	in.Enabled = in.Enabled && state != TurnedOff
	in.Next = append(in.Next, step)
}

// An exam is the examination of one host.
type exam struct {
	Host
	env   cli.Env
	l     i18n.Language
	start config.Start
}

// ExamineAll also counts each host's logs, and checks the config that a command would use.
func ExamineAll(env cli.Env, l i18n.Language, configFile string) Report {
	report := Report{Version: version.String()}
	_, invalidConfig := config.Load(env, configFile, "")
	_, invalidStart := config.LoadStart(env)
	for _, err := range []error{invalidConfig, invalidStart} {
		if err != nil {
			report.Problems = append(report.Problems, correct(err, l))
		}
	}
	for _, store := range stores() {
		h := Examine(env, l, store.Name())
		logs, err := store.Logs(h.Home, host.Query{})
		h.Logs = len(logs)
		if err != nil {
			h.Next = append(h.Next, correct(err, l))
		}
		report.Hosts = append(report.Hosts, h)
	}
	return report
}

func stores() []host.Store { return []host.Store{claudecode.Format{}, codex.Format{}, dsh.Format{}} }

// Examine looks at what the host of this name has installed.
func Examine(env cli.Env, l i18n.Language, name string) Host {
	e := &exam{Host: Host{Name: name, State: Missing, Installations: []Installation{}}, env: env, l: l}
	e.start, _ = config.LoadStart(env) // after an error the hook is off too
	for _, store := range stores() {
		if store.Name() == name {
			e.Home = env.Path(store.Home(env.Getenv, env.Home))
		}
	}
	switch name {
	case claudecode.Format{}.Name():
		e.claudeCode()
	case codex.Format{}.Name():
		e.codex()
	default:
		e.dsh()
	}
	return e.Host
}

// begin returns an installation in which nothing has been found wrong yet.
func (e *exam) begin(kind lastrun.Kind, path string) Installation {
	in := Installation{Kind: kind, State: Ready, Path: path, Mode: e.start.Mode, Enabled: true}
	in.LastRun, _ = lastrun.Read(e.env, e.Name, kind)
	if !in.LastRun.IsZero() {
		in.State = Live
	}
	return in
}

// add takes an installation once all has been checked.
func (e *exam) add(in Installation) {
	if in.Mode == guard.Off && (in.State.runs() || in.State == NotApproved) {
		in.Next = append(in.Next, e.l.Sprintf("Mode off only audits compactions. For notices: %s", in.turnOn))
	}
	e.Installations = append(e.Installations, in)
	if in.State.rank() < e.State.rank() {
		e.State = in.State
	}
}

// stoppedBy records the setting that keeps an installation from running.
func (e *exam) stoppedBy(in *Installation, setting, file string) {
	in.fail(TurnedOff, e.l.Sprintf("No hook will run until you remove %s from %s.", setting, file))
}

// cannotRead notes a file of the host's that cannot be understood.
func (e *exam) cannotRead(path string, err error) {
	if e.State == Missing {
		e.State = Broken
	}
	step := correct(&fs.PathError{Op: "read", Path: path, Err: err}, e.l)
	if !slices.ContainsFunc(e.Next, func(other string) bool { return strings.Contains(other, path) }) {
		e.Next = append(e.Next, step)
	}
}

func correct(err error, l i18n.Language) string {
	return l.Sprintf("Correct this: %s", redact.Secrets(redact.Line(err.Error())))
}

// load decodes a file if there is one, and reports whether it did.
func (e *exam) load(path string, decode func([]byte, any) error, into any) bool {
	data, err := readPlain(path)
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	if err == nil && len(bytes.TrimSpace(data)) == 0 {
		return false
	}
	if err == nil {
		err = decode(data, into)
	}
	if err != nil {
		e.cannotRead(path, err)
	}
	return err == nil
}

// readPlain returns nothing for a file that is not there, and does not wait for a pipe.
func readPlain(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err == nil && !info.Mode().IsRegular():
		return nil, errors.New("not a plain file")
	}
	return os.ReadFile(path)
}
