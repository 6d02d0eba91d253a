package lesson_test

import (
	"strings"
	"testing"

	"github.com/waymark/waymark"
	rt "github.com/waymark/waymark/retro/retrotest"
)

// Each session puts another of the fillers for the %.
func TestErrorsThatAreOne(t *testing.T) {
	const numbers, words, seed = "7 8 9", "ant bee cow", "`seed` failed with "
	const stopped = "A hook or rule stopped "
	long := strings.Repeat("checking\n", 9)
	for _, test := range []struct{ command, output, fillers, want string }{
		{"./seed", "error: row % is not open", numbers, seed + "`row * is not open`."},
		{"./seed", "error: job abcdef202% is not open", numbers, seed + "`job * is not open`."},
		{"./seed", "error: shop% is not open", numbers, ""},
		{"./seed", "error: cannot open c/a%/2027%", numbers, seed + "`cannot open c/*/*`."},
		{"./seed", "error: cannot open c/%/2027", words, ""},
		{"./seed", "error: cannot open c/a%/d", "x y z", ""},
		{"./seed", "error: HTTP 40%", "1 3 4", ""},
		{"./seed", "No module named %", words, seed + "`No module named ant`."},
		{"./seed", "%: open a: permission denied", words, seed + "`open a: permission denied`."},
		{"./seed", "%: unknown flag: z: see help", words, seed + "`unknown flag: z`."},
		{"./seed", "%: the key is not set", words, seed + "`the key is not set`."},
		{"./seed", "zsh: the shop is closed", words, seed + "`the shop is closed`."},
		{"./seed", long + "the shop is closed", words, ""},
		{"./seed", "the shop is closed\n--- FAIL: TestShop", words, ""},
		{"ls *.bak", "zsh: no matches found: *.bak", words, ""},
		{"ls -z", "ls (%) unknown flag -z", words, "`ls` failed with `ls (ant) unknown flag -z`."},
		{"go vet", "go: % cannot find main module", words, "`go vet` failed with `ant cannot find main module`."},
		{"git push", long + "error: the subject is long", words, stopped + "`git push` with `the subject is long`."},
		{
			"git commit", long + "a.py:1: E1001 E1001 E1002 E1003 E1004 E1005\nerror: the hook said no", words,
			stopped + "`git commit` with `the hook said no` (`E1001, E1002, E1003, E1004`).",
		},
		{"git push", "error: the subject is long", words, "`git push` failed with `the subject is long`."},
		{"git commit", long + "error: the hook said no\n--- FAIL: TestShop", words, ""},
		{
			"git commit", long + "see E900\na.py:1: E501 long\na.py:2: E501 long\nerror: the hook said no", words,
			stopped + "`git commit` with `the hook said no` (`E501`).",
		},
	} {
		var steps []rt.Step
		for filler := range strings.FieldsSeq(test.fillers) {
			steps = append(steps, rt.Shell(test.command).Fails(strings.ReplaceAll(test.output, "%", filler)))
		}
		if got := strings.Join(texts(gather(t, steps...).Report().Lessons), "\n"); got != test.want {
			t.Errorf("%q: got %q, want %q", test.output, got, test.want)
		}
	}
}

func TestWhereTheShellWasLeft(t *testing.T) {
	const gone = "cat: doc/a.md: No such file or directory"
	enter, lost := kept("cd ui && ls").Prints("a"), kept("cat doc/a.md").Fails(gone)
	for name, test := range map[string]struct {
		step rt.Step
		want bool
	}{
		"in a folder":        {all(enter, lost), true},
		"after another step": {all(kept("ls; cd ui").Prints("a"), lost), true},
		"the rest failed":    {all(kept("cd ui && make").Fails(""), lost), true},
		"behind a pipe":      {all(enter, kept("cat doc/a.md | head").Prints(gone)), true},
		"in PowerShell":      {all(rt.Tool("PowerShell", `{"command":"cd ui"}`).Prints(""), lost), true},
		"a cd in the output": {all(kept("cd ui && cat a").Prints("cd: x"), lost), true},
		"a long error":       {all(enter, kept("cat doc/a.md").Fails(gone+strings.Repeat("\nx", 300))), true},
		"brought back":       {all(kept("cd /srv").Prints(""), lost), false},
		"at the root":        {lost, false},
		"back at the root":   {all(enter, kept("cd /e/shop").Prints(""), lost), false},
		"a fresh shell":      {all(works("cd ui && ls"), lost), false},
		"a refused cd":       {all(kept("cd ui").Ends(waymark.Denied, ""), lost), false},
		"a failed cd":        {all(kept("cd ui").Fails("cd: ui: not a directory"), lost), false},
		"no cd":              {all(kept("echo cd ui").Prints(""), lost), false},
		"its own cd":         {all(enter, kept("cd /srv && cat doc/a.md").Fails(gone)), false},
		"never there":        {all(enter, kept("cat doc/b").Fails("cat: doc/b: No such file or directory")), false},
		"another file":       {all(enter, kept("cat doc/a.md b").Fails("cat: b: No such file or directory")), false},
		"another error":      {all(enter, kept("cat doc/a.md").Fails("cat: doc/a.md: I/O error")), false},
		"a shown log":        {all(enter, kept("cat doc/a.md").Prints(gone+strings.Repeat("\nx", 300))), false},
	} {
		step := all(rt.Read("doc/a.md").Prints("x"), test.step, kept("cat /e/shop/doc/a.md").Prints("x"))
		if got := rules(t, step, step, step); strings.Contains(got, "absolute paths") != test.want {
			t.Errorf("%s: got %q", name, got)
		}
	}
}
