package retro_test

import (
	"strings"
	"testing"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/retro"
	rt "github.com/waymark/waymark/retro/retrotest"
)

func TestUserCorrection(t *testing.T) {
	ls, wrong := rt.Shell("ls"), rt.Human("No, that's wrong.")
	said := func(text string) rt.Step { return seq(ls, rt.Human(text)) }
	keywords := func(words ...string) option {
		return func(c *retro.Config) { c.CorrectionKeywords = append([]string{}, words...) }
	}
	cases := []ruleCase{
		{"no tools", seq(rt.Assistant("Done."), wrong), "", nil},
		{"no tools since the last message", seq(ls, rt.Human("Thanks."), wrong), "", nil},
		{"a reminder between", seq(ls, rt.Injected("Note."), wrong), "[4] low", nil},
		{"injected", seq(ls, rt.Injected("No, that's wrong.")), "", nil},
		{"interrupted", seq(ls, rt.Interruption(), wrong), "[4] medium", nil},
		{"rejected", seq(ls.Returns(waymark.ToolResult{Outcome: waymark.Denied, ByUser: true}), wrong), "[3] medium", nil},
		{"denied by a rule", seq(ls.Ends(waymark.Denied, "no"), wrong), "[3] low", nil},
		{"an earlier interruption", seq(ls, rt.Interruption(), rt.Human("Go on."), ls, wrong), "[7] low", nil},
		{"a keyword", said("NOPE, again"), "[3] low", keywords("nope")},
		{"a keyword inside a word", said("Add canopener."), "", keywords("nope")},
		{"a Latin keyword among Chinese", said("这个nope了"), "[3] low", keywords("nope")},
		{"a Chinese keyword", said("这样不行啊"), "[3] low", keywords("不行")},
		{"keywords replace the detector", seq(ls, wrong), "", keywords("nope")},
		{"no keywords", seq(ls, wrong), "", keywords()},
	}
	for _, text := range []string{"不对，不是这个文件", "停！", "重来", "撤销刚才的修改", "你搞错了", "Revert that.", "Undo it.", "Stop!", "That's the wrong file.", "It still fails.", "还是不行"} {
		cases = append(cases, ruleCase{text, said(text), "[3] low", nil})
	}
	for _, text := range []string{"Now stop the server.", "停止服务器", "这样写对不对", "If it fails, revert it.", "Thanks, add a stopwatch.", "Here is the log:\n```\nerror: wrong type\n```", "It prints:\n2026-01-02 10:00:00 ERROR wrong password"} {
		cases = append(cases, ruleCase{text, said(text), "", nil})
	}
	testRule(t, retro.UserCorrection(), cases)
}

func TestSubagentPromptsAreNotCorrections(t *testing.T) {
	session := rt.Session(rt.Shell("ls"), rt.Human("No, that's wrong."))
	session.Header.Subagent = true
	equal(t, []retro.Finding{}, analyze(t, session).Findings)
}

func TestCorrectionShowsEightyCharacters(t *testing.T) {
	start := "不对，" + strings.Repeat("改😀", 38) + "完"
	findings := analyze(t, rt.Session(rt.Shell("ls"), rt.Human(start+"以及更多"))).Findings
	if len(findings) != 1 || findings[0].Excerpt != start {
		t.Errorf("got %+v, want the excerpt %s", findings, start)
	}
}

// The message is the fork's own, so no other session can count it.
func TestAForkCanOpenWithACorrection(t *testing.T) {
	session := rt.Session(rt.Human("Fix it."), rt.Shell("ls"), rt.Human("No, that is wrong."))
	session.Header.Fork = true
	for i, event := range session.Events[:3] {
		session.Events[i] = event.At(waymark.Place{Inherited: true})
	}
	equal(t, 1, len(analyze(t, session).Findings))
}
