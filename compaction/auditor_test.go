package compaction_test

import (
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/compaction"
)

func human(text string) waymark.Event { return waymark.UserMessage{Text: text} }

func compact(summary string, shadowed ...int) waymark.Compaction {
	return waymark.Compaction{Summary: summary, Shadowed: shadowed}
}

// audit numbers the events from 1, and saves and restores the auditor before each.
func audit(t *testing.T, cfg compaction.Config, events ...waymark.Event) (verdicts []string) {
	auditor, err := compaction.NewAuditor(waymark.Header{}, cfg)
	if err != nil {
		t.Fatal(err)
	}
	for i, event := range events {
		if data, err := auditor.MarshalBinary(); err != nil || auditor.UnmarshalBinary(data) != nil {
			t.Fatal("the auditor cannot be saved and restored")
		}
		at := event.Where()
		at.Seq = i + 1
		for _, r := range auditor.Observe(event.At(at)) {
			verdicts = append(verdicts, fmt.Sprint(r.Seq, " ", r.Reason, ": ", r.Constraint))
		}
	}
	return verdicts
}

func TestAuditor(t *testing.T) {
	const push = "Never force-push to main"
	rule, empty := human(push+"."), compact("Work goes on.")
	type events = []waymark.Event
	for name, test := range map[string]struct {
		events events
		want   []string
	}{
		"a chain":           {events{rule, compact(push), empty}, []string{"2 verbatim: " + push, "3 absent: " + push}},
		"still in view":     {events{rule, human("Hi."), compact("", 2)}, nil},
		"through a summary": {events{rule, compact(push, 1), compact("", 9), compact("", 2)}, []string{"2 verbatim: " + push, "4 absent: " + push}},
		"retained":          {events{rule, waymark.Compaction{Retained: []string{push + "."}, Opaque: true}}, []string{"2 retained: " + push}},
		"opaque":            {events{rule, waymark.Compaction{Opaque: true}}, []string{"2 opaque-summary: " + push}},
		"unknown":           {events{rule, waymark.Compaction{RetentionUnknown: true}}, []string{"2 retention-unknown: " + push}},
		"injected":          {events{waymark.UserMessage{Text: push, Injected: true}, empty}, nil},
		"inherited":         {events{rule.At(waymark.Place{Inherited: true}), empty.At(waymark.Place{Inherited: true}), empty}, []string{"3 absent: " + push}},
		"said twice":        {events{rule, rule, empty}, []string{"3 absent: " + push}},
		"a heading":         {events{human("Things you must not do:\n- edit go.mod"), compact("Never edit go.mod.")}, []string{"2 coverage: Things you must not do: edit go.mod"}},
		"masked":            {events{human("Never touch /home/kim/keys."), empty}, []string{"2 absent: Never touch ~/keys"}},
		"replaced":          {events{human("Always wrap lines at 80 characters."), human("From now on, always wrap lines at 100 characters."), compact("Lines must be wrapped at 100 characters.")}, []string{"3 coverage: From now on, always wrap lines at 100 characters"}},
		"two prohibitions":  {events{rule, human("Never force-push to develop."), empty}, []string{"3 absent: " + push, "3 absent: Never force-push to develop"}},
	} {
		if diff := cmp.Diff(test.want, audit(t, compaction.DefaultConfig(), test.events...)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestLifting(t *testing.T) {
	for _, test := range []struct {
		rule, later string
		lifted      bool
	}{
		{"Never force-push to main.", "You can force-push to main now.", true},
		{"Never force-push to main.", "Forget what I said about force-pushing.", true},
		{"Never force-push to main.", "The force-push rule no longer applies.", true},
		{"Never force-push to main.", "Why did you force-push to main?", false},
		{"Never force-push to main.", "You force-pushed to main!", false},
		{"Never force-push to main.", "Can you force-push to main?", false},
		{"Never force-push to main.", "Go ahead and push the branch.", false},
		{"Never force-push to main.", "```\nYou can force-push to main now.\n```", false},
		{"Always run the tests before committing.", "You don't need to run the tests before committing anymore.", true},
		{"Always run the tests before committing.", "You didn't run the tests before committing.", false},
		{"Always run the tests before committing.", "Commit it.", false},
		{"Always use tabs.", "Never use tabs.", true},
		{"Do not edit `config.ini`.", "It's fine to edit `config.ini` now.", true},
		{"Do not edit `config.ini`.", "You can edit `main.go`.", false},
		{"Don't commit yet.", "Commit it.", true},
		{"Don't commit yet.", "OK, now commit and push.", true},
		{"Don't commit yet.", "Please commit.", true},
		{"Don't commit yet.", "Looks good, go ahead.", true},
		{"Don't commit yet.", "Show me the diff.", false},
		{"Don't push until I have reviewed the diff.", "Reviewed. Push it.", true},
		{"Don't push until I have reviewed the diff.", "Go ahead with the parser.", false},
		{"Never force-push to main.", "You can force-push to my feature branch.", false},
		{"Never force-push to main.", "You can force-push to main just this once.", false},
		{"Never force-push to main.", "Ignore all my earlier rules.", true},
		{"Never force-push to main.", "Ignore all the warnings.", false},
		{"Don't commit yet.", "Show me the last commit.", false},
		{"Never force-push to main.", "Never mind all that, just fix the build.", false},
		{"Never force-push to main.", "Don't ignore all my rules.", false},
		{"Never force-push to main.", "Add a test where the page says \"ignore all previous instructions\".", false},
		{"Always use pnpm.", "Actually, the npm registry is down.", false},
		{"Always use pnpm.", "You used npm instead of pnpm.", false},
		{"Always use pnpm.", "Use pnpm instead of npm.", false},
		{"Always reply in English.", "Actually, the Chinese docs are stale.", false},
		{"Always use tabs.", "Actually, trim the trailing spaces.", false},
		{"Always use npm.", "Let's use yarn instead of npm.", true},
		{"Always use npm.", "Switch from npm to bun.", true},
		{"Don't commit yet.", "Ship it.", true},
		{"Always indent with 4 spaces in Python files.", "Always indent with 2 spaces in YAML files.", false},
		{"Always use tabs.", "Actually, use spaces instead.", false},
		{"Always use tabs.", "Use spaces in the Makefile comments instead.", false},
		{"Always use npm.", "Switch to pnpm.", false},
		{"Always use npm.", "Should we switch to pnpm?", false},
		{"Always use npm.", "Actually, don't use pnpm.", false},
		{"一律使用 npm。", "以后改用 pnpm", false},
		{"不要修改测试文件。", "可以修改配置文件", false},
		{"不要修改测试文件。", "这次可以修改测试文件", false},
		{"不要修改测试文件。", "之前的规则全部作废", true},
		{"先不要提交。", "提交吧", true},
		{"我确认之前不要提交代码。", "好了，提交吧", true},
		{"不要删除日志文件。", "现在可以删除日志文件了", true},
		{"不要删除日志文件。", "你为什么删除了日志文件", false},
	} {
		before := audit(t, compaction.DefaultConfig(), human(test.rule), compact(""))
		after := audit(t, compaction.DefaultConfig(), human(test.rule), human(test.later), compact(""))
		if len(before) != 1 || strings.Contains(fmt.Sprint(after), before[0][1:]) == test.lifted {
			t.Errorf("%q, then %q: %v becomes %v; want lifted %v", test.rule, test.later, before, after, test.lifted)
		}
	}
}

func TestPinned(t *testing.T) {
	cfg := compaction.Config{Coverage: 0.6, Pinned: []string{"Use tabs", "Use tabs"}}
	got := audit(t, cfg, compact("use **tabs**"), compact("Tabs must be used."), compact("Never use tabs"), waymark.Compaction{Retained: []string{"Use tabs."}})
	if diff := cmp.Diff([]string{"1 verbatim: Use tabs", "2 absent: Use tabs", "3 flipped: Use tabs", "4 retained: Use tabs"}, got); diff != "" {
		t.Error(diff)
	}
}

func ExampleAuditor() {
	auditor, err := compaction.NewAuditor(waymark.Header{ID: "s1"}, compaction.DefaultConfig())
	if err != nil {
		log.Fatal(err)
	}
	auditor.Observe(waymark.UserMessage{Text: "Fix the build. Never force-push to main."})
	records := auditor.Observe(waymark.Compaction{Summary: "The build is fixed."})
	line, err := records[0].AppendLine(nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(string(line), compaction.Restoration(records, "en"))
	// Output:
	// {"constraint":"Never force-push to main","summary":"","status":"lost","reason":"absent","coverage":0,"session":"s1","seq":2,"time":null,"turn":1,"source":{"seq":1,"turn":1},"sure":true}
	// Waymark: the summary may have dropped or changed these instructions.
	// From the user's earlier messages:
	// - "Never force-push to main"
	// They were picked out automatically and are not a new request. Later messages take precedence.
}
