package guardcmd

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/host/hosttest"
)

// A user talks to one host, which runs some copies of the hook.
type user struct {
	*testing.T
	env    cli.Env
	host   string
	hooks  []string // the flags of each copy
	events int
}

func eachHost(t *testing.T, test func(u *user), hooks ...string) {
	for _, host := range []string{"claude-code", "codex"} {
		t.Run(host, func(t *testing.T) {
			u := &user{T: t, env: hosttest.Env(t), host: host, hooks: hooks}
			u.env.Prefix = "waymark "
			test(u)
		})
	}
}

// send returns what each copy of the hook prints. The copies take turns to be first.
func (u *user) send(event, members string) (printed string) {
	u.events++
	turn := fmt.Sprintf(`"prompt_id":"p%d",`, u.events)
	if u.host == "codex" {
		turn = fmt.Sprintf(`"turn_id":"t%d","model":"m",`, u.events)
	}
	for i := range u.hooks {
		flags := u.hooks[(i+u.events/3)%len(u.hooks)]
		_, out := command(u.env, numbered(payload(u.env, turn+members, event), u.events), "hook --waymark="+u.host+" "+flags)
		printed += out
	}
	return printed
}

func (u *user) say(text string) string {
	prompt, _ := json.Marshal(text)
	return u.send("UserPromptSubmit", `"prompt":`+string(prompt)+",")
}

// ask returns the one answer that keeps a prompt from the model.
func (u *user) ask(text string) string {
	u.Helper()
	var reply struct{ Decision, Reason string }
	if out := u.say(text); json.Unmarshal([]byte(out), &reply) != nil || reply.Decision != "block" {
		u.Fatalf("%q got: %s", text, out)
	}
	return reply.Reason
}

// fail has the same call fail n times, unless it is denied.
func (u *user) fail(n int) (printed string) {
	const output = `"tool_response":"Exit code 2\nmake: *** [all] Error 1",`
	for range n {
		before := u.send("PreToolUse", makeCall)
		printed += before
		switch {
		case strings.Contains(before, `"deny"`):
		case u.host == "codex":
			printed += u.send("PostToolUse", makeCall+output)
		default:
			printed += u.send("PostToolBatch", `"tool_calls":[{`+makeCall+strings.TrimSuffix(output, ",")+`}],`)
		}
	}
	return printed
}

func (u *user) expect(got, want string) {
	u.Helper()
	if !strings.Contains(got, want) {
		u.Errorf("want %q in: %s", want, got)
	}
}

func TestChatAnswersInEveryMode(t *testing.T) {
	eachHost(t, func(u *user) {
		for _, mode := range []string{"observe", "warn", "block", "off"} {
			u.expect(u.ask("waymark guard mode "+mode), "Mode: "+mode)
			u.expect(u.ask("  /waymark guard status\n"), "Session s1 · mode "+mode)
		}
		u.expect(u.ask("/waymark"), "\n  /waymark guard allow ID\n")
		u.expect(u.ask("waymark retro --help --lang zh"), "模型看不到回答")
		u.expect(u.ask("waymark doctor"), "codex: not installed")
		u.expect(u.ask("waymark retro"), "the current session, s1, has no log")
		u.expect(u.ask("/waymark guard mode loud"), "off, observe, warn or block")
		u.expect(u.ask("/waymark guard install codex"), "no command here")
		if _, err := os.Stat(filepath.Join(u.env.Home, ".codex")); err == nil {
			u.Error("a chat command installed the hook")
		}
		if out := u.say("waymark retro is slow, find out why"); out != "" {
			u.Errorf("a sentence got: %s", out)
		}
	}, "--plugin")
}

func TestChatGivesTheAnswerOfTheChatCommand(t *testing.T) {
	eachHost(t, func(u *user) {
		for _, line := range []string{"guard status", "help", "retro list"} {
			asked, env := u.ask(map[string]string{"codex": "waymark ", "claude-code": "/waymark "}[u.host]+line), u.env
			env.Session = "s1"
			if answer, err := Answer(env, u.host, line); err != nil || answer != asked || answer == "" {
				u.Errorf("%s: the hook says %q, and the command %q, %v", line, asked, answer, err)
			}
		}
	}, "--plugin")
}

func TestChatIsOnlyForTheHuman(t *testing.T) {
	const prompt = `"prompt":"waymark guard mode off",`
	u := &user{T: t, env: hosttest.Env(t), host: "claude-code", hooks: []string{"--mode warn"}}
	printed := u.send("UserPromptSubmit", prompt+`"source":"schedule_wakeup",`)
	printed += u.send("UserPromptSubmit", prompt+`"agent_id":"helper",`)

	transcript := filepath.Join(u.env.Home, "s1.jsonl")
	write(t, transcript, `{"type":"user","uuid":"u","sessionId":"s1","cwd":"/p","timestamp":"2027-01-02T10:00:00Z","isMeta":true,`+
		`"promptSource":"system","turnOrigin":"scheduled","message":{"role":"user","content":"waymark guard mode off"}}`+"\n")
	printed += u.send("UserPromptSubmit", prompt+fmt.Sprintf(`"transcript_path":%q,`, transcript))

	u.send("PostToolBatch", `"tool_calls":[{"tool_name":"CronCreate","tool_use_id":"c","tool_response":"ok",`+
		`"tool_input":{`+prompt+`"cron":"* * * * *"}}],`)
	printed += u.send("UserPromptSubmit", prompt)
	if printed != "" {
		t.Errorf("a prompt that is not the user's was answered: %s", printed)
	}
	u.expect(u.ask("waymark guard status"), "mode warn")
}

func TestPluginTakesTheStoredMode(t *testing.T) {
	eachHost(t, func(u *user) {
		write(u, filepath.Join(u.env.Cwd, ".waymark", "defaults.json"), `{"mode":"block"}`)
		write(u, filepath.Join(u.env.Cwd, ".waymark", "config.yaml"), "mode: block\n")
		if out := u.fail(5); strings.Contains(out, "R1") || strings.Contains(out, "deny") {
			u.Errorf("a project turned the guard on: %s", out)
		}
		u.expect(u.ask("/waymark guard mode block --default"), "start in mode block")
		prefix := map[string]string{"codex": "`waymark", "claude-code": "`/waymark"}[u.host]
		u.expect(u.fail(4), prefix+" guard allow d1`")

		// The session was not given a mode of its own, and so follows the next default too.
		command(u.env, "", "mode observe --default")
		command(u.env, "", "delivery user --default")
		u.expect(u.ask("waymark guard"), "mode observe · delivery model")
		command(u.env, strings.Replace(payload(u.env, "", "SessionStart"), "s1", "s2", 1), "hook --plugin")
		_, status := command(u.env, "", "status --session s2")
		u.expect(status, "mode observe · delivery user")
	}, "--plugin")
}

func TestPluginAndHookSayNothingTwice(t *testing.T) {
	eachHost(t, func(u *user) {
		u.send("SessionStart", `"source":"startup",`)
		out := u.fail(4)
		if notices, denials := strings.Count(out, "Waymark R1"), strings.Count(out, `"deny"`); notices != 1 || denials != 1 {
			u.Fatalf("%d notices and %d denials: %s", notices, denials, out)
		}
		for range 4 {
			u.expect(u.ask("waymark guard status"), "Denials: 1, d1 in force")
		}
		u.expect(u.ask("waymark guard feedback 1 helpful"), "recorded")
		u.expect(u.ask("waymark guard allow d1"), "may run once")
		if out := u.send("PreToolUse", makeCall); out != "" {
			u.Errorf("the allowed call got: %s", out)
		}
		u.expect(u.ask("waymark guard status"), "helpful ×1")
	}, "--plugin", "--mode block")
}

func TestBothCopiesBlock(t *testing.T) {
	eachHost(t, func(u *user) {
		command(u.env, "", "mode block --default")
		if out := u.fail(4); strings.Count(out, `"deny"`) != 1 {
			u.Errorf("want one denial: %s", out)
		}
	}, "--plugin", "--mode block")
}

func TestStatusShowsWhatOnlyTheUserWasTold(t *testing.T) {
	eachHost(t, func(u *user) {
		u.ask("waymark guard delivery user")
		u.fail(3)
		u.expect(u.ask("waymark guard status"), "n1 R1\n    Waymark R1: `make` failed")
	}, "--mode warn")
}

func TestADenialNamesTheProgram(t *testing.T) {
	for _, prefix := range []string{"", "waymark "} {
		u := &user{T: t, env: hosttest.Env(t), host: "claude-code", hooks: []string{"--mode block"}}
		u.env.Prefix = prefix
		u.expect(u.fail(4), "`"+prefix+"guard allow d1`")
	}
}
