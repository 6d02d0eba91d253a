package hosttest

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/waymark/waymark/guard"
	"github.com/waymark/waymark/internal/format"
	"github.com/waymark/waymark/internal/host"
	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/host/hook"
)

// A Reply is what a hook printed for one event.
type Reply struct {
	Event              string
	Plain              string `json:"-"` // all of it, if it is no JSON object
	SystemMessage      string
	Continue           *bool
	HookSpecificOutput struct{ AdditionalContext, PermissionDecision, PermissionDecisionReason string }
}

// Env returns the surroundings of a user who has an empty home and project.
func Env(tb testing.TB) cli.Env {
	temporary := tb.TempDir()
	return cli.Env{Cwd: tb.TempDir(), Home: tb.TempDir(), Stderr: new(bytes.Buffer), Getenv: func(name string) string {
		return map[string]string{"TMPDIR": temporary}[name]
	}}
}

// Hook runs the hook of a host on one payload.
func Hook(tb testing.TB, env cli.Env, host hook.Host, mode guard.Mode, payload string) (reply Reply) {
	tb.Helper()
	var out bytes.Buffer
	env.Stdin, env.Stdout = strings.NewReader(payload), &out
	hook.Run(env, hook.Options{Hosts: []hook.Host{host}, Mode: mode, OpenLog: openerOf(host)})
	if !strings.HasPrefix(out.String(), "{") {
		return Reply{Plain: out.String()}
	}
	if err := json.Unmarshal(out.Bytes(), &reply); err != nil {
		tb.Errorf("the hook printed %q: %v", &out, err)
	}
	return reply
}

// openerOf opens the logs of a host by their paths.
func openerOf(h hook.Host) func(string) (*host.Log, error) {
	logs, ok := h.(format.Format)
	if !ok {
		return nil
	}
	return func(path string) (*host.Log, error) { return host.Open(path, logs) }
}

// Replay runs the hook on recorded traffic, in env.Cwd and with each transcript as
// long as it was at the time, and returns the replies that are not empty. The
// transcripts are under the folder "home" beside the traffic.
func Replay(tb testing.TB, env cli.Env, host hook.Host, mode guard.Mode, traffic string) (replies []Reply) {
	tb.Helper()
	data, err := os.ReadFile(traffic)
	if err != nil {
		tb.Fatal(err)
	}
	for line := range bytes.Lines(data) {
		var run struct {
			Stdin      map[string]json.RawMessage
			Transcript struct{ Lines int } `json:"transcript_at_start"`
		}
		var recorded, event string
		if err := json.Unmarshal(line, &run); err != nil || json.Unmarshal(run.Stdin["hook_event_name"], &event) != nil {
			tb.Fatalf("%s: %v", traffic, err)
		}
		_ = json.Unmarshal(run.Stdin["transcript_path"], &recorded) // some events have none
		_, inside, _ := strings.Cut(recorded, "/.")
		_, inside, _ = strings.Cut(inside, "/")
		path := filepath.Join(env.Home, "host", inside)
		copyLines(tb, filepath.Join(filepath.Dir(traffic), "home", inside), path, run.Transcript.Lines)
		run.Stdin["transcript_path"], _ = json.Marshal(path)
		run.Stdin["cwd"], _ = json.Marshal(env.Cwd)
		payload, _ := json.Marshal(run.Stdin)
		if reply := Hook(tb, env, host, mode, string(payload)); reply != (Reply{}) {
			reply.Event = event
			replies = append(replies, reply)
		}
	}
	return replies
}

// Outline sums up replies in a word each: a notice's rule, "restore", "deny",
// "brief", or "user" for one that only the user sees.
func Outline(replies []Reply) string {
	var words []string
	for _, reply := range replies {
		switch out := reply.HookSpecificOutput; {
		case reply.Plain != "":
			words = append(words, "brief")
		case out.PermissionDecision != "":
			words = append(words, out.PermissionDecision)
		case strings.HasPrefix(out.AdditionalContext, "Waymark R"):
			words = append(words, out.AdditionalContext[len("Waymark "):][:2])
		case out.AdditionalContext != "":
			words = append(words, "restore")
		default:
			words = append(words, "user")
		}
	}
	return strings.Join(words, " ")
}

// copyLines writes the first n lines of a recorded transcript to another path, as the
// host had them when it ran a hook. It writes nothing if there were none.
func copyLines(tb testing.TB, from, to string, n int) {
	tb.Helper()
	whole, err := os.ReadFile(from)
	if err != nil || n <= 0 {
		return
	}
	lines := slices.Collect(bytes.Lines(whole))
	if err := os.MkdirAll(filepath.Dir(to), 0o700); err != nil {
		tb.Fatal(err)
	}
	if err := os.WriteFile(to, bytes.Join(lines[:min(n, len(lines))], nil), 0o600); err != nil {
		tb.Fatal(err)
	}
}
