package codex_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/host"
	"github.com/waymark/waymark/internal/host/codex"
	"github.com/waymark/waymark/internal/host/hosttest"
)

const day = "sessions/2027/01/02"

// save writes a log whose ordinals start at first.
func save(t *testing.T, home, folder, name string, first int, lines ...string) string {
	t.Helper()
	path := filepath.Join(home, folder, "rollout-2027-01-02T10-00-00-"+name)
	var text strings.Builder
	for i, line := range lines {
		fmt.Fprintf(&text, "{\"ordinal\":%d,%s\n", first+i, line[1:])
	}
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text.String()), 0o600)); err != nil {
		t.Fatal(err)
	}
	return path
}

func base(id string, end int) string {
	return fmt.Sprintf(`,"history_base":{"thread_id":%q,"end_ordinal_exclusive":%d}`, id, end)
}

func TestLogs(t *testing.T) {
	home := t.TempDir()
	save(t, home, day, "a.jsonl", 0)
	save(t, home, day, "a_1.jsonl", 0)
	save(t, home, day, "a.tmp", 0)
	packed := save(t, home, day, "b.jsonl.zst", 0)
	reverted := save(t, home, "sessions/2027/02/01", "a_2.jsonl", 0)
	archived := save(t, home, "archived_sessions", "c.jsonl", 0, meta("c", ""))
	for prefix, want := range map[string][]string{"": {reverted, packed}, "b": {packed}, "c": {archived}, "d": {}} {
		got, err := codex.Format{}.Logs(home, host.Query{IDPrefix: prefix})
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("prefix %q: %v %s", prefix, err, diff)
		}
	}
	if got, err := (codex.Format{}).Logs(filepath.Join(home, "none"), host.Query{}); len(got) > 0 || err != nil {
		t.Errorf("a missing home: %v, %v", got, err)
	}
	if _, err := host.Open(archived, codex.Format{}); !errors.Is(err, host.ErrArchived) {
		t.Errorf("an archived log: %v", err)
	}
}

func TestBases(t *testing.T) {
	home := t.TempDir()
	save(t, home, day, "a.jsonl", 0, meta("a", ""), typed("One"), typed("Undone"))
	save(t, home, "archived_sessions", "old.jsonl", 0, meta("old", ""), typed("Secret"))
	const unread = "line 1: the earlier turns, in session "
	for _, c := range []struct {
		name, id, base string
		end            int
		want           []string
	}{
		{"a_1", "a", "a", 2, []string{"user One", "user a_1"}},
		{"a_2", "a", "a", 4, []string{"user One", "user a_1", "user a_2"}},
		{"b", "b", "a", 2, []string{"user One inherited", "user b"}},
		{"c", "c", "b", 4, []string{"user One inherited", "user b inherited", "user c"}},
		{"d", "d", "old", 2, []string{"user d", unread + "old, were not read: " + host.ErrArchived.Error()}},
		{"e", "e", "gone", 2, []string{"user e", unread + "gone, were not read: its log is missing"}},
		{"f", "f", "f", 2, []string{"user f", unread + "f, were not read: its log is missing"}},
	} {
		path := save(t, home, day, c.name+".jsonl", c.end, meta(c.id, base(c.base, c.end)), typed(c.name))
		session, issues := hosttest.File(t, codex.Format{}, path)
		if diff := cmp.Diff(c.want, outline(session, issues)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", c.name, diff)
		}
		for _, e := range session.Events[:len(session.Events)-1] {
			if e.Where().Line != 0 {
				t.Errorf("%s: %v has a line of another file", c.name, e)
			}
		}
	}
}

func TestBaseCycle(t *testing.T) {
	home := t.TempDir()
	save(t, home, day, "a.jsonl", 0, meta("a", base("b", 9)), typed("A"))
	session, issues := hosttest.File(t, codex.Format{}, save(t, home, day, "b.jsonl", 0, meta("b", base("a", 9)), typed("B")))
	if diff := cmp.Diff([]string{"user A inherited", "user B"}, outline(session, nil)); diff != "" || len(issues) != 1 {
		t.Error(issues, diff)
	}
}

func TestLongBaseKeepsPrompts(t *testing.T) {
	home := t.TempDir()
	save(t, home, day, "a.jsonl", 0, meta("a", ""), said("assistant", strings.Repeat("x", 33<<20)), said("assistant", "Dropped"), typed("Rule"))
	session, issues := hosttest.File(t, codex.Format{}, save(t, home, day, "b.jsonl", 4, meta("b", base("a", 4))))
	session.Events = session.Events[1:]
	if diff := cmp.Diff([]string{"user Rule inherited"}, outline(session, nil)); diff != "" || len(issues) != 1 {
		t.Error(issues, diff)
	}
}

func TestRecordedBases(t *testing.T) {
	for suffix, want := range map[string]struct{ Own, Inherited int }{"3c4e6dd958a0": {1, 2}, "d72efe5fedd2": {2, 0}} {
		session, issues := hosttest.File(t, codex.Format{}, recorded(t, "sessions", suffix))
		var got struct{ Own, Inherited int }
		for _, m := range hosttest.Only[waymark.UserMessage](session) {
			if !m.Injected && m.Inherited {
				got.Inherited++
			} else if !m.Injected {
				got.Own++
			}
		}
		if got != want || len(issues) > 0 {
			t.Errorf("%s: human messages %+v, want %+v; issues %v", suffix, got, want, issues)
		}
	}
}
