package retro_test

import (
	"testing"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/retro"
	rt "github.com/waymark/waymark/retro/retrotest"
)

func TestRepeatedRead(t *testing.T) {
	const text, found, across = "one\ntwo\n", "[2 4 6] high", "[2 4 8] high"
	r := rt.Read("a.go").Prints(text)
	sh := func(command string) rt.Call { return rt.Shell(command).Prints(text) }
	lines := func(first int) rt.Call { return rt.ReadLines("a.go", first, 2).Prints(text) }
	around := func(step rt.Step) rt.Step { return seq(r, r, step, r) }
	chinese := rt.Read("docs/说明.md").Prints(text)
	testRule(t, retro.RepeatedRead(), []ruleCase{
		{"three", rt.Times(3, r), found, nil},
		{"two", rt.Times(2, r), "", nil},
		{"lower threshold", rt.Times(2, r), "[2 4] high", func(c *retro.Config) { c.RereadMin = 2 }},
		{"higher threshold", rt.Times(3, r), "", func(c *retro.Config) { c.RereadMin = 4 }},
		{"cat", rt.Times(3, sh("cat a.go")), found, nil},
		{"sed", rt.Times(3, sh("sed -n 1,2p a.go")), found, nil},
		{"head", rt.Times(3, sh("head -2 a.go")), found, nil},
		{"tool and shell", seq(r, sh("cat a.go"), r.Prints("1\tone\n2\ttwo\n")), found, nil},
		{"one range three ways", seq(lines(1), sh("sed -n 1,2p a.go"), sh("head -n 2 a.go")), found, nil},
		{"one path three ways", seq(r, rt.Read("./a.go").Prints(text), rt.Read("/project/a.go").Prints(text)), found, nil},
		{"one name in two folders", seq(r, r, rt.Read("b/a.go").Prints(text)), "", nil},
		{"an unchanged stub", seq(r, rt.Times(2, r.Returns(waymark.ToolResult{Outcome: waymark.Success, Text: "unchanged", Unchanged: true}))), found, nil},
		{"failed reads", rt.Times(3, r.Fails("no such file")), "", nil},
		{"together", rt.Together(r, r, r), "", nil},
		{"inside one script", rt.Script(text, r, r, r), "", nil},
		{"paging", seq(lines(1), lines(3), lines(5)), "", nil},
		{"changed content", seq(r, r, r.Prints("one\nsix\n")), "", nil},
		{"changed only in a time", seq(r.Prints("took 1s"), r.Prints("took 2s"), r.Prints("took 3s")), "", nil},
		{"an edit", around(rt.Edit("a.go", "x", "y")), "", nil},
		{"a write", around(rt.Tool("write", `{"path":"a.go","content":"x"}`)), "", nil},
		{"a patch", around(rt.Tool("apply_patch", "*** Begin Patch\n*** Update File: a.go\n*** End Patch")), "", nil},
		{"sed -i", around(rt.Shell("sed -i s/x/y/ a.go")), "", nil},
		{"a redirection", around(rt.Shell("echo x > a.go")), "", nil},
		{"a failed edit", around(rt.Edit("a.go", "x", "y").Fails("not found")), across, nil},
		{"a denied edit", around(rt.Edit("a.go", "x", "y").Ends(waymark.Denied, "no")), across, nil},
		{"an edit of another file", around(rt.Edit("b.go", "x", "y")), across, nil},
		{"another call", around(rt.Shell("ls")), across, nil},
		{"a wait", around(rt.Shell("sleep 5")), "", nil},
		{"a compaction", around(rt.Compaction("Reading.")), "", nil},
		{"a request", around(rt.Human("Show me a.go.")), "", nil},
		{"a request in Chinese", around(rt.Human("看看a.go的内容")), "", nil},
		{"a request for a Chinese name", seq(chinese, chinese, rt.Human("打开说明.md"), chinese), "", nil},
		{"a request for another Chinese name", seq(chinese, chinese, rt.Human("打开设计.md"), chinese), "[2 4 7] high", nil},
		{"a request for another file", around(rt.Human("Show me data.go.")), "[2 4 7] high", nil},
		{"an injected request", around(rt.Injected("Show me a.go.")), "[2 4 7] high", nil},
	})
}
