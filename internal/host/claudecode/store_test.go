package claudecode

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/waymark/waymark/internal/host"
)

func TestLogs(t *testing.T) {
	home, long := t.TempDir(), strings.Repeat("x", 199)
	for _, name := range []string{
		"-p/s1.jsonl", "-p/agent-old.jsonl", "-p/s1/subagents/agent-a.jsonl", "-p/s1/subagents/workflows/w/agent-b.jsonl",
		"-p/s1/subagents/agent-a.meta.json", "-p/s1/subagents/model-calls/calls.jsonl.record", "-p/s1/tool-results/out.jsonl",
		"C--my-app/s2.jsonl", "-a--/s3.jsonl", "-" + long + "-h4sh/s4.jsonl", ".DS_Store", "../history.jsonl",
		"work/s5.jsonl",
	} {
		write(t, filepath.Join(home, "projects", name), "")
	}
	for query, want := range map[host.Query]string{
		{}:                                       "s3 agent-old agent-a agent-b s1 s4 s2 s5",
		{Cwd: "/p"}:                              "agent-old agent-a agent-b s1 s5",
		{Cwd: "/p", TopLevel: true}:              "agent-old s1 s5",
		{Cwd: "/p", Below: true}:                 "agent-old agent-a agent-b s1 s5",
		{Cwd: `c:\my_app`, Below: true}:          "s2 s5",
		{Cwd: "/a😀", Below: true}:                "s3 s5",
		{Cwd: "/ae\u0301-", Below: true}:         "s3 s5",
		{Cwd: "/" + long + "/deep", Below: true}: "s4 s5",
		{Cwd: "/p/sub", Below: true}:             "s5",
		{IDPrefix: "s1"}:                         "s1",
		{IDPrefix: "agent-b"}:                    "agent-b",
	} {
		paths, err := Format{}.Logs(home, query)
		for i, path := range paths {
			paths[i] = strings.TrimSuffix(filepath.Base(path), logSuffix)
		}
		if diff := cmp.Diff(want, strings.Join(paths, " ")); diff != "" || err != nil {
			t.Errorf("%+v: error %v (-want +got):\n%s", query, err, diff)
		}
	}
	if paths, err := (Format{}).Logs(filepath.Join(home, "absent"), host.Query{}); paths != nil || err != nil {
		t.Errorf("a missing home gives %v, %v", paths, err)
	}
}

func TestHome(t *testing.T) {
	for set, want := range map[string]string{"": filepath.Join("u", ".claude"), "c": "c"} {
		getenv := func(key string) string { return map[string]string{"CLAUDE_CONFIG_DIR": set}[key] }
		if got := (Format{}).Home(getenv, "u"); got != want {
			t.Errorf("Home = %q, want %q", got, want)
		}
	}
}

func BenchmarkLogs(b *testing.B) {
	const sessions = 10_000
	home := b.TempDir()
	for i := range sessions {
		write(b, filepath.Join(home, "projects", "-p", fmt.Sprintf("%036d.jsonl", i)), "")
	}
	for b.Loop() {
		if paths, err := (Format{}).Logs(home, host.Query{Cwd: "/p"}); len(paths) != sessions {
			b.Fatal(len(paths), err)
		}
	}
}
