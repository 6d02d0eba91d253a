package dsh

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/host"
	"github.com/waymark/waymark/internal/host/hosttest"
)

const planFeedback = "The user chose to keep planning; their feedback: "

func refused(id, code, text string) string {
	return row("tool/result", `"error":{"code":"`+code+`"},"message":{"toolCallId":"`+id+`","isError":true,`+content(text)+`}`)
}

func TestAnswers(t *testing.T) {
	const reply = `{"answers":[{"selected":["Always drop it"],"custom":"Never drop a table."},{"selected":["Yes"]}]}`
	stepEnd := row("step/end", "")
	for name, test := range map[string]struct{ lines, want []string }{
		"typed, and shadowed with its result": {
			[]string{
				called("a", "ask_user_question", "{}"), answered("a", reply), called("b", "bash", "{}"), stepEnd,
				row("compaction/summary", `"summary":"Sum","shadowedSeqs":[2]`),
			},
			[]string{"1 call a wait", "2 result a success", "3 call b", "4 human Never drop a table.", "5 compaction Sum [2 4] false"},
		},
		"a front end's wrapper": {
			[]string{said("user", "<app_context>Never ask.</app_context>\nFix it."), said("user", "<cron>Go</cron>")},
			[]string{"1 human Fix it.", "2 injected <cron>Go</cron>"},
		},
		"only picked": {
			[]string{called("a", "ask_user_question", "{}"), answered("a", `{"answers":[{"selected":["Never ask"]}]}`), stepEnd},
			[]string{"1 call a wait", "2 result a success"},
		},
		"a plan turned down, at the end of the log": {
			[]string{called("a", "exit_plan_mode", "{}"), refused("a", "", "Error: "+planFeedback+"Never use cgo.")},
			[]string{"1 call a wait", "2 result a denied", "3 human Never use cgo."},
		},
		"other tools imitate both": {
			[]string{
				called("a", "bash", "{}"), answered("a", reply),
				called("b", "mcp_docs", "{}"), refused("b", "", "Error: "+planFeedback+"Always push."), stepEnd,
			},
			[]string{"1 call a", "2 result a success", "3 call b", "4 result b denied"},
		},
	} {
		lines := append([]string{head(4, ""), turn}, test.lines...)
		if diff := cmp.Diff(test.want, outline(hosttest.Lines(t, Format{}, lines...))); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestPersistentShellAndRefusals(t *testing.T) {
	const reset = "\nThe persistent bash shell was reset; the next call starts afresh."
	for result, want := range map[string]waymark.Outcome{
		answered("a", "no\n[Command finished with exit code 2]"):                      waymark.Failure,
		answered("a", "[exit code: 1]\n[Command finished with exit code 0]"):          waymark.Success,
		answered("a", "[Command finished with exit code 2]\n"):                        waymark.Success,
		answered("a", "no\n[shell exited: code 3]"+reset):                             waymark.Failure,
		answered("a", "[shell exited: code 0]"+reset):                                 waymark.Success,
		answered("a", "[shell exited: code 1]\nThe persistent pwsh shell was reset."): waymark.Failure,
		answered("a", "[shell exited]"+reset):                                         waymark.Unknown,
		answered("a", "[shell killed by signal: SIGKILL]"+reset):                      waymark.Interrupted,
		answered("a", "Your command timed out after 9 seconds\nwork"+reset):           waymark.Interrupted,
		answered("a", "work\n[Command timed out or OOM]"+reset):                       waymark.Interrupted,
		refused("a", "AUTO_REVIEW_DENIED", "no"):                                      waymark.Denied,
		refused("a", "APPROVAL_UNAVAILABLE", "no"):                                    waymark.Denied,
		refused("a", "SANDBOX_ESCALATION_REJECTED", "no"):                             waymark.Denied,
		refused("a", "SANDBOX_ESCALATION_CANCELLED", "no"):                            waymark.Interrupted,
		refused("a", "SANDBOX_ESCALATION_INVALID_ARGUMENT", "no"):                     waymark.Failure,
		refused("a", "FS_PERMISSION_DENIED", "no"):                                    waymark.Failure,
		refused("a", "FS_NOT_FOUND", "The user rejected.txt is missing"):              waymark.Failure,
	} {
		session, _ := hosttest.Lines(t, Format{}, head(4, ""), turn, called("a", "bash", "{}"), result)
		if got := hosttest.Only[waymark.ToolResult](session)[0].Outcome; got != want {
			t.Errorf("%s: got %s, want %s", result, got, want)
		}
	}
}

func TestHomeIsExpanded(t *testing.T) {
	for value, want := range map[string]string{"~/d": "/u/d", "~": "/u", " ": "/u/.dsh", "~x/d": "~x/d", "/d/~": "/d/~"} {
		if got := (Format{}).Home(func(string) string { return value }, "/u"); filepath.ToSlash(got) != want {
			t.Errorf("%q: got %s, want %s", value, got, want)
		}
	}
}

func TestLogBesideTheDatabase(t *testing.T) {
	root := filepath.Join(t.TempDir(), sessionsFolder)
	path := filepath.Join(root, "--p--", "s", "session.v4.jsonl")
	for _, file := range []string{path, filepath.Join(root, ".segments/sessions.sqlite")} {
		if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, []byte(head(4, "")+"\n"+said("user", "Hi")+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
		log, err := host.Open(path, Format{})
		if err != nil {
			t.Fatal(err)
		}
		stale := false
		for _, issue := range log.Events() {
			stale = stale || issue != nil && strings.Contains(issue.Error(), "may be stale")
		}
		log.Close()
		if want := file != path; stale != want {
			t.Errorf("after writing %s: stale is %v", file, stale)
		}
	}
}
