package guardcmd

import (
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/waymark/waymark/guard"
	"github.com/waymark/waymark/internal/host/claudecode"
	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/host/hook"
	"github.com/waymark/waymark/internal/host/hosttest"
)

func command(env cli.Env, stdin, args string) (code int, output string) {
	var out strings.Builder
	env.Args, env.Stdin, env.Stdout = strings.Fields(args), strings.NewReader(stdin), &out
	return Run(env), out.String()
}

// The members of extra each end in a comma.
func payload(env cli.Env, extra, event string) string {
	return fmt.Sprintf(`{"session_id":"s1","cwd":%q,%s"hook_event_name":%q}`, env.Cwd, extra, event)
}

const makeCall = `"tool_name":"Bash","tool_use_id":"c","tool_input":{"command":"make"},`

// numbered gives the call in a payload an id of its own, as a host does.
func numbered(payload string, n int) string {
	return strings.Replace(payload, `"tool_use_id":"c"`, fmt.Sprintf(`"tool_use_id":"c%d"`, n), 1)
}

func batch(env cli.Env, extra, response string) string {
	return payload(env, fmt.Sprintf(`%s"tool_calls":[{%s"tool_response":%q}],`, extra, makeCall, response), "PostToolBatch")
}

func write(t testing.TB, path, text string) {
	t.Helper()
	if os.MkdirAll(filepath.Dir(path), 0o700) != nil || os.WriteFile(path, []byte(text), 0o600) != nil {
		t.Fatal("cannot write", path)
	}
}

func stateFolder(t *testing.T, env cli.Env) string {
	found := ""
	_ = filepath.WalkDir(env.Home, func(path string, _ fs.DirEntry, _ error) error {
		if strings.HasSuffix(path, ".state") {
			found = filepath.Dir(path)
		}
		return nil
	})
	if found == "" {
		t.Fatal("there is no state")
	}
	return found
}

func TestHookAndItsCommands(t *testing.T) {
	env := hosttest.Env(t)
	failed, asks := batch(env, "", "Exit code 2\nSECRET"), payload(env, makeCall, "PreToolUse")
	inSubagent := batch(env, `"agent_id":"a",`, "Exit code 2\nSECRET")
	for i, step := range []struct {
		args, stdin, want string
		code              int
	}{
		{"status", "", "", 2},
		{"hook", failed, "", 0},
		{"mode block", "", "Mode: block", 0},
		{"hook --mode warn", failed, "", 0},
		{"hook --mode warn", failed, `"additionalContext":"Waymark R1`, 0},
		{"hook --mode warn", failed, "", 0},
		{"hook --mode warn", asks, `"permissionDecision":"deny"`, 0},
		{"allow d2", "", "", 2},
		{"allow 1", "", "once", 0},
		{"hook --mode warn", asks, "", 0},
		{"delivery user", "", "user", 0},
		{"hook", inSubagent, "", 0},
		{"hook", inSubagent, `{"systemMessage":"Waymark R1`, 0},
		{"feedback n1 helpful", "", "recorded", 0},
		{"feedback missed --session s", "", "recorded", 0},
		{"status --json", "", `"feedback":{"helpful":1,"missed":1}`, 0},
		{"status --lang zh", "", "会话 s1/a · 模式 block", 0},
		{"mode loud", "", "", 2},
		{"status --session other", "", "", 2},
	} {
		if code, out := command(env, numbered(step.stdin, i), step.args); code != step.code || !strings.Contains(out, step.want) || step.want == "" && out != "" {
			t.Errorf("step %d, %s: exit %d: %s", i, step.args, code, out)
		}
	}
	files, _ := filepath.Glob(filepath.Join(stateFolder(t, env), "*"))
	for _, file := range files {
		if data, _ := os.ReadFile(file); strings.Contains(string(data), "SECRET") {
			t.Errorf("%s holds output", file)
		}
		if old := time.Now().Add(-8 * 24 * time.Hour); os.Chtimes(file, old, old) != nil {
			t.Fatal("cannot age", file)
		}
	}
	command(env, strings.Replace(failed, "s1", "s2", 1), "hook")
	if code, _ := command(env, "", "status --session s1"); code != 2 {
		t.Error("week-old state is still there")
	}
}

func TestFaultsAreToldOnce(t *testing.T) {
	for name, harm := range map[string]func(env cli.Env, state string) (args string){
		"bad mode": func(cli.Env, string) string { return "hook --mode loud" },
		"bad flag": func(cli.Env, string) string { return "--nonsense hook" },
		"bad config": func(env cli.Env, _ string) string {
			write(t, filepath.Join(env.Cwd, ".waymark", "config.yaml"), "ledgerPath: ../x")
			return "hook"
		},
		"a ledger over the instructions": func(env cli.Env, _ string) string {
			write(t, filepath.Join(env.Cwd, ".waymark", "config.yaml"), "ledgerPath: AGENTS.md")
			return "hook"
		},
		"corrupt state": func(_ cli.Env, state string) string {
			files, _ := filepath.Glob(filepath.Join(state, "*.state"))
			write(t, files[0], "garbage")
			return "hook"
		},
		"unwritable state": func(_ cli.Env, state string) string {
			os.RemoveAll(state)
			write(t, state, "a file")
			return "hook"
		},
	} {
		env := hosttest.Env(t)
		event := batch(env, "", "ok")
		command(env, event, "hook")
		args := harm(env, stateFolder(t, env))
		code1, first := command(env, event, args)
		code2, second := command(env, event, args)
		if code1+code2 != 0 || !strings.HasPrefix(first, `{"systemMessage":"Waymark`) || second != "" {
			t.Errorf("%s: exits %d and %d: %q, then %q", name, code1, code2, first, second)
		}
	}
}

type panics struct{ claudecode.Hooks }

func (panics) Translate(*hook.Call) guard.Decision { panic("boom") }

func TestPanicIsToldAndDeniesNothing(t *testing.T) {
	env := hosttest.Env(t)
	reply := hosttest.Hook(t, env, panics{}, guard.Block, payload(env, makeCall, "PreToolUse"))
	if !strings.Contains(reply.SystemMessage, "boom") || reply.HookSpecificOutput.PermissionDecision != "" {
		t.Errorf("%+v", reply)
	}
}

func FuzzHook(f *testing.F) {
	for _, seed := range []string{"", "\xff\xfe{", "[]", `{"session_id":1}`, batch(cli.Env{}, "", "Exit code 1"), payload(cli.Env{}, `"turn_id":"t",`+makeCall, "PostToolUse")} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, stdin string) {
		// A path in a payload is opened, so none may come from the fuzzer.
		stdin = strings.NewReplacer(`"cwd"`, `"_"`, `"transcript_path"`, `"_"`).Replace(stdin)
		env := hosttest.Env(t)
		code, out := command(env, stdin, "hook --mode block")
		if code != 0 || out != "" && !json.Valid([]byte(out)) || strings.Contains(out, `"deny"`) || strings.Contains(fmt.Sprint(env.Stderr), "internal error") {
			t.Errorf("exit %d: %s%s", code, out, env.Stderr)
		}
	})
}

func build(tb testing.TB, source string) string {
	program := filepath.Join(tb.TempDir(), "program.exe")
	if out, err := exec.Command("go", "build", "-o", program, source).CombinedOutput(); err != nil {
		tb.Fatalf("%v: %s", err, out)
	}
	return program
}

func process(env cli.Env, program string, stdin io.Reader) error {
	cmd := exec.Command(program, "guard", "hook", "--mode", "block")
	cmd.Env, cmd.Stdin = []string{"HOME=" + env.Home}, stdin
	return cmd.Run()
}

func TestTwentyHooksAtOnce(t *testing.T) {
	env, program := hosttest.Env(t), build(t, "../../../examples/waymark")
	var hooks sync.WaitGroup
	for i := range 20 {
		hooks.Go(func() {
			if err := process(env, program, strings.NewReader(numbered(batch(env, "", strings.Repeat("a huge output ", 5000)), i))); err != nil {
				t.Error(err)
			}
		})
	}
	hooks.Wait()
	if _, out := command(env, "", "status"); !strings.Contains(out, "R3 ×20") {
		t.Error(out)
	}
}

// BenchmarkHookProcess reports the time of a hook as a multiple of that of an empty
// Go program, in a new session and after 3,000 calls and 300 constraints.
func BenchmarkHookProcess(b *testing.B) {
	source := filepath.Join(b.TempDir(), "empty.go")
	write(b, source, "package main\nfunc main() {}\n")
	empty, program := build(b, source), build(b, "../../../examples/waymark")
	for _, calls := range []int{0, 3000} {
		env := hosttest.Env(b)
		read := func(i int) string {
			return payload(env, fmt.Sprintf(`"tool_calls":[{"tool_name":"Read","tool_use_id":"c","tool_input":{"file_path":"f%d.go"},"tool_response":%q}],`, i, strings.Repeat("code\n", 200)), "PostToolBatch")
		}
		prompt := func(i int) string {
			return payload(env, fmt.Sprintf(`"prompt":"Never edit gen/part%d.go by hand.",`, i), "UserPromptSubmit")
		}
		for i := range calls {
			if i < 300 {
				command(env, prompt(i), "hook --mode block")
			}
			command(env, read(i), "hook --mode block")
		}
		for _, event := range []struct {
			name    string
			payload func(int) string
		}{
			{"before", func(int) string { return payload(env, makeCall, "PreToolUse") }},
			{"read", read},
			{"shell", func(i int) string { return batch(env, "", fmt.Sprint("ok ", i)) }},
			{"prompt", func(i int) string { return prompt(i % 2) }},
		} {
			b.Run(fmt.Sprint(calls, "/", event.name), func(b *testing.B) {
				var took [2]time.Duration
				for i := 0; b.Loop(); i++ {
					for k, program := range []string{empty, program} {
						start := time.Now()
						if err := process(env, program, strings.NewReader(numbered(event.payload(i), i))); err != nil {
							b.Fatal(err)
						}
						took[k] += time.Since(start)
					}
				}
				b.ReportMetric(float64(took[1])/float64(took[0]), "×empty")
			})
		}
	}
}
