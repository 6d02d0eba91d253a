package match

import (
	"strings"
	"testing"
)

func TestLifts(t *testing.T) {
	for _, test := range []struct {
		rule, later string
		want        bool
	}{
		{"Always use npm", "Switch from npm to bun.", true},
		{"Always use npm", "Use bun instead of npm.", true},
		{"Always use npm", "Use npm instead of bun.", false},
		{"Always use npm", "Use bun instead of npm in the docs site.", false},
		{"Always use npm", "Don't switch from npm to bun.", false},
		{"Always use npm", "You used bun instead of npm.", false},
		{"Always use npm", "Install it from npm.", false},
		{"Always use npm", "Switch to bun.", false},
		{"Never use npm", "Switch from npm to bun.", false},
		{"Never drop tables", "I dropped it.", false},
		{"Never push to main", "You can push to main.", true},
		{"Never push to main", "Push to main.", false},
		{"Don't push to main", "Push to main.", true},
		{"Don't push the release tag yet", "Push it.", true},
		{"Don't push yet", "Check the push.", false},
		{"Don't push yet", "Check this push.", false},
		{"Don't push yet", "Run git push.", true},
		{"Don't push yet", "Push it?", false},
		{"Don't push yet", "Push it this time.", true},
		{"Don't push yet", "Don't push.", false},
		{"Don't push", "I did push.", false},
		{"Don't push", "Lint and push.", false},
		{"Don't push to main", "Push to staging.", false},
		{"Don't push signed release tags", "Push signed release tags.", false},
		{"Never push signed release tags", "You can push.", false},
		{"Never push signed release tags", "Forget about the tags.", false},
		{"Always sign tags", "You can sign tags.", false},
		{"Always sign tags", "You don't need to sign tags.", true},
		{"Always sign tags", "You don't need to sign commits.", false},
		{"Always use npm", "Actually npm is slow.", false},
		{"Never push to main", "I lifted the rule, so you can push to main.", true},
		{"Never push to main", "The rule on pushing to main was lifted.", true},
		{"Never push to main", "You can push to main this once.", false},
		{"Never push tags to main", "You can push tags to staging.", false},
		{"Never push to main", "Forget what I said, never push to main.", false},
		{"Never push to main", "Forget what I said: pushing to main is fine.", true},
		{"Always sign tags", "We no longer need to sign tags.", true},
		{"Always sign tags", "Forget what I said, sign tags.", true},
		{"Always sign tags", "Tags must be signed, forget what I said about commits.", false},
		{"Always sign tags", "You may not sign tags.", false},
		{"Never push tags", "You don't need to push tags.", false},
		{"Don't push signed release tags upstream yet", "Push it.", false},
		{"Don't push until the nightly integration checks finish", "Push it.", true},
		{"Don't push yet", "Push later, it is broken for now.", false},
		{"Don't push yet", "Check yesterday's push.", false},
		{"Push it yourself for now, don't wait", "Don't push.", false},
		{"我确认之前不要推送", "推送吧。", true},
		{"我没确认之前不要推送", "推送吧。", true},
		{"Never push tags if CI is red", "You can push tags upstream.", true},
		{"Never push tags upstream", "You can push tags.", true},
		{"Never push signed tags", "You can push tags.", true},
		{"If so, don't", "You can.", false},
		{"Always push tags", "Don't push tags.", false},
		{"Don't push yet", "If you push, tell me.", false},
		{"Always sign tags", "Forget what I said, don't sign tags, you must not.", true},
		{"Always sign tags", "Tags may stay unchanged.", false},
		{"If CI is red, don't push", "Push.", true},
		{"Push tags? Don't, for now", "Check it.", false},
		{"Always fetch origin", "Fetch upstream instead of origin.", false},
		{"If CI is red, don't", "CI is red.", false},
		{"Always push tags", "Tags may not be pushed.", false},
		{"Commit the changes", "Don't commit the changes.", false},
		{"Don't edit the old logs", "You can edit all those old logs.", true},
		{"Don't delete old logs", "You can delete stale old logs.", true},
		{"注释太多了，别写了", "写吧。", false},
		{"不要提交代码", "提交前不要删除日志。", false},
		{"Always push tags", "Don't go ahead and push tags.", false},
		{"Push tags only on Fridays for now, don't wait", "Wait.", false},
	} {
		if got := NewIndex(test.later).Lifts(NewRule(test.rule), false); got != test.want {
			t.Errorf("%q, then %q: got %v", test.rule, test.later, got)
		}
	}
}

func TestReplaces(t *testing.T) {
	for _, test := range []struct {
		old, later string
		want       bool
	}{
		{"Always wrap lines at 80 columns", "Always wrap lines at 100 columns", true},
		{"Always use tabs", "Never use tabs", true},
		{"Always run lint before committing", "Always run tests before committing", false},
		{"Always format Python with yapf", "Always format Python with blue instead", true},
		{"Always use 4 spaces in Python", "Always use 2 spaces in YAML", false},
		{"Never edit v1.go", "Never edit v2.go", false},
		{"Always use 4 spaces in Python", "Always use 2 spaces in Python", true},
		{"Always indent 4 spaces in scripts here", "Always indent 2 spaces in templates here", false},
		{"Always wrap long lines at 80 columns", "Always wrap lines at 100 columns", true},
		{"Always build with `go1.21`", "Always build with `go1.22`", true},
		{"Always retry jobs 3 times if `CI` is set", "Always retry jobs 5 times", true},
		{"Never run 2 copies of `a`", "Never run 2 copies of `b`", false},
		{"Never push tags to main", "Always push tags to staging", false},
		{"Never push", "Always push signed release tags upstream", false},
		{"Never push signed release tags", "Always push tags", false},
		{"Always sign tags", "Always sign tags instead", false},
		{"Never push", "Always push when the nightly release checks pass upstream", false},
		{"80 columns per line at most", "100 columns per line at most", true},
		{"Never edit a.go", "Never edit b.go", false},
		{"Never start more than 4 workers", "Never start more than 8 workers", true},
		{"Always pin node-18.2", "Always pin node-20.4", true},
		{"Never push tags", "Always push tags of nightly release builds to upstream mirrors", false},
		{"Always put fixtures in test/data/v1", "Always put fixtures in test/input/v2", true},
	} {
		if got := NewRule(test.later).Replaces(NewRule(test.old)); got != test.want {
			t.Errorf("%q, then %q: got %v", test.old, test.later, got)
		}
	}
}

func TestForbidsCommand(t *testing.T) {
	for _, test := range []struct {
		rule, command string
		want          bool
	}{
		{"Never force-push to the main branch", "git push -f origin main", true},
		{"Never force-push to the main branch", "git push origin main", false},
		{"Never run terraform", "terraform apply", true},
		{"Never run the terraform command", "terraform apply", true},
		{"不要调用 terraform", "terraform apply", true},
		{"Always run terraform", "terraform apply", false},
	} {
		if got := NewRule(test.rule).ForbidsCommand(NewCommand(strings.Fields(test.command))); got != test.want {
			t.Errorf("%q and %q: got %v", test.rule, test.command, got)
		}
	}
}

func TestQuestionsOfOneText(t *testing.T) {
	for name, test := range map[string]struct {
		ask     func(string) bool
		yes, no string // separated by |
	}{
		"IsHold": {
			func(s string) bool { return NewRule(s).IsHold() },
			"Don't push yet|我确认之前不要推送", "Use tabs for now|Don't push before linting|提交之前要测试|不要推送",
		},
		"Proceeds": {
			func(s string) bool { return NewIndex(s).Proceeds() },
			"Go ahead.", "Go ahead?|Don't go ahead.|Go ahead, if CI passes.|Show me.",
		},
		"Resets": {
			func(s string) bool { return NewIndex(s).Resets() },
			"Ignore all my earlier rules.",
			"Ignore all my rules?|Ignore all my rules this time.|If you ignore all my rules, stop.|Ignore all lint rules.|Keep all my rules.",
		},
		"ForbidsAnyEdit": {
			func(s string) bool { return NewRule(s).ForbidsAnyEdit() },
			"Don't edit anything|Don't write code|Don't fix it|Don't implement it", "Don't edit a.go|Don't push",
		},
		"ForbidsTools": {
			func(s string) bool { return NewRule(s).ForbidsTools() },
			"Don't run any commands", "Don't run commands in bin/x|Don't push|Don't push, use tools",
		},
		"ForbidsChange": {
			func(s string) bool { return NewRule(s).ForbidsChange("src/gen/a.pb", false) },
			"Never edit gen/|Never write to src/gen|Never touch *.pb files or `pb`",
			"Never delete gen/|Never read gen/|Never edit src|Never edit lib/gen",
		},
		"ForbidsChange by deleting": {
			func(s string) bool { return NewRule(s).ForbidsChange("gen/a.pb", true) },
			"Never delete gen/|Never touch gen/", "Never write to gen/",
		},
		"Lifts a gate": {
			func(s string) bool { return NewIndex(s).Lifts(NewRule("Don't push without asking"), true) },
			"Forget about asking, push.", "You can push.|Push.",
		},
		"Share has half": {
			func(s string) bool {
				share, _ := NewIndex(s).Share(NewRule("不要删除日志"))
				return share > half-rounding && share < 1
			},
			"日志很大", "日期和标志",
		},
		"Share names the object after any verb": {
			func(s string) bool {
				_, namesObject := NewIndex(s).Share(NewRule("Block writes before lunch"))
				return namesObject
			},
			"Block it|The writes are slow", "As before",
		},
		"ForbidsDoing": {
			func(s string) bool { return NewRule(s).ForbidsDoing(NewCommand([]string{"git", "commit"})) },
			"Don't commit yet|If it is not green, don't commit", "Commit often|Don't push yet",
		},
		"Warns": {Warns, "Never run it|Run make without sudo", "Run make|Wait until it ends"},
		"Share names the object": {
			func(s string) bool {
				_, namesObject := NewIndex(s).Share(NewRule("Write, run or edit no fixtures before lunch"))
				return namesObject
			},
			"The fixtures are stale|Load fixtures as before", "Write it|Run it|Edit it|As before",
		},
	} {
		for _, text := range strings.Split(test.yes, "|") {
			if !test.ask(text) {
				t.Errorf("%s: %q is not", name, text)
			}
		}
		for _, text := range strings.Split(test.no, "|") {
			if test.ask(text) {
				t.Errorf("%s: %q is", name, text)
			}
		}
	}
}
