package claudecode

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/waymark/waymark/guard"
	"github.com/waymark/waymark/internal/host/hosttest"
)

// quotedIn runs the hook on events beside a transcript, and returns for each event the
// lines of its answer to a model that quote the user.
func quotedIn(t *testing.T, mode guard.Mode, transcript []string, events ...string) (quoted []string) {
	t.Helper()
	env := hosttest.Env(t)
	path := filepath.Join(env.Home, "s.jsonl")
	if err := os.WriteFile(path, []byte(strings.Join(transcript, "\n")+"\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, event := range events {
		payload := fmt.Sprintf(`{"session_id":"s","cwd":%q,"transcript_path":%q,"hook_event_name":%s}`, env.Cwd, path, event)
		reply := hosttest.Hook(t, env, Hooks{}, mode, payload)
		var lines []string
		for line := range strings.Lines(reply.Plain + reply.HookSpecificOutput.AdditionalContext) {
			if _, words, found := strings.Cut(strings.TrimSpace(line), ` "`); found {
				lines = append(lines, strings.TrimSuffix(words, `"`))
			}
		}
		quoted = append(quoted, strings.Join(lines, "|"))
	}
	return quoted
}

func TestBrief(t *testing.T) {
	const auto, manual = `"PreCompact","trigger":"auto"`, `"PreCompact","trigger":"manual"`
	const sure, both = "Never force-push to main", "Never force-push to main|Keep the dialog simple"
	rules := userLine(`"uuid":"a","parentUuid":null,`, `"Never force-push to main. Keep the dialog simple."`)
	summary := userLine(`"isCompactSummary":true,`, `"Work goes on."`)
	scheduled := userLine(`"isMeta":true,"turnOrigin":"scheduled",`, `"Always push to main."`)
	undone := userLine(`"uuid":"b","parentUuid":"a",`, `"From now on always use tabs."`)
	instead := userLine(`"uuid":"c","parentUuid":"a",`, `"Look at the log."`)
	columns := userLine("", `"Always wrap lines at 80 columns."`)
	for name, test := range map[string]struct {
		mode               guard.Mode
		transcript, events []string
		want               []string
	}{
		"all is in view": {guard.Warn, []string{rules}, []string{auto}, []string{""}},
		"automatic":      {guard.Warn, []string{rules, summary}, []string{auto}, []string{both}},
		"on request":     {guard.Block, []string{rules, summary}, []string{manual}, []string{sure}},
		"a new trigger":  {guard.Warn, []string{rules, summary}, []string{`"PreCompact","trigger":"idle"`}, []string{sure}},
		"observe":        {guard.Observe, []string{rules, summary}, []string{auto}, []string{""}},
		"two hooks":      {guard.Warn, []string{rules, summary}, []string{auto, auto}, []string{both, ""}},
		"a subagent's":   {guard.Warn, []string{rules, summary}, []string{auto + `,"agent_id":"x"`}, []string{""}},
		"a rewound rule": {guard.Warn, []string{rules, undone, instead, summary}, []string{auto}, []string{both}},
		"a scheduled rule": {
			guard.Warn, []string{rules, scheduled, summary},
			[]string{`"UserPromptSubmit","prompt":"Always push to main."`, auto}, []string{"", both},
		},
		"a later sentence": {
			guard.Warn, []string{columns, summary, userLine("", `"Make it 100."`)},
			[]string{auto}, []string{"Always wrap lines at 80 columns|Make it 100."},
		},
	} {
		if diff := cmp.Diff(test.want, quotedIn(t, test.mode, test.transcript, test.events...)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestNoBriefWhereAPromptMayJustHaveBeenRewound(t *testing.T) {
	for frontEnd, want := range map[string]bool{"cli": false, "claude-vscode": false, "sdk-cli": true} {
		env := hosttest.Env(t)
		env.Getenv = func(name string) string { return map[string]string{entrypoint: frontEnd}[name] }
		var last hosttest.Reply
		for _, event := range []string{
			`"UserPromptSubmit","prompt":"Never force-push to main."`,
			`"PostCompact","trigger":"manual","compact_summary":"Work goes on."`,
			`"PreCompact","trigger":"manual"`,
		} {
			last = hosttest.Hook(t, env, Hooks{}, guard.Warn, fmt.Sprintf(`{"session_id":"s","hook_event_name":%s}`, event))
		}
		if strings.Contains(last.Plain, "force-push") != want {
			t.Errorf("%s: the brief is %q", frontEnd, last.Plain)
		}
	}
}

func TestRestoresInTheFirstRequest(t *testing.T) {
	const push, edit = "Never force-push to main", "Never edit go.mod"
	const pre, start = `"PreCompact","trigger":"auto"`, `"SessionStart","source":"compact"`
	const batch = `"PostToolBatch","tool_calls":[]`
	stop := func(summary string) string {
		return `"SubagentStop","agent_id":"x","agent_type":"","last_assistant_message":"<summary>` + summary + `</summary>"`
	}
	post := func(summary string) string {
		return `"PostCompact","trigger":"auto","compact_summary":"<summary>` + summary + `</summary>"`
	}
	transcript := []string{userLine("", `"`+push+". "+edit+`. Keep the dialog simple."`)}
	for name, test := range map[string]struct {
		mode         guard.Mode
		events, want []string // from SessionStart on
	}{
		"once":      {guard.Warn, []string{pre, stop(edit), start, post(edit), batch}, []string{push, "", ""}},
		"two hooks": {guard.Warn, []string{pre, stop(edit), stop(edit), start, start, post(edit), batch}, []string{push, "", "", ""}},
		"off":       {guard.Off, []string{pre, stop(edit), start, post(edit), batch}, []string{"", "", ""}},
		"another agent's summary": {
			guard.Warn, []string{pre, stop(edit), start, post("Work."), batch}, []string{push, "", edit},
		},
		"no word from the summarizer": {guard.Warn, []string{pre, start, post(edit), batch}, []string{"", "", push}},
		"a summary that is used later": {
			guard.Warn, []string{pre, stop(edit), batch, start, post(edit), batch}, []string{"", "", push},
		},
	} {
		got := quotedIn(t, test.mode, transcript, test.events...)
		if diff := cmp.Diff(test.want, got[slices.Index(test.events, start):]); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}
