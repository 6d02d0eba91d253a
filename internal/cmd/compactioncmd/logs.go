package compactioncmd

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/waymark/waymark/internal/host"
	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/host/sessions"
)

const projectWord = "project"

// A target is something that [sessions.Follow] opens.
type target struct {
	name  string
	found bool // in a folder or a project, and not named by the user
}

// namesOneLog reports whether the arguments are those of the audit of a single session.
func namesOneLog(env cli.Env, args []string) bool {
	if len(args) != 1 {
		return len(args) == 0
	}
	return !isProject(env, args) && !isFolder(env, args[0])
}

// isProject leaves the word to a log that has it for a name.
func isProject(env cli.Env, args []string) bool {
	info, err := os.Stat(env.Path(projectWord))
	return args[0] == projectWord && (err != nil || info.IsDir())
}

// isFolder is false of a session's ID, although a host may have a folder of that name.
func isFolder(env cli.Env, name string) bool {
	if name == "last" || name == "-" || name == "" { // these always stand for one log
		return false
	}
	info, err := os.Stat(env.Path(name))
	if err != nil || !info.IsDir() {
		return false
	}
	log, err := sessions.Finder{Env: env}.Open(name)
	if err == nil {
		log.Close()
	}
	return err != nil && !errors.Is(err, host.ErrArchived)
}

// findLogs returns what the arguments name, in their order.
func findLogs(env cli.Env, args []string, unreadable func(path string, err error)) ([]target, error) {
	if isProject(env, args) {
		args = args[1:]
	}
	if len(args) == 0 {
		return projectLogs(env, unreadable)
	}
	var targets []target
	for _, name := range args {
		if !isFolder(env, name) {
			targets = append(targets, target{name: name})
			continue
		}
		paths, err := sessions.Named(env, []string{name}, unreadable)
		if err != nil {
			return nil, err
		}
		targets = append(targets, found(paths)...)
	}
	if len(targets) == 0 {
		return nil, errors.New("there is no log in the folders")
	}
	return targets, nil
}

func projectLogs(env cli.Env, unreadable func(path string, err error)) ([]target, error) {
	if env.Cwd == "" {
		return nil, errors.New("there is no working directory: name the logs")
	}
	roots := sessions.Roots(env.Cwd, env.Home)
	paths, err := sessions.Finder{Env: env}.Under(roots, unreadable)
	if err == nil && len(paths) == 0 {
		err = fmt.Errorf("no session ran in %s: name the logs or their folder", roots[0])
	}
	slices.Sort(paths)
	return found(paths), err
}

func found(paths []string) (targets []target) {
	for _, path := range paths {
		targets = append(targets, target{name: path, found: true})
	}
	return targets
}
