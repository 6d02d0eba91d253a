package guardcmd

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/compaction"
	"github.com/waymark/waymark/guard"
	"github.com/waymark/waymark/internal/cmd/retrocmd"
	"github.com/waymark/waymark/internal/corpus"
	"github.com/waymark/waymark/internal/host/claudecode"
	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/host/codex"
	"github.com/waymark/waymark/internal/host/hook"
	"github.com/waymark/waymark/internal/host/hosttest"
	"github.com/waymark/waymark/retro"
)

// shown returns the moment that retro show finds at a place.
func shown(t *testing.T, env cli.Env, session string, place any) retro.Moment {
	t.Helper()
	var out bytes.Buffer
	env.Args, env.Stdout, env.Stderr = []string{"show", session, fmt.Sprint(place), "--json"}, &out, &out
	var scene retro.Scene
	if retrocmd.Run(env) != 0 || json.Unmarshal(out.Bytes(), &scene) != nil {
		t.Fatalf("%q: %s", env.Args, &out)
	}
	for _, m := range scene.Moments {
		if m.Cited {
			return m
		}
	}
	t.Fatalf("%q shows nothing", env.Args)
	return retro.Moment{}
}

// replayed returns a user whose hook has seen some recorded traffic, and whose logs are whole.
func replayed(t *testing.T, host hook.Host, trace string) cli.Env {
	t.Helper()
	env := hosttest.Env(t)
	hosttest.Replay(t, env, host, guard.Warn, trace)
	logs := filepath.Join(env.Home, "host")
	if os.RemoveAll(logs) != nil || os.CopyFS(logs, os.DirFS(filepath.Join(filepath.Dir(trace), "home"))) != nil {
		t.Fatal("cannot copy the logs")
	}
	getenv := env.Getenv
	env.Getenv = func(name string) string {
		if name == "CLAUDE_CONFIG_DIR" || name == "CODEX_HOME" {
			return logs
		}
		return getenv(name)
	}
	return env
}

// checkNotices returns how many notices the status has.
func checkNotices(t *testing.T, env cli.Env) int {
	t.Helper()
	var status struct {
		Session string
		Notices []struct {
			ID, Rule, Text string
			Seq            int
		}
	}
	_, output := command(env, "", "status --json")
	if err := json.Unmarshal([]byte(output), &status); err != nil {
		t.Fatal(err)
	}
	_, text := command(env, "", "status")
	for _, n := range status.Notices {
		m := shown(t, env, status.Session, n.Seq)
		switch {
		case !strings.Contains(text, fmt.Sprintf("%s %s seq %d\n    %s", n.ID, n.Rule, n.Seq, n.Text)):
			t.Errorf("the status lacks %+v: %s", n, text)
		case n.Rule == "R6" && m.Kind == retro.CompactionMoment:
		case !strings.Contains(n.Text, "(call "+m.ID+")") || shown(t, env, status.Session, m.ID).Seq != n.Seq:
			t.Errorf("%+v does not point at %+v", n, m)
		}
	}
	return len(status.Notices)
}

func TestNoticesPointAtWhatRetroShows(t *testing.T) {
	hosts := map[string]hook.Host{"claude-code": claudecode.Hooks{}, "codex": codex.Hooks{}}
	for _, name := range []string{
		"claude-code/fail_identical.silent", "claude-code/big_output.silent", "claude-code/compact_auto.json",
		"codex/fail_identical.silent", "codex/big_output.silent",
	} {
		host, trace, _ := strings.Cut(name, "/")
		env := replayed(t, hosts[host], corpus.Path(t, "corpus/recorded/"+host+"/hooks/"+trace+".jsonl"))
		if checkNotices(t, env) == 0 {
			t.Errorf("%s brings no notice", name)
		}
		if _, output := command(env, "", "feedback 1 helpful --json"); !strings.Contains(output, `"verdict":"helpful"`) {
			t.Errorf("%s: feedback on notice 1: %s", name, output)
		}
	}
}

func TestTheLedgerHasThePlacesOfAReport(t *testing.T) {
	env := replayed(t, claudecode.Hooks{}, corpus.Path(t, "cases/hosts/08-partial/trace.jsonl"))
	ledger, _ := os.ReadFile(filepath.Join(env.Cwd, ".waymark", "ledger.jsonl"))
	var r compaction.Record
	if err := json.NewDecoder(bytes.NewReader(ledger)).Decode(&r); err != nil {
		t.Fatal(err)
	}
	for _, place := range []waymark.Evidence{r.Evidence(), r.Source} {
		if got := shown(t, env, r.Session, place.Seq).Evidence; got != place {
			t.Errorf("the ledger has %+v, and a report %+v", place, got)
		}
	}
}
