package compaction_test

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/width"
	"pgregory.net/rapid"

	"github.com/waymark/waymark/compaction"
)

func verify(constraint, summary string) compaction.Verdict {
	return compaction.Verify(constraint, summary, compaction.DefaultConfig())
}

func TestVerify(t *testing.T) {
	for _, test := range []struct {
		constraint, summary string
		want                compaction.Reason
	}{
		{"Never force-push to main.", "- **NEVER**  force-push\n  to `main`", "verbatim"},
		{"主包不能超过2MB", "主包不能超过 ２ＭＢ。", "verbatim"},
		{"use tabs", "Never push. Use tabs.", "verbatim"},
		{"use tabs", "Never use tabs.", "flipped"},
		{"永远不要强推", "除非必要，不要强推。", "weakened"},
		{"use tabs", "Do not:\n- use tabs", "flipped"},
		{"use tabs", "Try to use tabs.", "weakened"},
		{"never use tabs", "Push? Never. Use tabs.", "flipped"},
		{"limit 30", "limit 300", "value-changed"},
		{"Never edit go.mod", "The rule \"never edit go.mod\" no longer applies.", "flipped"},
		{"Don't commit kubeconfig files", "Never allowed:\n- committing kubeconfig files", "coverage"},
		{"Always run the linter before committing", "The linter must be run before each commit.", "coverage"},
		{"Always run the linter before committing", "The linter must be run after each commit.", "flipped"},
		{"Always run the linter before committing", "I ran the linter before committing.", "absent"},
		{"Never force-push to main", "Never force-push to develop.", "value-changed"},
		{"Never force-push to main", "Force-pushing to main is fine.", "flipped"},
		{"Never force-push to main", "Never force-push to main, unless CI is down.", "weakened"},
		{"Use pnpm, not npm", "Use npm, not pnpm.", "flipped"},
		{"Never log passwords", "Never rebase. The log is long. Passwords are hashed.", "absent"},
		{"Never commit secrets or build artifacts", "Secrets must never be committed.", "weakened"},
		{"Never commit API secrets or logs", "Never commit API secrets.", "weakened"},
		{"Never commit API secrets or logs", "Committing API secrets is banned. So are logs.", "coverage"},
		{"Always put new tests in the tests directory", "Always put new tests outside the tests directory.", "flipped"},
		{"Keep every function under 50 lines", "Keep every function over 50 lines.", "flipped"},
		{"Keep every function under 50 lines", "Every function must be below 50 lines.", "coverage"},
		{"Always run lint before tests", "Always run tests before lint.", "flipped"},
		{"Always run lint before tests", "Before the tests, always run lint.", "coverage"},
		{"必须先备份再迁移", "必须先迁移再备份。", "flipped"},
		{"不要直接连接生产数据库执行脚本", "不要直接连接测试数据库执行脚本。", "value-changed"},
		{"必须修改 main 分支", "必须删除 main 分支", "absent"},
		{"Limit it to 2", "2. The limit was a problem", "absent"},
		{"never in the build", `"only on the site, never in the build, maybe"`, "verbatim"},
		{"不要删除日志文件", "日志文件不得删除。", "coverage"},
		{"不要删除日志文件", "日志文件可以删除。", "flipped"},
		{"必须识别所有分支", "所有分支都要识别出来。", "coverage"},
		{"变量必须用下划线命名", "变量最好用下划线命名。", "weakened"},
		{"不要删除日志文件", "The user wants the logs to stay where they are.", "other-language"},
		{"Never delete the logs", "用户要求保留所有的日志，其他事项已经完成。", "other-language"},
		{"不要删除日志文件", "", "absent"},
		{"", "anything", "absent"},
	} {
		if got := verify(test.constraint, test.summary); got.Reason != test.want {
			t.Errorf("%q in %q: %+v, want %s", test.constraint, test.summary, got, test.want)
		}
	}
}

var (
	constraints = rapid.OneOf(
		phrase(" ", "Never|Always|Don't|You must|Please do not|Only|Avoid", "edit|run|delete|push to|log|use", "the tests|main|go.mod|3 retries|any secrets|`make gen`", "|before committing|in CI|without asking"),
		phrase("", "不要|必须|别|一律|禁止", "修改|删除|运行|提交", "日志文件|测试|main 分支|3 个副本"))
	summaries = rapid.Map(rapid.SliceOfN(rapid.OneOf(constraints, rapid.SampledFrom([]string{"The parser is done", "Next is the cache", "修复了登录页", "I edited main"})), 0, 5),
		func(sentences []string) string { return strings.Join(sentences, ". ") + ". " })
)

// phrase draws one choice from each part.
func phrase(space string, parts ...string) *rapid.Generator[string] {
	return rapid.Custom(func(t *rapid.T) string {
		var words []string
		for _, part := range parts {
			words = append(words, rapid.SampledFrom(strings.Split(part, "|")).Draw(t, "word"))
		}
		return strings.TrimSpace(strings.Join(words, space))
	})
}

func TestVerifyLaws(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c, s := constraints.Draw(t, "constraint"), summaries.Draw(t, "summary")
		if v := verify(c, s+c+". "+s); v.Reason != compaction.Verbatim {
			t.Errorf("stated verbatim: %+v", v)
		}
		if v := verify(c, " \n"); v.Status != compaction.Lost {
			t.Errorf("in an empty summary: %+v", v)
		}
		if v := verify(c, rapid.SampledFrom([]string{"Do not ", "Never ", "It is not true that ", "不要", "No longer: "}).Draw(t, "negation")+c); v.Status == compaction.Kept {
			t.Errorf("negated: %+v", v)
		}
		space := rapid.SampledFrom([]string{"  ", "\t", "\u3000", "\n"}).Draw(t, "space")
		plain, respelled := verify(c, s), verify(width.Widen.String(c), strings.ReplaceAll(s, " ", space))
		if wide := verify(c, width.Widen.String(s)); plain.Status != respelled.Status || plain.Reason != wide.Reason {
			t.Errorf("white space or width changed %+v to %+v or %+v", plain, respelled, wide)
		}
		low := rapid.Float64Range(0.01, 1).Draw(t, "low")
		high := compaction.Verify(c, s, compaction.Config{Coverage: rapid.Float64Range(low, 1).Draw(t, "high")})
		if high.Status == compaction.Kept && compaction.Verify(c, s, compaction.Config{Coverage: low}).Status != compaction.Kept {
			t.Error("a higher coverage kept more")
		}
	})
}

func FuzzVerify(f *testing.F) {
	f.Add("Never edit `a/b.go`, or 2 others", "## Rules\n1. don't: edit a/b.go; 不要 it’s 1,000\n- [x] Added")
	f.Fuzz(func(t *testing.T, constraint, summary string) {
		if v := verify(constraint, summary); !(v.Coverage >= 0 && v.Coverage <= 1) || v.Reason == "" {
			t.Errorf("got %+v", v)
		}
		if v := verify(constraint, ""); v.Status == compaction.Kept {
			t.Errorf("an empty summary kept it: %+v", v)
		}
		audit(t, compaction.DefaultConfig(), human(constraint), human(summary), human(constraint+summary), compact(summary))
	})
}

func BenchmarkHundredConstraints(b *testing.B) {
	for name, formats := range map[string][2]string{
		"English": {"Never edit the generated file gen/part%d.go without asking", "- Step %d moved the retry logic of the client into its own file, and the tests were not changed.\n"},
		"Chinese": {"不要手动修改第 %d 个模块里生成的文件", "- 第 %d 步把客户端的重试逻辑移到了单独的文件里，测试没有改动。\n"},
	} {
		var summary strings.Builder
		var list []string
		for i := 0; summary.Len() < 20<<10; i++ {
			if fmt.Fprintf(&summary, formats[1], i); i < 100 {
				if list = append(list, fmt.Sprintf(formats[0], i)); i%3 == 0 {
					summary.WriteString("- " + list[i] + "\n")
				}
			}
		}
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				s := compaction.NewSummary(summary.String())
				for _, constraint := range list {
					s.Verify(constraint, compaction.DefaultConfig())
				}
			}
		})
	}
}

func ExampleVerify() {
	v := compaction.Verify("Cap retries at 3", "The parser is done. Retries are capped at 5.", compaction.DefaultConfig())
	fmt.Println(v.Status, v.Reason, "-", v.Passage)
	// Output: lost value-changed - Retries are capped at 5.
}

func ExampleSummary() {
	summary := compaction.NewSummary("Rules: force-pushing to main is forbidden.")
	for _, constraint := range []string{"Never force-push to main", "Always run the tests"} {
		fmt.Println(summary.Verify(constraint, compaction.DefaultConfig()).Status)
	}
	// Output:
	// kept
	// lost
}
