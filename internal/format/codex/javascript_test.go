package codex

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestFindSites(t *testing.T) {
	run := func(command string) string { return "tools.exec_command({cmd: " + command + "})" }
	for name, c := range map[string]struct {
		source string
		want   []string // ? marks a conditional call, and * one that is not spelt out
	}{
		"joined":          {"await " + run(`"go " + 'vet' + `+"` .`"), []string{"go vet ."}},
		"raw":             {run("String.raw`a\\n`"), []string{`a\n`}},
		"substituted":     {run("`a ${b}`"), []string{"*"}},
		"in a template":   {"text(`${await " + run(`"a"`) + "}`)", []string{"a"}},
		"quoted key":      {`tools.exec_command({"cmd": "a"})`, []string{"a"}},
		"shorthand":       {`const cmd = "a"; [1].map(() => tools.exec_command({cmd}))`, []string{"a"}},
		"shadowed":        {`const c = "a"; all.map(c => ` + run("c") + ")", []string{"*"}},
		"branch":          {run(`"a"`) + "; if (" + run(`"b"`) + ") " + run(`"c"`), []string{"a", "?b", "?c"}},
		"loop":            {"for (const x of await " + run(`"a"`) + ") " + run(`"b"`), []string{"a", "b"}},
		"chained":         {run(`"a"`) + ".then(() => " + run(`"b"`) + ")", []string{"a", "b"}},
		"return":          {"return await " + run(`"a"`), []string{"a"}},
		"only mentioned":  {"// " + run(`"a"`) + "\n/tools.x(1)/.test('tools.y()')", nil},
		"broken":          {run(`"a"`) + " }", nil},
		"deep expression": {strings.Repeat("(", 1<<20), nil},
		"deep pattern":    {"const " + strings.Repeat("[", maxBrackets), nil},
		"deeper pattern":  {"const " + strings.Repeat("[", maxScript/2), nil},
		"long chain":      {run(`"a"`) + "; a" + strings.Repeat(".b", 1<<18), nil},
		"huge":            {run(`"a"`) + strings.Repeat(" ", maxScript), nil},
	} {
		var got []string
		for _, at := range findSites(c.source) {
			if !at.literal {
				at.text = "*"
			}
			if at.conditional {
				at.text = "?" + at.text
			}
			got = append(got, at.text)
		}
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestAPollNamesItsSessionByNumber(t *testing.T) {
	sites := findSites(`await tools.write_stdin({session_id: 4711, chars: ""})`)
	if len(sites) != 1 || !strings.Contains(sites[0].text, "4711") {
		t.Errorf("got %+v, want a poll of session 4711", sites)
	}
}

func FuzzFindSites(f *testing.F) {
	f.Add("const c = `make`; try { text(await tools.exec_command({cmd: c + ' -k', workdir: \"/p\"})) } catch (e) {}")
	f.Add(`for (const x of [1]) await tools.apply_patch("*** Begin Patch\n"); tools.write_stdin({session_id: 1})`)
	f.Fuzz(func(t *testing.T, source string) {
		for _, s := range findSites(source) {
			if s.logged {
				t.Errorf("%+v is logged before any item", s)
			}
		}
	})
}
