package hook

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/codec"
	"github.com/waymark/waymark/internal/host/cli"
)

// Control runs one of the user's commands on the saved state of a session, and
// returns the answer. The session is the one whose ID starts with prefix, or else the
// one that the command runs inside, or else the latest to be active in this folder.
func Control(env cli.Env, o Options, prefix string, args []string, asJSON bool) (string, error) {
	agents, err := find(env, prefix)
	if err != nil {
		return "", err
	}
	// A notice or a denial belongs to one agent; a setting to them all.
	forAll := args[0] == "status" || args[0] == "mode" || args[0] == "delivery"
	var answers []string
	var refusal error
	for _, file := range agents {
		err := update(env, o, file.id, file.project, func(a *agent) error {
			answer, err := a.Control(args, asJSON)
			if err == nil && (answers == nil || args[0] == "status" && !asJSON) {
				answers = append(answers, answer)
			}
			a.chosen = a.chosen || args[0] == "mode"
			return err
		})
		refusal = cmp.Or(refusal, err)
		if err == nil && !forAll {
			return answers[0], nil
		}
	}
	return strings.Join(answers, "\n\n"), refusal
}

// find returns the agents of a session, its own first.
func find(env cli.Env, prefix string) ([]saved, error) {
	dir, err := openState(env)
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	files := dir.Files()
	slices.SortStableFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var all []saved
	for _, info := range files {
		var file saved
		if !strings.HasSuffix(info.Name(), stateSuffix) {
			continue
		}
		if data, err := dir.ReadFile(info.Name()); err == nil && codec.Load(stateName, data, file.code) == nil {
			all = append(all, saved{id: file.id, project: file.project})
		}
	}
	current := func(file saved) bool { return slices.Contains(env.Sessions(), file.id.session) }
	matches := func(file saved) bool { return cli.SameDirectory(file.project, env.Cwd) }
	if prefix != "" {
		matches = func(file saved) bool { return strings.HasPrefix(file.id.session, prefix) }
	} else if slices.ContainsFunc(all, current) {
		matches = current
	}
	i := slices.IndexFunc(all, matches)
	if i < 0 && prefix != "" {
		return nil, fmt.Errorf("the hook has seen no session %.60q", prefix)
	} else if i < 0 {
		return nil, errors.New("the hook has seen no session in this folder: install it and start one, or give --session ID")
	}
	session := all[i].id.session
	isRival := func(file saved) bool { return matches(file) && file.id.session != session }
	if prefix != "" && prefix != session && slices.ContainsFunc(all, isRival) {
		return nil, fmt.Errorf("several sessions start with %.60q", prefix)
	}
	all = slices.DeleteFunc(all, func(file saved) bool { return file.id.session != session })
	slices.SortStableFunc(all, func(a, b saved) int { return min(len(a.id.agent), 1) - min(len(b.id.agent), 1) })
	return all, nil
}
