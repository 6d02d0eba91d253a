package hook

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/host/cli"
)

// ErrNoSession is the error of [Control] where the hook has not run yet.
var ErrNoSession = errors.New("the hook has seen no session in this folder")

// A Command is one that the user gives to a session's guard.
type Command struct {
	Words []string
	// Session is the start of its ID. By default it is the session that the command runs
	// inside, or else the latest to be active in this folder.
	Session string
	JSON    bool
	// AsDefault says that the mode is also the user's default. A session that follows the
	// default then goes on following it.
	AsDefault bool
}

// Control runs a command on the saved state of a session, and returns the answer.
func Control(env cli.Env, o Options, c Command) (string, error) {
	agents, err := find(env, cmp.Or(c.Session, env.Session))
	if err != nil {
		return "", err
	}
	if c.Words[0] == "status" {
		return status(env, o, agents, c)
	}
	// A notice or a denial belongs to one agent; a setting to them all.
	forAll := c.Words[0] == "mode" || c.Words[0] == "delivery"
	var first string
	var refusal error
	for _, file := range agents {
		err := update(env, o, file.id, file.project, func(a *agent) error {
			before := a.Guard().Status().Mode
			answer, err := a.Control(c.Words, c.JSON)
			first = cmp.Or(first, answer)
			stillFollows := c.AsDefault && a.Guard().Status().Mode == before
			a.chosen = a.chosen || c.Words[0] == "mode" && !stillFollows
			return err
		})
		refusal = cmp.Or(refusal, err)
		if err == nil && !forAll {
			return first, nil
		}
	}
	return first, refusal
}

// status only reads, and so works inside a sandbox.
func status(env cli.Env, o Options, agents []saved, c Command) (string, error) {
	if c.JSON {
		agents = agents[:1]
	}
	var answers []string
	for _, file := range agents {
		a, err := restore(env, o, file)
		if err != nil {
			return "", err
		}
		answer, err := a.Control(c.Words, c.JSON)
		if err != nil {
			return "", err
		}
		answers = append(answers, answer)
	}
	return strings.Join(answers, "\n\n"), nil
}

// find returns the agents of a session, its own first.
func find(env cli.Env, prefix string) ([]saved, error) {
	all := allSaved(env)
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
		return nil, ErrNoSession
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
