package hook

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"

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
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a plain file", path)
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
	// Go runs a program from a temporary folder, or from its cache, which may have any name.
	places := regexp.MustCompile(`/go-build\d*/|/[0-9a-f]{64}-d/|/plugins/cache/`)
	return places.MatchString(filepath.ToSlash(program))
}

func (in *Installation) shell() syntax { return shellOf(cmp.Or(in.request.OS, runtime.GOOS)) }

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
	if in.Wrapped {
		return changed, fmt.Errorf("a hook in %s is inside a command of yours: take it out by hand", in.Path)
	}
	// These come after the hook is removed, which needs its program and would save its state again.
	if err := os.Remove(in.copyOfIt); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return changed, fmt.Errorf("the hook is removed, but not its program: %w", err)
	}
	if err := deleteState(in.env, in.host.Name()); err != nil {
		return changed, fmt.Errorf("the hook is removed, but not all of its saved state: %w", err)
	}
	return changed, nil
}

// keepCopy writes the copy of a program that will not last.
func (in *Installation) keepCopy() error {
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
