package hook

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/waymark/waymark/guard"
	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/host/private"
)

// An Installation is a change to the settings of a host.
type Installation struct {
	Path     string // of the settings
	Contents []byte // after the change

	before      []byte
	program     string // the running one, if it has to be copied
	copyOfIt    string
	uninstalled bool
	env         cli.Env
	host        string
}

// Plan returns the settings with the hook in the given mode, or with no hook if mode
// is empty. It changes nothing.
func Plan(env cli.Env, host Host, mode guard.Mode, program string) (*Installation, error) {
	home := host.Home(env.Getenv, env.Home)
	if env.Home == "" && !filepath.IsAbs(home) {
		return nil, errors.New("there is no home folder")
	}
	home = env.Path(home)
	in := &Installation{
		Path:        filepath.Join(home, host.SettingsFile()),
		uninstalled: mode == "", env: env, host: host.Name(),
	}
	// What go run builds does not last.
	in.copyOfIt = filepath.Join(home, "waymark-guard"+filepath.Ext(program))
	if strings.Contains(program, "go-build") {
		in.program, program = program, in.copyOfIt
	}
	var err error
	in.before, err = os.ReadFile(in.Path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	events := host.Events()
	if in.uninstalled {
		events = nil
	}
	s, err := parseSettings(in.before)
	if err == nil {
		err = s.set(events, func(event string) entry {
			return entry{matcher: host.Matcher(event, mode), command: commandLine(program, host, mode, event)}
		})
	}
	if err != nil {
		return nil, fmt.Errorf("%s was left as it is, because it cannot be understood: %w", in.Path, err)
	}
	in.Contents = s.bytes()
	return in, nil
}

func commandLine(program string, host Host, mode guard.Mode, event string) string {
	arguments := " hook " + Marker + host.Name() + " --mode " + string(mode)
	if runtime.GOOS == "windows" {
		// Only an unquoted path runs in cmd, PowerShell and bash alike.
		program = filepath.ToSlash(program)
		if strings.ContainsAny(program, " &()'") {
			program = `"` + program + `"`
		}
		return program + arguments
	}
	// A crash of the Go runtime exits with 2, which would deny the call. A missing
	// program is shown once, at the start.
	fallback := " || true"
	if event == "SessionStart" {
		fallback = " || exit 1"
	}
	return "'" + strings.ReplaceAll(program, "'", `'\''`) + "'" + arguments + fallback
}

// Apply makes the change, and reports whether the settings were any different.
func (in *Installation) Apply() (changed bool, err error) {
	empty := string(bytes.TrimSpace(in.Contents)) == "{}"
	switch {
	case in.uninstalled:
		if err := os.Remove(in.copyOfIt); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return false, err
		}
	case in.program != "":
		data, err := os.ReadFile(in.program)
		if err == nil {
			err = private.Rewrite(in.copyOfIt, data, 0o700)
		}
		if err != nil {
			return false, err
		}
	}
	if bytes.Equal(in.before, in.Contents) || empty && len(bytes.TrimSpace(in.before)) == 0 {
		return false, in.cleanUp()
	}
	if err := private.Rewrite(in.Path, in.Contents, 0o600); err != nil {
		return false, err
	}
	return true, in.cleanUp()
}

// cleanUp comes after the hook is removed, which would otherwise save its state again.
func (in *Installation) cleanUp() error {
	if !in.uninstalled {
		return nil
	}
	if err := deleteState(in.env, in.host); err != nil {
		return fmt.Errorf("the hook is removed, but not all of its saved state: %w", err)
	}
	return nil
}
