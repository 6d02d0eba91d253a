package doctor

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/waymark/waymark/guard"
	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/host/config"
	"github.com/waymark/waymark/internal/host/hook"
	"github.com/waymark/waymark/internal/host/lastrun"
	"github.com/waymark/waymark/internal/host/version"
)

// This file has what Claude Code and Codex share.

// isOurPlugin takes an ID such as "waymark@marketplace".
func isOurPlugin(id string) bool { return strings.HasPrefix(id, "waymark@") }

func marketplaceOf(id string) string { return strings.TrimPrefix(id, "waymark@") }

// inShell returns a command as it is typed in a terminal, also when asked from a chat.
func (e *exam) inShell(command string) string { return strings.TrimPrefix(e.env.Prefix, "/") + command }

// entries returns Waymark's hooks in a file of settings.
func (e *exam) entries(path string) []hook.Entry {
	var entries []hook.Entry
	e.load(path, func(data []byte, _ any) (err error) {
		entries, err = hook.Entries(data)
		return err
	}, nil)
	return entries
}

// installedHook examines the entries of one file, of which there is at least one.
func (e *exam) installedHook(host hook.Host, path string, entries []hook.Entry) Installation {
	in := e.begin(lastrun.Hook, path)
	var program, configFile string
	var mode guard.Mode
	for _, entry := range entries { // some may be wrapped, and tell nothing
		itsProgram, itsMode, itsConfig := entry.Runs(e.env)
		program, mode, configFile = cmp.Or(program, itsProgram), cmp.Or(mode, itsMode), cmp.Or(configFile, itsConfig)
	}
	// install edits only the user's own file. Any other is a project's.
	isOwn := filepath.Dir(path) == filepath.Clean(e.Home)
	in.Program, in.Mode = program, cmp.Or(mode, in.Mode)
	install := e.inShell("guard install " + e.Name)
	reinstall := install
	if !isOwn {
		reinstall = e.l.Sprintf("edit %s", path)
	}
	if program != "" {
		found := e.env.Find(program)
		in.Version = e.versionOf(found)
		if found == "" {
			in.fail(ProgramGone, e.l.Sprintf("%s cannot be run. Install the hook again: %s", program, reinstall))
		}
	}
	if configFile != "" {
		e.checkConfig(&in, configFile, isOwn)
	}
	isUnheard := func(event string) bool {
		return !slices.ContainsFunc(entries, func(entry hook.Entry) bool { return entry.Event == event })
	}
	if slices.ContainsFunc(host.Events(), isUnheard) {
		in.Next = append(in.Next, e.l.Sprintf("The hook lacks some events. Install it again: %s", reinstall))
	}
	in.turnOn = install + " --mode warn"
	if mode == "" {
		in.turnOn = e.inShell("guard mode warn --default")
	}
	return in
}

// checkConfig does not quote from a file that a checkout has named, which may be any of the user's.
func (e *exam) checkConfig(in *Installation, file string, isOwn bool) {
	_, err := config.Load(e.env, file, "")
	if err == nil {
		return
	}
	if !isOwn {
		err = fmt.Errorf("%s is not a config that can be read", file)
	}
	in.Next = append(in.Next, correct(err, e.l))
}

// versionOf knows the running program, and one that has not changed since it last ran.
func (e *exam) versionOf(program string) string {
	if running, err := os.Executable(); err == nil && cli.SameFile(running, program) {
		return version.String()
	}
	at, known := lastrun.Read(e.env, e.Name, lastrun.Hook)
	if info, err := os.Stat(program); err == nil && !info.ModTime().After(at) {
		return known
	}
	return ""
}

// plugin examines the plugin in a folder. reinstall is the command that fetches it again.
func (e *exam) plugin(host hook.Host, root, manifestFolder, reinstall string) Installation {
	in := e.begin(lastrun.Plugin, root)
	var manifest struct{ Version string }
	e.load(filepath.Join(root, manifestFolder, "plugin.json"), json.Unmarshal, &manifest)
	in.Version = manifest.Version
	e.checkPrograms(&in, reinstall)
	in.turnOn = host.ChatPrefix() + "guard mode warn --default"
	return in
}

// checkPrograms looks for a plugin's bin/waymark, and for the build that it starts if it is
// only a launcher.
func (e *exam) checkPrograms(in *Installation, reinstall string) {
	in.Program = filepath.Join(in.Path, "bin", "waymark")
	if info, err := os.Stat(e.env.Find(in.Program)); err == nil && isLauncher(in.Path, info) {
		in.Program = filepath.Join(in.Path, "libexec", runtime.GOOS+"-"+runtime.GOARCH, "waymark")
	}
	if e.env.Find(in.Program) == "" {
		in.fail(ProgramGone, e.l.Sprintf("%s cannot be run. Install the plugin again: %s", in.Program, reinstall))
	}
}

// maxScript is far above the size of the launcher's script, and far below that of a build.
const maxScript = 64 << 10

func isLauncher(root string, program os.FileInfo) bool {
	_, err := os.Stat(filepath.Join(root, "libexec"))
	return err == nil || program.Size() < maxScript
}

// conclude adds the step for a host that has no Waymark, or has it twice.
func (e *exam) conclude() {
	running := map[lastrun.Kind]bool{}
	for _, in := range e.Installations {
		running[in.Kind] = running[in.Kind] || in.State.runs()
	}
	switch {
	case e.State == Missing:
		install := e.inShell("guard install " + e.Name + " --mode warn")
		e.Next = append(e.Next, e.l.Sprintf("Add the plugin, or run: %s", install))
	case running[lastrun.Hook] && running[lastrun.Plugin]:
		uninstall := e.inShell("guard uninstall " + e.Name)
		e.Next = append(e.Next, e.l.Sprintf("The plugin is enough. To remove the hook beside it: %s", uninstall))
	}
}
