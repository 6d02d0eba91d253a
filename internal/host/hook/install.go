package hook

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/waymark/waymark/guard"
	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/host/private"
)

// A Request is what the user asks of install. What it leaves empty stays as it is.
type Request struct {
	Remove       bool
	Program      string // the running one
	Mode         guard.Mode
	Config, Lang string
	// OS is that of the host, if it is not this one.
	OS string
}

// An Installation is a change to the settings of a host.
type Installation struct {
	Path     string // of the settings
	Contents []byte // after the change
	// Wrapped says that a hook is inside a command of the user's, and was left as it is.
	Wrapped bool

	request  Request
	env      cli.Env
	host     Host
	before   []byte
	program  string // the one that the hook runs
	copyOfIt string // where a program that will not last is kept
}

// SettingsPath returns the file in which the user's own hooks are listed.
func SettingsPath(env cli.Env, host Host) (string, error) {
	home := host.Home(env.Getenv, env.Home)
	if env.Home == "" && !filepath.IsAbs(home) {
		return "", errors.New("there is no home folder")
	}
	return filepath.Join(env.Path(home), host.SettingsFile()), nil
}

// Plan returns the settings as they would be after a request. It changes nothing.
func Plan(env cli.Env, host Host, request Request) (*Installation, error) {
	path, err := SettingsPath(env, host)
	if err != nil {
		return nil, err
	}
	in := &Installation{Path: path, request: request, env: env, host: host, program: request.Program}
	in.copyOfIt = filepath.Join(filepath.Dir(path), "waymark-guard")
	if in.shell() == powerShell {
		in.copyOfIt += ".exe"
	}
	if isTransient(in.program) {
		in.program = in.copyOfIt
	}
	in.before, err = os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	s, err := parseSettings(in.before)
	if err == nil {
		err = in.edit(s)
	}
	if err != nil {
		return nil, fmt.Errorf("%s was left as it is, because it cannot be understood: %w", path, err)
	}
	in.Contents = s.bytes()
	return in, nil
}

// isTransient reports whether a program was built by go run or came with a plugin, whose
// next version has another folder.
func isTransient(program string) bool {
	return strings.Contains(program, "go-build") || strings.Contains(filepath.ToSlash(program), "/plugins/cache/")
}

func shellOf(system string) syntax {
	if system == "windows" {
		return powerShell
	}
	return posix
}

func (in *Installation) shell() syntax { return shellOf(cmp.Or(in.request.OS, runtime.GOOS)) }

// edit leaves a hook in its place if it can, as Codex trusts a hook by its place.
func (in *Installation) edit(s *settings) error {
	var events []string
	if !in.request.Remove {
		events = in.host.Events()
	}
	// The hook of a new event gets the flags that the others have.
	flags := []string{Marker + in.host.Name()}
	for _, entry := range s.entries() {
		if c, ok := parseCommand(entry.Hook, in.shell()); ok {
			flags = c.quotedFor(in.shell())
		}
	}
	// From the last, so that a hook that is removed or moved to the end shifts no other.
	for i := len(s.entries()) - 1; i >= 0; i-- {
		entry := s.entries()[i]
		if !slices.Contains(events, entry.Event) {
			s.remove(entry.path...)
		} else if err := in.renew(s, i); err != nil {
			return err
		}
	}
	for _, event := range events {
		if slices.ContainsFunc(s.entries(), func(e Entry) bool { return e.Event == event }) {
			continue
		}
		c := in.revised(command{syntax: in.shell(), flags: flags, after: fallback(in.shell(), event)})
		if err := s.addHook(event, in.host.Matcher(event, c.mode()), c.handler().json()); err != nil {
			return err
		}
	}
	return nil
}

// fallback ends a new command. A crash of the Go runtime exits with 2, which would deny
// the call. A missing program is shown once, at the start.
func fallback(shell syntax, event string) string {
	switch {
	case shell != posix:
		return ""
	case event == "SessionStart":
		return " || exit 1"
	}
	return " || true"
}

// renew brings the entry with an index up to date, and keeps what the user has added to it.
func (in *Installation) renew(s *settings, i int) error {
	entry := s.entries()[i]
	old, ok := parseCommand(entry.Hook, in.shell())
	if !ok {
		in.Wrapped = true
		return nil
	}
	c := in.revised(old)
	s.setHandler(entry.Hook, c.handler())

	entry = s.entries()[i]
	matcher := in.host.Matcher(entry.Event, c.mode())
	isUsers := entry.Matcher != "" && entry.Matcher != in.host.Matcher(entry.Event, old.mode())
	if isUsers || entry.Matcher == matcher {
		return nil
	}
	hook := string(entry.Hook.Bytes())
	s.remove(entry.path...)
	return s.addHook(entry.Event, matcher, hook)
}

// revised returns a command with the program and the flags of the request.
func (in *Installation) revised(c command) command {
	program, config := in.program, in.request.Config
	if in.shell() == powerShell {
		program, config = strings.ReplaceAll(program, `\`, "/"), strings.ReplaceAll(config, `\`, "/")
		// No quoting suits both PowerShell and Git Bash, and the host may use either.
		if in.host.TakesArgs() && c.syntax != direct && needsQuotes(program+config) {
			c = c.withoutShell(variables(in.env))
		}
	}
	if !in.isUsersSpelling(c) {
		c.setProgram(program)
	}
	c.isSubcommand = in.env.Prefix != ""
	c.setFlag("--mode", string(in.request.Mode))
	c.setFlag("--config", config)
	c.setFlag("--lang", in.request.Lang)
	return c
}

// isUsersSpelling reports whether a command names the right program in a way of the user's
// own, such as "$HOME/bin/waymark" in settings that several machines share.
func (in *Installation) isUsersSpelling(c command) bool {
	path := c.syntax.unquote(c.program, variables(in.env))
	isPlain := filepath.IsAbs(path) && strings.Contains(c.program, path)
	return !isPlain && cli.SameFile(in.env.Find(path), in.program)
}

// Apply makes the change, and reports whether the settings were any different.
func (in *Installation) Apply() (changed bool, err error) {
	if err := in.keepCopy(); err != nil {
		return false, err
	}
	staysEmpty := string(bytes.TrimSpace(in.Contents)) == "{}" && len(bytes.TrimSpace(in.before)) == 0
	changed = !bytes.Equal(in.before, in.Contents) && !staysEmpty
	if changed {
		if err := private.Rewrite(in.Path, in.Contents, 0o600); err != nil {
			return false, err
		}
	}
	if !in.request.Remove {
		return changed, nil
	}
	// This comes after the hook is removed, which would otherwise save its state again.
	if err := deleteState(in.env, in.host.Name()); err != nil {
		return changed, fmt.Errorf("the hook is removed, but not all of its saved state: %w", err)
	}
	return changed, nil
}

// keepCopy writes or deletes the copy of a program that will not last.
func (in *Installation) keepCopy() error {
	if in.request.Remove {
		if err := os.Remove(in.copyOfIt); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}
	if in.program == in.request.Program {
		return nil
	}
	data, err := os.ReadFile(in.request.Program)
	if err != nil {
		return err
	}
	return private.Rewrite(in.copyOfIt, data, 0o700)
}

// PluginHooks returns the hooks.json of a host's plugin.
func PluginHooks(host Host) ([]byte, error) {
	s := &settings{text: []byte("{}\n")}
	handler := host.PluginHandler([]string{"guard", "hook", Marker + host.Name(), "--plugin"})
	for _, event := range host.Events() {
		if err := s.addHook(event, host.Matcher(event, ""), handler.json()); err != nil {
			return nil, err
		}
	}
	return s.bytes(), nil
}
