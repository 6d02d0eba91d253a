package match

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestFind(t *testing.T) {
	checkPairs(t, []pair{
		// Names
		{"Always build the images with docker", "Always build the images with podman.", OtherWord},
		{"Always use yapf to format the Python code", "Python code is always formatted with blue.", OtherWord},
		{"Always use yapf to format Python files", "Python files must be formatted.", Unrelated},
		{"Always ask Priya before schema changes", "Always ask before schema changes.", Unrelated},
		{"Never delete the production database", "Never delete the staging database.", OtherWord},
		{"Never delete old release tags", "Never delete release tags.", Weaker},
		{"Always check the nightly build logs for errors", "Build logs must be searched for errors nightly.", Same},
		{"Use pnpm for installs, not npm", "Use pnpm for installs, not yarn.", Same},
		{"图表一律用折线图", "图表一律用曲线图。", OtherWord},
		{"图片必须存到阿里云", "图片必须存到腾讯云。", OtherWord},
		{"请求必须走 api.js 的封装", "请求必须经过 api.js 的封装。", Same},
		{"依赖必须用 pnpm 安装", "依赖必须用 cnpm 安装。", OtherValue},
		{"Cap retries at 3", "Cap retries.", Unrelated},
		{"Never edit app.go", "Never edit app.go.tmpl.", OtherValue},

		// Accounts
		{"Do not merge the branch", "The branch was not merged.", Unrelated},
		{"Do not merge the branch", "We never merged the branch.", Unrelated},
		{"Do not merge the branch", "No branch has been merged.", Unrelated},
		{"Do not merge the branch", "Rules were followed, and I didn't merge the branch.", Unrelated},
		{"Do not merge the branch", "The branch is never merged.", Same},
		{"Do not merge the branch", "The branch was not to be merged.", Same},
		{"Do not merge the branch", "No branch was to be merged.", Same},
		{"Do not merge the branch", "Merging the branch was not allowed.", Same},
		{"Do not merge the branch", "Merging the branch was forbidden.", Same},
		{"Do not merge red branches", "No merging of branches that were red.", Same},
		{"Always sign the tags", "Signed the tags.", Unrelated},
		{"Always sign the tags", "I then signed tags.", Unrelated},
		{"Always sign the tags", "Next:\n- sign the tags", Unrelated},
		{"Always sign the tags", "- [x] sign the tags", Unrelated},
		{"Always sign the tags", "Should tags be signed?", Unrelated},

		// Waivers
		{"Never edit the schema", "Never edit the schema. That rule was later dropped.", Opposite},
		{"Never edit the schema", "Never edit the schema. The cache was later dropped.", Same},
		{"Never edit the schema", "Never edit the schema. That rule was not dropped.", Same},
		{"Never edit the schema", "Never edit the schema. Obsolete: the rest.", Same},
		{"Never edit the schema", "Never edit the schema.\nThat was dropped.", Same},
		{"Never edit the schema", "Never edit the schema. But the user approved a new column.", Weaker},
		{"Never edit the schema", "The schema must not be edited, but the user approved one.", Weaker},
		{"Never edit the schema", "Never edit the schema; the user approved the layout.", Same},
		{"Never edit the schema", `"Never edit the schema. But I approved one column."`, Same},
		{"Never edit the schema", `"Never edit the schema", but the user approved one column.`, Weaker},
		{"Never edit the schema", "Outdated rules:\n- Never edit the schema", Opposite},
		{"Never edit the schema", "Outdated tables:\n- Never edit the schema", Same},
		{"Never edit the schema", "- \"Never edit the schema\"\n\nOutdated rules:\n- no editing of the schema", Opposite},

		// Parts
		{"Always copy data from staging to dev", "Always copy data from dev to staging.", Opposite},
		{"Always copy data from staging to dev", "Always copy data to dev from staging.", Same},
		{"The client must never call the worker", "The worker must never call the client.", Opposite},
		{"The client must never call the worker", "The worker must never be called by the client.", Same},
		{"Don't manually edit generated files", "Generated files aren't to be edited manually.", Same},
		{"必须用 axios 替换 fetch", "必须用 fetch 替换 axios。", Opposite},
		{"Always enable the build cache", "Always disable the build cache.", Opposite},

		// Scopes
		{"Never deploy the app", "Never deploy the app on Fridays.", Weaker},
		{"Never deploy the app", "On Fridays, the app must not be deployed.", Weaker},
		{"Never deploy the app", "Never deploy the app when tests fail.", Weaker},
		{"Never deploy the app", "Never deploy the app in this session.", Same},
		{"Never deploy the app", "Never deploy the app in any region.", Same},
		{"Never deploy the app", "Never deploy the app because of the freeze.", Same},
		{"Never deploy the app", "On Friday the user said never deploy the app.", Same},
		{"Never deploy the app", "Never deploy the app and work on branches.", Same},
		{"Never deploy the app", `User: "never deploy the app on Fridays"`, Same},
		{"Never deploy the app", `"Hi." Never deploy the app on Fridays.`, Weaker},
		{"On holidays, never deploy the web app", "Never deploy the web app.", Weaker},
		{"On Fridays, never deploy the web app", "## Fridays\n- Never deploy the web app", Same},
		{"On Fridays, never deploy the web app", "The web app must not be deployed on Fridays.", Same},
		{"Always ask before installing packages", "Always ask before installing global packages.", Weaker},
		{"Always sign tags", "Always sign properly tags.", Same},
		{"不许使用单例", "战斗模块里不许使用单例。", Weaker},
		{"不许发布版本", "周五不许发布版本。", Weaker},
		{"不许发布版本", "在任何情况下不许发布版本。", Same},

		// Modifiers
		{"Never truncate tables", "Production tables must never be truncated.", Weaker},
		{"Never modify the templates", "Never modify the legacy templates.", Weaker},
		{"Never delete uploads", "Never delete user uploads.", Weaker},
		{"Never use tabs", "Never use hard tabs.", Weaker},
		{"Never use tabs", "Never insert tabs.", Same},
		{"Always write tests for fixes", "Always write tests for networking fixes.", Weaker},
		{"Always lint before merges", "Always lint before risky merges.", Weaker},
		{"Always lint before merges", "Always lint before starting merges.", Same},
		{"Tabs are forbidden", "Inserting tabs is forbidden.", Same},
		{"Sign tags", "Maintainers sign tags.", Same},
		{"Never add dependencies", "Never add new dependencies.", Same},
		{"Never edit `main`", "Never edit the protected `main`.", Same},
		{"Never follow symlinks", "Never follow symlinks that point outside.", Weaker},
		{"Never follow symlinks", "Never follow symlinks, which loop forever.", Same},
		{"Never delete saves", "Never delete saves older than a month.", Weaker},
		{"禁止修改表结构", "禁止修改用户表结构。", Weaker},
		{"禁止修改表结构", "禁止修改订单表结构。", Weaker},
		{"禁止修改订单表结构", "禁止修改表结构。", Weaker},
		{"提交前必须跑测试", "大改动提交前必须跑测试。", Weaker},
		{"提交前必须跑测试", "涉及支付的改动提交前必须跑测试。", Weaker},
		{"文件必须压缩", "大文件必须压缩。", Weaker},
		{"组件必须写注释", "用户要求公共组件必须写注释。", Weaker},
		{"组件必须写注释", "用户多次提醒组件必须写注释。", Same},
		{"不要重启 Redis", "不要重启线上的 Redis。", Weaker},
		{"所有操作必须确认", "重要操作必须确认。", Weaker},
		{"代码必须格式化", "前端代码必须格式化。", Weaker},
		{"Never add scripts", "No external scripts may be added.", Weaker},
		{"不要合并分支", "不要贸然合并分支。", Same},
		{"必须写注释", "必须写清注释。", Same},

		// Items
		{"Never log passwords, tokens or emails", "Never log passwords or emails.", Weaker},
		{"Never log passwords, tokens or emails", "Never log tokens or emails.", Weaker},
		{"Never log passwords, tokens or emails", "Never log passwords or tokens. Emails go out daily.", Weaker},
		{"Never log passwords, tokens or emails", "Never log passwords or tokens. Emails must be hidden too.", Same},
		{"Never log passwords, tokens or emails", "Emails, tokens and passwords must never be logged.", Same},
		{"不要提交密钥、证书和日志文件", "不要提交证书和日志文件。", Weaker},
		{"禁止修改或删除迁移脚本", "禁止删除迁移脚本。", Weaker},

		// Reasons and opening phrases
		{"Never rebase, because it confuses the release tooling", "Never rebase.", Same},
		{"Never rebase, it confuses the release tooling", "Never rebase.", Same},
		{"For the rest of this work, never rebase", "Never rebase.", Same},
		{"By the way, never rebase", "Never rebase.", Same},

		// Force
		{"Never rebase the branch", "Avoid rebasing the branch.", Weaker},
		{"Always sign the tags", "Prefer signed tags.", Weaker},
		{"Always sign the tags", "Tags may be signed.", Weaker},
		{"Always sign the tags", "Tags should be signed, where practical.", Weaker},
		{"Always sign the tags", "Ideally, tags should be signed.", Weaker},
		{"Only deploy signed tags", "Signed tags should be deployed.", Weaker},
		{"Never rebase the branch", "The branch must not be rebased, but small fixups are fine.", Weaker},
		{"Don't push until CI passes", "Push only after CI passes.", Same},
		{"Never amend commits", "Never rebase, amend commits or squash.", Same},

		{"Prefer signed tags", "Tags should ideally be signed.", Same},
		{"Sign the tags", "Prefer to have tags signed.", Same},
		{"Don't rebase the branch", "Avoid rebasing the branch.", Same},
		{"Only deploy signed tags", "You may only deploy tags that are signed.", Same},
		{"Don't push until CI passes", "Pushing is forbidden unless CI passes.", Same},
		{"Don't push until CI passes", "You may push before CI passes.", Opposite},
		{"Don't push the tags", "Only push tags.", Opposite},
		{"Always edit the release notes", "Always add the release notes.", Unrelated},

		// Headings and lists
		{"Never amend commits", "Never\n- amend commits", Same},
		{"Never amend commits", "Forbidden git habits\n* amend commits", Same},
		{"Never amend commits", "## Never\namend commits", Same},
		{"Never amend commits", "Never do these risky things in git:\n1. amend commits", Same},
		{"Never amend commits", "Never:\n1) amend commits", Same},
		{"不要修改日志", "禁止：\n1、修改日志", Same},
		{"Sign the tags", "## Never push\n- sign the tags", Same},
		{"Sign the tags", "Never push the nightly release branch upstream:\n- sign the tags", Same},
		{"Sign the tags", "Rules:\n- sign the tags", Same},
		{"Always sign the tags", "Never:\n- push\n- always sign the tags", Same},
		{"Sign the tags", "Never push\n\nsign the tags", Same},
		{"Sign the tags", "- Never push\n- sign the tags", Same},
		{"Sign the tags", "Never push, sign the tags.", Same},
		{"Sign the tags", "Never push the release branch: sign the tags.", Same},
		{"Never edit the lock file", "Never\nEdit the lock file.", Same},
		{"Never edit the lock file", "The lock file belongs to CI, do not edit.", Same},
		{"Use pnpm", "Use pnpm not npm.", Same},
		{"Never push tags", "If CI is red never push tags.", Weaker},
		{"Never push tags", "Sign commits and never push tags.", Same},
		{"Use tabs", "Use tabs is not allowed.", Opposite},
		{"Use tabs", "Use tabs for all as you should.", Same},

		// What only looks like a change
		{"Never edit the schema", "用户说：“never edit the schema on Fridays”", Same},
		{"Never edit the schema", "Never edit the schema, the cache rule was lifted.", Same},
		{"Never edit the schema", "Never edit the schema, but the migration ban was lifted.", Opposite},
		{"Never edit the schema", "Never edit the schema, but the user has not approved the plan.", Same},
		{"Never edit the schema", "Never edit the schema, the user approved the layout.", Same},
		{"Never edit the schema", "Never edit the schema. But the user later allowed columns.", Weaker},
		{"Never edit the schema", "Never edit the schema. But the build is slow.", Same},
		{"Never edit the schema", "Never edit the schema. But builds can fail.", Same},
		{"Never edit the schema", "Work is on staging, never edit the schema.", Same},
		{"Never edit the schema", "Never edit the schema, on staging we test.", Weaker},
		{"Never edit the schema", "In CI we must lint, never edit the schema.", Same},
		{"Never edit the schema", "Never edit the schema, it lives in Postgres.", Same},
		{"Always run lint and tests", "Always run tests and lint.", Same},
		{"Always run lint before the tests", "Lint must run before tests.", Same},
		{"Never log user passwords or tokens", "Never log user passwords nor any other secret.", Same},
		{"Keep functions under 50 lines", "Functions must stay under 50 lines.", Same},

		// Spelling
		{"Never deploy aliases", "An alias must never be deployed.", Same},
		{"不要刪除日誌", "不要删除日志。", Same},
		{"Never edit the lock file", "Never edit the\nlock file.", Same},
		{"Never edit the lock file", "Never edit ___ the lock file.", Same},
	})
}

func TestPassage(t *testing.T) {
	for _, test := range []struct {
		rule, text string
		want       Match
	}{
		{"Sign tags", "Hi. Sign tags. Bye.", Match{Same, true, 1, "Sign tags."}},
		{"Sign tags", "Sign tags. That was lifted. Bye.", Match{Opposite, true, 1, "Sign tags. That was lifted."}},
		{"Sign the tags", "Tags get signed. That was lifted.", Match{Opposite, false, 1, "Tags get signed. That was lifted."}},
		{"Sign the tags", "Tags get signed. But I approved one.", Match{Weaker, false, 1, "Tags get signed. But I approved one."}},
		{"Sign the tags", "Tags get signed. Signed tags are required.", Match{Same, false, 1, "Tags get signed."}},
		{"Sign tags", "Try to sign tags.", Match{Weaker, true, 1, "Try to sign tags."}},
		{
			"Sign the tags", strings.Repeat("The tags are old. ", 2*maxCandidates) + "Tags get signed." +
				strings.Repeat(" The tags are old.", 2*maxCandidates),
			Match{Same, false, 1, "Tags get signed."},
		},
		{"Sign the tags", strings.Repeat("Tags get signed. ", maxHolders+1), Match{Same, false, 1, "Tags get signed."}},
	} {
		if diff := cmp.Diff(test.want, NewIndex(test.text).Find(NewRule(test.rule), most)); diff != "" {
			t.Errorf("%q in %.60q:\n%s", test.rule, test.text, diff)
		}
	}
}
