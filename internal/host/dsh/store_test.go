package dsh

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/host"
	"github.com/waymark/waymark/internal/host/hosttest"
)

func write(tb testing.TB, dir, name string, lines ...string) string {
	tb.Helper()
	path := filepath.Join(dir, filepath.FromSlash(name))
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(strings.Join(lines, "\n")), 0o600)); err != nil {
		tb.Fatal(err)
	}
	return path
}

func TestHome(t *testing.T) {
	check(t, "default", filepath.Join("u", ".dsh"), Format{}.Home(func(string) string { return "" }, "u"))
	check(t, "set", "$DSH_HOME", Format{}.Home(func(key string) string { return "$" + key }, "u"))
}

func TestLogs(t *testing.T) {
	home := t.TempDir()
	file := func(name string) string { return write(t, home, "sessions/"+name) }
	for _, name := range []string{"stray", "--p--/stray", "--p--/a/session.jsonl.zstd", "--p--/a/session.v4.jsonl", "--p--/a/session.v11.jsonl.tmp", "--p--/e/notes.jsonl"} {
		file(name)
	}
	windows, upgraded := file("--C-Users-~4E2D~0020x--/b~003A1/session.jsonl"), file("--p--/a/session.v10.jsonl.zstd")
	root, nowhere := file("--root--/c/session.jsonl"), file("_no-cwd/d/session.jsonl")
	for query, want := range map[host.Query][]string{
		{}:                         {windows, upgraded, root, nowhere},
		{Cwd: "/p"}:                {upgraded},
		{Cwd: "/"}:                 {root},
		{Cwd: `c:\Users\中 x`}:      {windows},
		{IDPrefix: "b:"}:           {windows},
		{Cwd: "/p", IDPrefix: "b"}: {},
	} {
		got, err := Format{}.Logs(home, query)
		if check(t, fmt.Sprint(query), want, got); err != nil {
			t.Error(err)
		}
	}
	if got, err := (Format{}).Logs(filepath.Join(home, "none"), host.Query{}); len(got) > 0 || err != nil {
		t.Errorf("no home: %v, %v", got, err)
	}
	check(t, "a long name", strings.Repeat("x", maxProject), projectName("/"+strings.Repeat("x", 300)))
}

func TestAdmit(t *testing.T) {
	home := t.TempDir()
	write(t, home, "storages/workspace.json", `{"global":{"archivedSessionIds":["old"]}}`)
	const child, fork = `"origin":"subagent","parentSession":`, `"seedLength":1,"parentSession":`
	const counts = "the events that this fork inherited count for its parent, "
	for _, test := range []struct{ folder, more, want string }{
		{"sessions/p/old", "", "archived"},
		{"moved/old", "", "archived"},
		{"sessions/p/unlisted", "", ""},
		{"sessions/q/child", child + `"old",`, "archived"},
		{"sessions/p/grandchild", child + `"child",`, "archived"},
		{"sessions/p/loop", child + `"loop",`, ""},
		{"sessions/p/fork", fork + `"old",`, counts + "which is archived"},
		{"sessions/p/helper", child + `"fork",`, ""},
		{"sessions/q/second", fork + `"fork",`, ""},
		{"sessions/p/orphan", fork + `"gone",`, counts + "whose log is missing"},
		{"sessions/p/nameless", `"seedLength":1,`, counts + "which the log does not name"},
	} {
		path := write(t, home, test.folder+"/session.jsonl", head(0, `"id":"`+filepath.Base(test.folder)+`",`+test.more), turn, said("user", "a"))
		got := "archived"
		if log, err := host.Open(path, Format{}); !errors.Is(err, host.ErrArchived) {
			_, issues := hosttest.File(t, Format{}, path)
			got = strings.Join(outline(waymark.Session{}, issues), "")
			log.Close()
		}
		check(t, test.folder, test.want, got)
	}
}

func TestArchiveRecord(t *testing.T) {
	home := t.TempDir()
	admit := func() error {
		return Format{}.Admit(filepath.Join(home, "sessions", "p", "s", "session.jsonl"), waymark.Header{ID: "s"})
	}
	check(t, "no record", nil, admit())
	for _, test := range []struct{ record, want string }{
		{`{"global":{"archivedSessionIds":[]}}`, "<nil>"},
		{`{"global":{"archivedSessionIds":["s"]}}`, "the session is archived, and"},
		{`{"unit":{"name":"workspace","version":2},"global":null}`, "<nil>"},
		{`{"unit":{"name":"workspace","version":9},"global":{}}`, "cannot tell"},
		{`{"global":{"archivedSessionIds":"s"}}`, "cannot tell"},
		{`{"global":`, "cannot tell"},
		{``, "cannot tell"},
	} {
		write(t, home, "storages/workspace.json", test.record)
		if got := fmt.Sprint(admit()); !strings.HasPrefix(got, test.want) {
			t.Errorf("%s: got %s, want %s", test.record, got, test.want)
		}
	}
}

func BenchmarkLogs(b *testing.B) {
	const sessions = 10_000
	home := b.TempDir()
	for i := range sessions {
		write(b, home, fmt.Sprintf("sessions/--p%d--/s%d/session.jsonl.zstd", i%20, i))
	}
	for b.Loop() {
		if paths, err := (Format{}).Logs(home, host.Query{}); len(paths) != sessions {
			b.Fatal(len(paths), err)
		}
	}
}
