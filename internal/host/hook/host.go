// Package hook runs Waymark in hosts that start a process for each event, and
// installs it there. Claude Code and Codex share the shape of the payload, the
// reply and the settings; what differs is behind [Host].
package hook

import (
	"github.com/waymark/waymark/guard"
	"github.com/waymark/waymark/internal/host/live"
	"github.com/waymark/waymark/internal/rawjson"
)

// A Host translates one host's hook events.
type Host interface {
	Name() string
	// Home returns the host's folder, and SettingsFile the file in it that lists hooks.
	Home(getenv func(string) string, userHome string) string
	SettingsFile() string
	// Events lists the events that the hook is installed for.
	Events() []string
	// Matcher narrows an event to the occasions that a hook in this mode needs, or is "".
	// The mode is empty for a hook that follows the user's default.
	Matcher(event string, mode guard.Mode) string
	// TakesArgs reports whether the host can start a hook's program without a shell.
	TakesArgs() bool
	// PluginHandler returns the hook by which a plugin runs its bin/waymark.
	PluginHandler(arguments []string) Handler
	// ChatPrefix is how a command starts that the user types into the host's chat.
	ChatPrefix() string

	// Sent reports whether a payload comes from this host.
	Sent(payload rawjson.Value) bool
	// Agent returns the ID of the subagent that a payload is about, or "".
	Agent(payload rawjson.Value) string
	// Channels says who sees the reply to an event, and nothing else does.
	Channels(event string) Channels
	// Typed returns a prompt without what a front end has put round it.
	Typed(payload rawjson.Value) string
	// IsHuman reports whether the user wrote the prompt of the session's own agent. The
	// call may have no Session.
	IsHuman(*Call) bool
	// Translate gives the session what the payload tells, under the agent's lock. If
	// it asks whether a call may run, it returns the answer of [live.Session.Check].
	Translate(*Call) guard.Decision
}

// Channels are the parts of a reply that a host honours.
type Channels struct {
	Model bool // additionalContext goes with the next request
	User  bool // systemMessage is shown, and stays out of every request
	Stop  bool // continue:false ends the turn
}

// A Call is one run of the hook.
type Call struct {
	Event   string // the payload's hook_event_name
	Payload rawjson.Value
	Session *live.Session
	Getenv  func(string) string // the environment that the host gave the hook
	// Fix sets the mode for the rest of the session, as if the user had chosen it.
	Fix func(guard.Mode)
	// Memory is the host's own state for this agent, as it left it in the last run.
	// It is empty in the first, must stay small, and must hold no output of a tool.
	Memory []byte
	// AfterGap says that a prompt was lost, and so the session has forgotten the user's
	// constraints. A host that can should take them from its transcript again.
	AfterGap bool
	// Plain, if Translate sets it, is printed in place of a reply. It is for an event
	// whose output the host takes as text.
	Plain string
}
