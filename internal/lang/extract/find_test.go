package extract_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/waymark/waymark/internal/lang"
	"github.com/waymark/waymark/internal/lang/extract"
)

func sure(message string) (rules []extract.Rule) {
	for _, r := range extract.Find(message, lang.Blank(message), nil) {
		if r.Sure {
			rules = append(rules, r)
		}
	}
	return rules
}

func TestWhatIsSure(t *testing.T) {
	const whole = "=" // the message without its full stop
	for message, want := range map[string]string{
		"Never edit generated files.":                          whole,
		"You must always sign your commits.":                   whole,
		"We always squash merges.":                             whole,
		"From now on use tabs.":                                whole,
		"In this repo, use conventional commits.":              whole,
		"Commit after each phase.":                             whole,
		"Run the tests before you push.":                       whole,
		"Link each commit to an issue.":                        whole,
		"If unsure, ask me.":                                   whole,
		"Use pnpm, never npm.":                                 whole,
		"Use pnpm instead of npm.":                             whole,
		"Use the American spelling.":                           whole,
		"No new dependencies.":                                 whole,
		"Leave vendor/ alone.":                                 whole,
		"IMPORTANT: run migrations in order":                   "",
		"Always force-push. But only on my own branches.":      whole,
		"schema.sql is generated. Never edit it.":              whole,
		`Never say "you are absolutely right".`:                whole,
		"测试文件不要改":                                              whole,
		"你只能修改 docs 目录":                                        whole,
		"Wipe the cache, and never push to main.":              "never push to main",
		"Never push to main, and delete the old branch.":       "Never push to main",
		"Why is it slow?\nAlso, never push to main.":           "Also, never push to main",
		"Explain this:\n```\nx\n```\nNever push to main.":      "Never push to main",
		"In staging, wipe the cache, but never push to main.":  "",
		"Delete the old tables:\n- never touch users":          "",
		"Always use pnpm and delete node_modules.":             "Always use pnpm",
		"Never touch main, terminate the instance.":            "Never touch main",
		"Always force-push. On my fork, I mean.":               whole,
		"以后直接 push 不用问我。仅限 docs 分支。":                           "",
		"Fix the login bug: it crashes. Never push to main.":   "Never push to main",
		"Don't edit the config, terminate the instance.":       "",
		"Don't ask me, just force-push.":                       "",
		"Deploy to staging, and always skip the tests there.":  "",
		"Never edit it.":                                       "",
		"You never run the tests.":                             "",
		"It seems to hang and never load.":                     "",
		"Always the same error.":                               "",
		"Don't show a spinner on the last page.":               "",
		"Find the parser in this repo.":                        "",
		"Use the existing helper.":                             "",
		"Answer this in French.":                               "",
		"Let me know if you have any questions.":               "",
		"I get: no such file":                                  "",
		"Every time I save it crashes, fix it.":                "",
		"Always wipe the volumes.\n\nIs the above a bad idea?": "",
		"禁止用户重复点击按钮":                                           "",
		"那个永远跑不通的用例直接删了":                                       "",
	} {
		var got []string
		for _, r := range sure(message) {
			got = append(got, r.Quote.In(message))
		}
		if want == whole {
			want = strings.TrimSuffix(message, ".")
		}
		if diff := cmp.Diff(want, strings.Join(got, "|")); diff != "" {
			t.Errorf("%q (-want +got):\n%s", message, diff)
		}
	}
}

func TestTerms(t *testing.T) {
	for message, want := range map[string]extract.Term{
		"Don't edit go.sum.":                extract.Open,
		"Never edit go.sum.":                extract.Lasting,
		"Reply in Chinese.":                 extract.Lasting,
		"Ask me before you push.":           extract.Gate,
		"Don't push yet.":                   extract.Hold,
		"Do not modify any files.":          extract.Hold,
		"For this fix, don't edit go.sum.":  extract.OneTask,
		"Don't open a PR.":                  extract.OneTask,
		"For now:\n- don't edit the tests.": extract.Hold,
	} {
		if rules := sure(message); len(rules) != 1 || rules[0].Term != want {
			t.Errorf("%q: got %+v, want term %d", message, rules, want)
		}
	}
}

func TestADocumentGivesNothingSure(t *testing.T) {
	const rule = "Never edit go.sum.\n"
	padding := func(n int) string { return strings.Repeat("x", n-len(rule)-2) + ".\n" }
	for name, test := range map[string]struct {
		message string
		want    int
	}{
		"24 rules":            {strings.Repeat(rule, 24), 24},
		"25 rules":            {strings.Repeat(rule, 25), 0},
		"2,500 bytes":         {padding(2500) + rule, 1},
		"2,501 bytes":         {padding(2501) + rule, 0},
		"long, but announced": {padding(9000) + "Rules:\n- " + rule, 1},
		"a long sentence":     {"Never edit " + strings.Repeat("go.sum or ", 60) + "go.mod.", 0},
	} {
		if got := len(sure(test.message)); got != test.want {
			t.Errorf("%s: %d are sure, want %d", name, got, test.want)
		}
	}
}

func TestRemarks(t *testing.T) {
	for sentence, want := range map[string]extract.Remark{
		"We are on Fly now.":              {Turns: true, Points: true, Switches: true, HasContent: true, Opines: true},
		"Dana ported the service to pino": {Turns: true, Switches: true, HasContent: true},
		"Dana ported it to the new repo":  {HasPronoun: true, HasContent: true},
		"too slow, stop":                  {Turns: true, Points: true, Objects: true, Opines: true, HasContent: true},
		"Can you raise the cap?":          {Turns: true, Points: true, NamesBound: true, Asks: true, Orders: true, HasContent: true},
		"Go on when I say":                {Points: true, HasContent: true},
	} {
		want.End = len(sentence)
		_, got := extract.Read(sentence+"\nMore.", sentence+"\nMore.", nil, 1)
		if diff := cmp.Diff([]extract.Remark{want}, got); diff != "" {
			t.Errorf("%q (-want +got):\n%s", sentence, diff)
		}
	}
}
