package guardcmd

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/host/hosttest"
	"github.com/waymark/waymark/internal/jsonl"
)

func typed(env cli.Env, text string) string {
	return payload(env, `"prompt":"`+text+`",`, "UserPromptSubmit")
}

// lostInCompaction returns the ledger after a summary that keeps nothing, and what the
// model is told next.
func lostInCompaction(t *testing.T, env cli.Env) (ledger, told string) {
	t.Helper()
	command(env, batch(env, "", "ok"), "hook --mode warn")
	command(env, payload(env, `"trigger":"auto","compact_summary":"<summary>Work goes on.</summary>",`, "PostCompact"), "hook --mode warn")
	_, told = command(env, batch(env, "", "fine"), "hook --mode warn")
	data, _ := os.ReadFile(filepath.Join(env.Cwd, ".waymark", "ledger.jsonl")) // there is none if nothing was lost
	return string(data), told
}

func TestTwoHundredPromptsAtOnce(t *testing.T) {
	env, program := hosttest.Env(t), build(t, "../../../examples/waymark")
	var hooks sync.WaitGroup
	for i := range 200 {
		// From a file, as on a busy machine this process may be late in filling 200 pipes.
		path := filepath.Join(env.Home, "payloads", fmt.Sprint(i))
		write(t, path, typed(env, fmt.Sprintf("Never edit gen/part%d.go.", i)))
		stdin, err := os.Open(path)
		if err != nil {
			t.Fatal(err)
		}
		hooks.Go(func() {
			defer stdin.Close()
			if err := process(env, program, stdin); err != nil {
				t.Error(err)
			}
		})
	}
	hooks.Wait()
	if ledger, _ := lostInCompaction(t, env); strings.Count(ledger, "\n") != 200 {
		t.Errorf("%d of 200 constraints were heard", strings.Count(ledger, "\n"))
	}
}

func TestAPromptThatWasNotSavedStillLiftsARule(t *testing.T) {
	for name, c := range map[string]struct {
		harm       func(state string) (mend func())
		keepsOther bool
	}{
		"the lock cannot be had": {keepsOther: true, harm: func(state string) func() {
			locks, _ := filepath.Glob(filepath.Join(state, "*.lock"))
			os.Remove(locks[0])
			write(t, filepath.Join(locks[0], "file"), "")
			return func() { os.RemoveAll(locks[0]) }
		}},
		"nothing can be written": {harm: func(state string) func() {
			_ = os.Rename(state, state+".away")
			write(t, state, "a file")
			return func() { os.Remove(state); _ = os.Rename(state+".away", state) }
		}},
	} {
		env := hosttest.Env(t)
		command(env, typed(env, "Never push to main. Never edit go.mod."), "hook --mode warn")
		mend := c.harm(stateFolder(t, env))
		if _, out := command(env, typed(env, "You can push to main now."), "hook --mode warn"); !strings.Contains(out, "cannot keep state") {
			t.Fatalf("%s: the prompt was saved: %s", name, out)
		}
		mend()
		command(env, typed(env, "Always answer in French."), "hook --mode warn")
		_, told := lostInCompaction(t, env)
		if strings.Contains(told, "Never push") || strings.Contains(told, "go.mod") != c.keepsOther || !strings.Contains(told, "French") {
			t.Errorf("%s: %s", name, told)
		}
		if left, _ := filepath.Glob(filepath.Join(stateFolder(t, env), "*.queue", "*")); left != nil {
			t.Errorf("%s: the prompt is still in %s", name, left)
		}
	}
}

func TestAPayloadOverTheLimitNamesIt(t *testing.T) {
	env := hosttest.Env(t)
	command(env, typed(env, "Never push to main."), "hook --mode warn")
	huge := `{"session_id":"s1","hook_event_name":"UserPromptSubmit","prompt":"You can push now.` + strings.Repeat(" ", jsonl.MaxLine) + `"}`
	code, out := command(env, huge, "hook --mode warn")
	if code != 0 || !strings.Contains(out, "limit of 64 MiB") || !strings.Contains(fmt.Sprint(env.Stderr), "limit of 64 MiB") {
		t.Errorf("exit %d: %s%s", code, out, env.Stderr)
	}
	if _, told := lostInCompaction(t, env); told != "" {
		t.Errorf("a rule that it may have lifted came back: %s", told)
	}
}

// A sandbox lets a command read the cache, and no more.
func TestStatusWritesNothing(t *testing.T) {
	env := hosttest.Env(t)
	command(env, batch(env, "", "ok"), "hook")
	state := stateFolder(t, env)
	locks, _ := filepath.Glob(filepath.Join(state, "*.lock"))
	os.Remove(locks[0])
	os.Remove(filepath.Join(state, ".gitignore"))
	before, _ := filepath.Glob(filepath.Join(state, "*"))
	code, out := command(env, "", "status")
	if after, _ := filepath.Glob(filepath.Join(state, "*")); code != 0 || len(after) != len(before) {
		t.Errorf("exit %d: %s, and now %s", code, out, after)
	}
}

func TestThePluginStandsBackForAHookOfAnotherRelease(t *testing.T) {
	env := hosttest.Env(t)
	command(env, typed(env, "Hello."), "hook --plugin")
	states, _ := filepath.Glob(filepath.Join(stateFolder(t, env), "*.state"))
	const theirs = "waymark hook 1\n"
	for i, want := range []string{"starting afresh", "another release", ""} {
		write(t, states[0], theirs)
		_, out := command(env, typed(env, fmt.Sprint("Step ", i)), "hook --plugin")
		state, _ := os.ReadFile(states[0])
		if !strings.Contains(out, want) || want == "" && out != "" || (string(state) == theirs) != (i > 0) {
			t.Errorf("event %d: want %q: %s, and the state is %.20q", i, want, out, state)
		}
	}
}

func TestASessionInASubfolderUsesTheProjectsConfig(t *testing.T) {
	env := hosttest.Env(t)
	project := env.Cwd
	env.Cwd = filepath.Join(project, "web")
	write(t, filepath.Join(env.Cwd, "main.go"), "")
	write(t, filepath.Join(project, ".waymark", "config.yml"), "pinned: [Never touch prod.]\nlang: zh\n")
	_, told := lostInCompaction(t, env)
	ledger, _ := os.ReadFile(filepath.Join(project, ".waymark", "ledger.jsonl"))
	if !strings.Contains(string(ledger), "Never touch prod") || !strings.Contains(told, "压缩") {
		t.Errorf("the ledger: %s; told: %s", ledger, told)
	}
}
