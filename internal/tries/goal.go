package tries

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/shell"
)

// This file says when two tries have one goal.

// goalOf names what an attempt is a try at. A tool for files has a goal for each file,
// which is the same in another checkout.
func goalOf(a *waymark.Attempt) string {
	if len(a.Call.Action.Paths) > 0 && a.Call.Action.Kind != waymark.Inspect {
		file := a.Call.Action.Paths[0]
		return string(a.Call.Action.Kind) + " " + path.Join(path.Base(path.Dir(file)), path.Base(file))
	}
	return cmp.Or(a.Goal, a.Call.Tool)
}

// IsSameGoal reports whether two goals differ at most in how their program is started:
// python and python3, a.sh and bash a.sh, docker-compose up and docker compose up.
func IsSameGoal(x, y string) bool { return x == y || plainGoal(x) == plainGoal(y) }

func plainGoal(goal string) string {
	program, rest, _ := strings.Cut(goal, " ")
	program = shell.PlainName(program)
	isScript := strings.Contains(rest, ".") && !strings.ContainsAny(rest, "/ ")
	switch {
	case isScript && program != string(waymark.Read) && program != string(waymark.Write):
		return rest
	case program == "py":
		program = "python"
	}
	return strings.TrimSpace(strings.Replace(program, "-", " ", 1) + " " + rest)
}

// runsGoal reports whether some command of a line has a goal.
func runsGoal(line, goal string) bool {
	lastWord := goal[strings.LastIndexByte(goal, ' ')+1:]
	if !strings.Contains(line, lastWord) { // which spares most lines from being parsed
		return false
	}
	return slices.ContainsFunc(shell.Parse(line).Commands, func(command shell.Command) bool {
		return IsSameGoal(command.Goal(), goal)
	})
}

// isNamesake reports whether two files have one name, whatever their folders and endings.
func isNamesake(x, y string) bool {
	name := func(file string) string {
		first, _, _ := strings.Cut(strings.TrimPrefix(path.Base(file), "."), ".")
		return first
	}
	return strings.EqualFold(name(x), name(y))
}
