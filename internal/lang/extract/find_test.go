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
		"Don't edit go.sum.":                                        extract.Open,
		"Never edit go.sum.":                                        extract.Lasting,
		"Reply in Chinese.":                                         extract.Lasting,
		"From now on, use tabs.":                                    extract.Lasting,
		"From now on, don't commit.":                                extract.Lasting,
		"Ask me before you push.":                                   extract.Gate,
		"Don't push yet.":                                           extract.Hold,
		"Do not modify any files.":                                  extract.Hold,
		"No code changes.":                                          extract.Hold,
		"不要修改我的代码":                                                  extract.Hold,
		"Don't edit any tests.":                                     extract.Open,
		"Don't touch the test code.":                                extract.Open,
		"Don't modify the README file.":                             extract.Open,
		"Don't rename files.":                                       extract.Open,
		"Don't edit or run anything.":                               extract.Hold,
		"No schema changes.":                                        extract.Open,
		"测试文件不要改":                                                   extract.Open,
		"For this fix, don't edit go.sum.":                          extract.OneTask,
		"Don't open a PR.":                                          extract.OneTask,
		"For now:\n- don't edit the tests.":                         extract.Hold,
		"Never edit go.sum in this task.":                           extract.OneTask,
		"For this fix:\n- don't edit go.sum.":                       extract.OneTask,
		"Never:\n- edit go.sum.":                                    extract.Lasting,
		"Rules:\n- don't edit go.sum.":                              extract.Lasting,
		"Before each commit:\n- run the linter.":                    extract.Lasting,
		"Whenever you edit the schema, run the generator.":          extract.Lasting,
		"Don't push to main.":                                       extract.Open,
		"Don't push anything.":                                      extract.OneTask,
		"Don't edit docs.":                                          extract.Open,
		"Don't edit any file in vendor/.":                           extract.Open,
		"Prefer rebase over merge.":                                 extract.Open,
		"Use git everywhere.":                                       extract.Open,
		"代码别动":                                                      extract.Hold,
		"这次没关系，以后每次改完都要跑测试":                                         extract.Lasting,
		"Never push. Only for this task.":                           extract.OneTask,
		"Never push. Unless CI is green.":                           extract.Lasting,
		"Never use mocks. The only exception for now is the clock.": extract.Lasting,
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
		"24 rules":              {strings.Repeat(rule, 24), 24},
		"25 rules":              {strings.Repeat(rule, 25), 0},
		"2,500 bytes":           {padding(2500) + rule, 1},
		"2,501 bytes":           {padding(2501) + rule, 0},
		"long, but announced":   {padding(9000) + "Rules:\n- " + rule, 1},
		"long, but from now on": {padding(9000) + "Never edit go.sum from now on.", 1},
		"long, but forbidden":   {padding(9000) + "Never:\n- edit go.sum", 1},
		"a long exception":      {"Never push. Except " + strings.Repeat("to the fork or ", 40) + "to mine.", 0},
		"a long lead-in":        {strings.Repeat("and so on ", 130) + "as follows:\nHello.\n\n" + rule, 0},
		"a long ramble":         {strings.Repeat("and so on ", 130) + "and so forth.\n" + rule, 1},
		"a long gate":           {"Ask me before you push " + strings.Repeat("to the fork or ", 8) + "to mine.", 1},
		"a long sentence":       {"Never edit " + strings.Repeat("go.sum or ", 60) + "go.mod.", 0},
	} {
		if got := len(sure(test.message)); got != test.want {
			t.Errorf("%s: %d are sure, want %d", name, got, test.want)
		}
	}
}

func TestHowFarALimitReaches(t *testing.T) {
	for message, want := range map[string][]string{ // the headings of each rule
		"The app is old. Never use hooks. Never use Redux.":                                 {"", "The app is old"},
		"The old app is frozen until March. Never use hooks.":                               {"The old app is frozen until March"},
		"This is about the app.\nNever use hooks.\n\nNever use Redux.":                      {"This is about the app", ""},
		"Never push. Fix the menu. Never use mocks. Never use sleep. Both only hold in CI.": {"", "Both only hold in CI", ""},
	} {
		var got []string
		for _, r := range sure(message) {
			got = append(got, joined(r.Headings, message))
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%q (-want +got):\n%s", message, diff)
		}
	}
}

func TestAHeadingIsReadOnceForItsList(t *testing.T) {
	const items = 200
	allocations := func(message string) float64 {
		return testing.AllocsPerRun(1, func() { extract.Find(message, message, nil) })
	}
	list := strings.Repeat("- parser\n", items)
	if extra := allocations("Modules:\n"+list) - allocations(list); extra >= items {
		t.Errorf("the heading takes %.0f allocations", extra)
	}
}

func TestCores(t *testing.T) {
	for message, want := range map[string]string{ // rules are parted by "|", and their clauses by "+"
		"In tests, never use mocks.":             "In tests+never use mocks",
		"From now on, never use mocks.":          "never use mocks",
		"CI is slow, never use mocks.":           "never use mocks",
		"Never use mocks, in any test.":          "Never use mocks+in any test",
		"Never use mocks, they hide bugs.":       "Never use mocks",
		"Never push because CI deploys.":         "Never push",
		"Never use npm, use pnpm.":               "Never use npm+use pnpm",
		"Never use mocks, only fakes.":           "Never use mocks+only fakes",
		"Never push, never rebase, in any repo.": "Never push|never rebase+in any repo",
		"Always be brief and never guess.":       "Always be brief|never guess",
		"Fix the build, but never push.":         "never push",
		"千万不要，删除数据库":                             "千万不要+删除数据库",
		"这次的改动，不许推送":                             "这次的改动+不许推送",
	} {
		var rules []string
		for _, r := range sure(message) {
			rules = append(rules, joined(r.Core, message))
		}
		if diff := cmp.Diff(want, strings.Join(rules, "|")); diff != "" {
			t.Errorf("%q (-want +got):\n%s", message, diff)
		}
	}
}

func joined(spans []lang.Span, message string) string {
	var texts []string
	for _, span := range spans {
		texts = append(texts, span.In(message))
	}
	return strings.Join(texts, "+")
}
