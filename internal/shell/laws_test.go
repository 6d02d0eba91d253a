package shell

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

var fragments = []string{
	"go test", "cat", "sed -n", "1,5p", "head", "-3", "cd", "grep", "echo", "rm", "f", "a/b", "A=1", "bash -c", "env", "time", "if", "Get-Content", "npm run", "é",
	" ", " ", " ", "\n", ";", "&&", "||", "|", "&", ">", ">>", "2>&1", "2>", "1", "'", `"`, "'a b'", `"c\d"`, `""`, `\`, "$x", "(", ")", "*", "#", "~", "--",
}

// checkLaws checks what holds for every line.
func checkLaws(t rapid.TB, line string) {
	l := Parse(line)
	if len(l.Writes) > 0 && l.Effect != Changes || l.NoIsAnswer && !l.Answers ||
		(l.Idle || l.OnlyReads) && l.Effect != Inspects || l.Idle && len(l.Reads)+len(l.Checks) > 0 {
		t.Fatalf("%q contradicts itself: %+v", line, l)
	}
	for _, r := range l.Reads {
		if r.Path == "" || r.Last != 0 && (r.First < 1 || r.Last < r.First) {
			t.Fatalf("%q reads %+v", line, r)
		}
	}
}

func TestLaws(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		parts := rapid.SliceOfN(rapid.SampledFrom(fragments), 0, 8).Draw(t, "parts")
		checkLaws(t, strings.Join(parts, ""))
		checkLaws(t, strings.Join(parts, " "))
	})
}

func FuzzParse(f *testing.F) {
	for _, line := range []string{
		"cd a && go test 2>&1 | tail -3", `nl "f" | sed -n '1,2p' > g`, "$a = Get-Item (gc f); & x", "cat <<E\n$(a)\nE", "sh -c 'head -n 2 f'",
		"awk 'NR>1' f; bat -r 1:2 f", "--- a\n+++ b\n@@\n1 failed",
	} {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		checkLaws(t, line)
		if slices.Contains(PatchPaths(line), "") {
			t.Fatalf("%q patches an empty path", line)
		}
		if ReportsFailure(line) && !ReportsFailure(line+"\nmore") {
			t.Fatalf("%q stops failing when output follows", line)
		}
	})
}

func TestJoin(t *testing.T) {
	for want, argv := range map[string][]string{
		"make":          {"/bin/bash", "-lc", "make"},
		"ls 'a b' ''":   {"ls", "a b", ""},
		"sh -c 'a b' x": {"sh", "-c", "a b", "x"},
		"":              nil,
	} {
		if got := Join(argv); got != want {
			t.Errorf("Join(%q) = %q, want %q", argv, got, want)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		args := rapid.SliceOfN(rapid.StringMatching(`[ -~é\n]{0,8}`), 1, 4).Draw(t, "args")
		got := Parse(Join(append([]string{"frob"}, args...))).Commands
		if diff := cmp.Diff([]Command{{Name: "frob", Args: args, Launch: []string{"frob"}}}, got); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestTableIsWellFormed(t *testing.T) {
	known := strings.Fields(traitNames)
	if traits(1)<<(len(known)-1) != patches {
		t.Error("traitNames and the constants differ in number")
	}
	seen := map[string]bool{}
	for line := range strings.Lines(programsText) {
		if line[0] == '[' || line[0] == '#' || line[0] == '\n' {
			clear(seen)
			continue
		}
		names, words, _ := strings.Cut(line, ": ")
		for name := range strings.FieldsSeq(names) {
			if !slices.Contains(known, name) {
				t.Errorf("no trait %q", name)
			}
		}
		for word := range strings.FieldsSeq(words) {
			word, next, linked := strings.Cut(word, ">")
			if seen[word] || linked && sections()[next] == nil {
				t.Errorf("%q is repeated or names a missing section", word)
			}
			seen[word] = true
		}
	}
}

func TestAParserKeepsNothingOfTheLineBefore(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		line := strings.Join(rapid.SliceOfN(rapid.SampledFrom(fragments), 0, 8).Draw(t, "parts"), " ")
		for range 2 {
			Steps(line)
			if diff := cmp.Diff(new(parser).parse(line).line, Parse(line)); diff != "" {
				t.Fatal(diff)
			}
		}
	})
}
