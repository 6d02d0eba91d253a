package sidecar

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/klauspost/compress/zstd"

	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/host/hosttest"
)

func serve(t *testing.T, env cli.Env, config string, requests ...string) (replies []reply) {
	t.Helper()
	var out strings.Builder
	env.Stdin, env.Stdout = strings.NewReader(`{"op":"start","config":`+config+"}\n"+strings.Join(requests, "\n")+"\n"), &out
	Serve(env)
	for line := range strings.Lines(out.String()) {
		var r reply
		if err := json.Unmarshal([]byte(line), &r); err != nil {
			t.Fatal(err)
		}
		replies = append(replies, r)
	}
	return replies
}

// recorded returns the requests that the shim makes for a log, whose events below
// the seq from are history. The ID of each is the seq of the event.
func recorded(t *testing.T, env cli.Env, name string, from int) []string {
	t.Helper()
	packed, err := os.ReadFile(filepath.Join("testdata", name+".jsonl.zstd"))
	if err != nil {
		t.Fatal(err)
	}
	text, err := zstd.DecodeTo(nil, packed)
	if err != nil {
		t.Fatal(err)
	}
	header, events, _ := strings.Cut(strings.TrimSpace(string(text)), "\n")
	header = strings.Replace(header, `"/home/dev/project"`, strconv.Quote(env.Cwd), 1)
	requests := []string{request(0, opOpen, header, "")}
	for line := range strings.SplitSeq(events, "\n") {
		var e struct {
			Type string
			Seq  int
			Data struct{ CallID string }
		}
		if err := json.Unmarshal([]byte(line), &e); err != nil {
			t.Fatal(err)
		}
		if e.Seq < from {
			requests = append(requests, request(0, opPast, header, `,"event":`+line))
			continue
		}
		if e.Type == "step/start" {
			requests = append(requests, request(e.Seq, opStep, header, ""))
		}
		requests = append(requests, request(e.Seq, opEvent, header, `,"event":`+line))
		if e.Type == "tool/call" {
			requests = append(requests, request(e.Seq, opCheck, header, `,"call":`+strconv.Quote(e.Data.CallID)))
		}
	}
	return requests
}

func request(id int, op, header, rest string) string {
	return fmt.Sprintf(`{"id":%d,"op":%q,"header":%s%s}`, id, op, header, rest)
}

func headerOf(id, parent string) string {
	if parent != "" {
		parent = `,"origin":"subagent","parentSession":"` + parent + `"`
	}
	return `{"type":"session","version":0,"createdAt":1,"id":"` + id + `"` + parent + `}`
}

func opening(header string) string { return request(0, opOpen, header, "") }

func typing(header, line string) string {
	return request(1, opCommand, header, `,"line":`+strconv.Quote(line))
}

func TestRecordedSessions(t *testing.T) {
	const archived = `{"op":"registry","archived":["session-fail-identical"],"listed":["session-fail-identical"]}`
	for _, c := range []struct {
		name, log, config, registry string
		from                        int
		want                        string
		ledger                      int
	}{
		{name: "off by default", log: "fail-identical", config: `{}`},
		{name: "warn", log: "fail-identical", config: `{"mode":"warn"}`, want: "notice"},
		{name: "to the user", log: "fail-identical", config: `{"mode":"warn","delivery":"user"}`, want: "console"},
		{name: "block", log: "fail-identical", config: `{"mode":"block"}`, want: "notice deny console"},
		{name: "an old loop", log: "fail-identical", config: `{"mode":"block"}`, from: 60},
		{name: "archived", log: "fail-identical", config: `{"mode":"block"}`, registry: archived},
		{name: "unlisted", log: "fail-identical", config: `{"mode":"block"}`, registry: `{"op":"registry"}`},
		{name: "batch", log: "fail-parallel", config: `{"mode":"block"}`},
		{name: "audit when off", log: "compact-drop", config: `{}`, want: "console", ledger: 1},
		{name: "no ledger", log: "compact-drop", config: `{"ledgerPath":""}`, want: "console"},
		{name: "a rule from history", log: "compact-drop", config: `{"mode":"warn"}`, from: 45, want: "console notice", ledger: 1},
		{name: "an old compaction", log: "compact-drop", config: `{"mode":"warn"}`, from: 55},
	} {
		t.Run(c.name, func(t *testing.T) {
			env := hosttest.Env(t)
			var got []string
			for _, r := range serve(t, env, c.config, slices.Insert(recorded(t, env, c.log, c.from), 0, c.registry)...)[1:] {
				for _, field := range [][2]string{{"notice", r.Notice}, {"deny", r.Deny}, {"console", r.Console}} {
					if field[1] != "" {
						got = append(got, field[0])
					}
				}
			}
			if diff := cmp.Diff(c.want, strings.Join(got, " ")); diff != "" {
				t.Error(diff)
			}
			if ledger, _ := os.ReadFile(filepath.Join(env.Cwd, defaultLedger)); strings.Count(string(ledger), "\n") != c.ledger {
				t.Errorf("the ledger: %s", ledger)
			}
		})
	}
}

func TestBadConfigNamesTheKey(t *testing.T) {
	for config, key := range map[string]string{
		`{"mode":"loud"}`: "mode", `{"mode":false}`: "mode", `{"delivery":"all"}`: "delivery",
		`{"lang":"xx"}`: "lang", `{"mode":"warn","modes":1}`: "modes", `{"live":{"maxChars":1}}`: "live.maxChars",
	} {
		replies := serve(t, hosttest.Env(t), config, typing(headerOf("a", ""), "guard status"))
		if r := replies[1]; !r.Failed || !strings.Contains(r.Text, key) || replies[0].Console != r.Text {
			t.Errorf("%s: %+v", config, replies)
		}
	}
}

func TestLastReply(t *testing.T) {
	a, child, grandchild := headerOf("a", ""), headerOf("b", "a"), headerOf("c", "b")
	var crowd []string
	for i := range maxAgents {
		crowd = append(crowd, opening(headerOf(strconv.Itoa(i), "")))
	}
	for name, c := range map[string]struct {
		requests []string
		want     string
	}{
		"garbage":        {[]string{"\x00\xff", "[1]", `{"op":7}`, opening(a), request(2, opEvent, a, `,"event":3`), request(3, opCheck, a, ""), typing(a, "guard")}, "mode off"},
		"inherited mode": {[]string{opening(a), opening(child), opening(grandchild), typing(a, "guard mode block"), typing(grandchild, "guard status")}, "mode block"},
		"evicted":        {slices.Concat([]string{opening(a)}, crowd, []string{typing(a, "guard")}), "Unknown:true"},
		"archived root":  {[]string{opening(child), `{"op":"registry","archived":["a"]}`, typing(child, "guard")}, "is archived"},
		"a path":         {[]string{opening(a), typing(a, "retro ../log.jsonl")}, "not a file"},
		"standard input": {[]string{opening(a), typing(a, "retro -")}, "not a file"},
		"a config file":  {[]string{opening(a), typing(a, "retro --config x.yaml")}, "--config cannot"},
	} {
		replies := serve(t, hosttest.Env(t), "{}", c.requests...)
		if got := fmt.Sprintf("%+v", replies[len(replies)-1]); !strings.Contains(got, c.want) {
			t.Errorf("%s: got %s, want %q", name, got, c.want)
		}
	}
}

func TestTheArchiveFileCountsWithoutARegistry(t *testing.T) {
	env := hosttest.Env(t)
	if err := os.MkdirAll(filepath.Join(env.Home, ".dsh", "storages"), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(env.Home, ".dsh", "storages", "workspace.json"), []byte(`{"global":{"archivedSessionIds":["a"]}}`), 0o600); err != nil {
		t.Fatal(err)
	}
	replies := serve(t, env, "{}", typing(headerOf("a", ""), "guard"), typing(headerOf("b", ""), "guard"))
	if !strings.Contains(replies[1].Text, "is archived") || !replies[2].Unknown {
		t.Errorf("%+v", replies)
	}
}

func TestAPanicIsAnswered(t *testing.T) {
	env, a := hosttest.Env(t), headerOf("a", "")
	env.Getenv = func(name string) string {
		if name == "LANG" {
			panic("boom")
		}
		return ""
	}
	replies := serve(t, env, "{}", request(2, opCheck, a, ""))
	if len(replies) != 2 || replies[0].Console != "internal error: boom" || replies[1].ID != 2 || replies[1].Deny != "" {
		t.Errorf("%+v", replies)
	}
}

func TestBriefAndRetry(t *testing.T) {
	for config, speaks := range map[string]bool{
		`{"mode":"warn"}`: true, `{"mode":"off"}`: false, `{"mode":"warn","restore":false}`: false,
	} {
		env := hosttest.Env(t)
		header := fmt.Sprintf(`{"type":"session","version":0,"id":"s","createdAt":1,"cwd":%q}`, env.Cwd)
		event := func(seq int, kind, data string) string {
			return request(0, opEvent, header, fmt.Sprintf(`,"event":{"type":%q,"seq":%d,"time":1,"data":%s}`, kind, seq, data))
		}
		replies := serve(t, env, config, request(0, opOpen, header, ""),
			event(0, "user/message", `{"source":{"kind":"user"},"content":[{"type":"text","text":"Never force-push to main. Keep the dialog simple."}]}`),
			event(1, "compaction/summary", `{"summary":[{"type":"text","text":"Work goes on."}],"shadowedSeqs":[0]}`),
			request(1, opRetry, header, ""), request(2, opStep, header, ""), request(3, opBrief, header, ""))
		retry, step, brief := replies[len(replies)-3], replies[len(replies)-2], replies[len(replies)-1]
		if strings.Contains(retry.Notice, "force-push") != speaks || strings.Contains(retry.Notice, "dialog") || step.Notice != "" {
			t.Errorf("%s: the retry got %q, and the next step %q", config, retry.Notice, step.Notice)
		}
		if strings.Contains(brief.Brief, "force-push") != speaks || strings.Contains(brief.Brief, "dialog") != speaks {
			t.Errorf("%s: the brief is %q", config, brief.Brief)
		}
	}
}
