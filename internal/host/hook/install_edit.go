package hook

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/host/cli"
)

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
			in.drop(s, entry)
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

// drop removes an entry, unless a command of the user's would go with it.
func (in *Installation) drop(s *settings, entry Entry) {
	if c, ok := parseCommand(entry.Hook, in.shell()); ok && c.isAlone() {
		s.remove(entry.path...)
	} else {
		in.Wrapped = true
	}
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
