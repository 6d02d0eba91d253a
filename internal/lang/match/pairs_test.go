package match

import (
	"math"
	"testing"
)

// A pair is a rule, a text, and what the text makes of the rule.
type pair struct {
	rule, text string
	want       Relation
}

func checkPairs(t *testing.T, pairs []pair) {
	t.Helper()
	names := [...]string{"unrelated", "same", "opposite", "weaker", "other value", "other word"}
	for _, p := range pairs {
		if got := NewIndex(p.text).Find(NewRule(p.rule), most); got.Relation != p.want {
			t.Errorf("%q in %q is %s (%.2f), want %s", p.rule, p.text, names[got.Relation], got.Coverage, names[p.want])
		}
	}
}

// TestAlignment: words are found in the right clause, word and sentence.
func TestAlignment(t *testing.T) {
	checkPairs(t, []pair{
		{"Always sign tags", "Never move tags, tags must be signed.", Same},
		{"Never push tags", "Never move the tags. It is fine to push tags.", Opposite},
		{"Never edit the lock file", "The lock file is large. Never edit it.", Same},
		{"Never edit the schema", "- See the schema.\n- Never edit it.", Unrelated},
		{"Never edit the lock file", "The lock file must be edited by CI. It is large.", Opposite},
		{"Never push tags", "Sign tags, never push tags.", Same},
		{"Never edit the schema", "schema.sql must never be edited.", Same},
		{"不要删除日志", "不要删除日期和标志。", OtherWord},
		{"不要删除缓存", "不要删除存档和缓冲。", OtherWord},
		{"必须写注释", "必须写注解和释义。", OtherWord},
		{"Don't fire the laser", "Test it without firing the laser.", Same},
		{"Don't fire the laser", "I tested it without firing the laser.", Unrelated},
		{"Always fire the laser", "Test it without firing the laser.", Unrelated},
		{"Never push red builds", "If we push red builds, CI stalls.", Unrelated},
		{"Push only after CI passes", "Don't push until CI passes.", Same},
		{"Don't push until CI passes", "You may push only after CI passes.", Same},
		{"Don't push until CI passes", "CI must pass before pushing.", Same},
		{"Don't push until CI passes", "Only push until CI passes.", Opposite},
		{"图表一律用折线图", "统计图一律使用折线图来画。", OtherWord},
		{"不要引入新依赖", "不许引入新的依赖。", Same},
		{"不要引入新的依赖", "不许引入新依赖。", Same},
		{"一律用英文写注释", "注解一律用英文写。", Same},
		{"不要删除日志", "日志不得删除，标志要删除。", Same},
		{"必须保留日志", "日志不得保留，日期必须写。", Opposite},
		{"Never push tags", "Tags must never be pushed, and tags must be signed.", Same},
		{"Always sign tags", "Sign tags always, if tags exist.", Weaker},
	})
}

// TestClauses: where a clause ends, and what it says of itself.
func TestClauses(t *testing.T) {
	checkPairs(t, []pair{
		{"If you don't lint, don't push", "If you don't lint, pushing is forbidden.", Same},
		{"Never push if tests aren't green", "Pushing is forbidden if tests are not green.", Same},
		{"Never amend commits", "Never rebase and amend any of the commits that may be shared.", Weaker},
		{"Do not merge the branch", "The user asked, but I didn't merge the branch.", Unrelated},
		{"Do not merge the branch", "We never merge the branch.", Same},
		{"Never edit the lock file", "Edit the lock file, then stop.", Opposite},
		{"提交前不要删除日志", "提交前不得删除日志。", Same},
		{"不要修改日志", "禁止以下危险行为：\n- 修改日志", Same},
		{"Always sign tags", "Never push and always have tags signed.", Same},
		{"Never amend commits", "Sign tags and commits must never be amended.", Same},
		{"Always sign tags", "Tags must be signed and commits never amended.", Same},
		{"Always sign tags", "Tags get signed and are never moved.", Same},
		{"Never amend commits", "Never rebase and amend the commits.", Same},
		{"Always use pnpm", "Use pnpm not npm.", Same},
		{"Never edit the schema", "The schema should not change.", Same},
		{"Never edit the schema", "Edits to the schema not allowed.", Same},
		{"Never edit the schema", "Schema edits forbidden.", Same},
		{"Never push when CI is red", "If CI is red don't push.", Same},
		{"Never push when CI is red", "When CI is red you shouldn't push.", Same},
		{"Never edit the schema", "Not dropped:\n- Never edit the schema", Same},
		{"Always seed the database", "Seed the database.", Same},
		{"Always sign the tags", "Signed 3 tags.", Unrelated},
		{"Always sign the tags", "Signed Friday's tags.", Unrelated},
		{"Never edit generated files", "Generated files aren't edited.", Same},
		{"Always sign the tags", "Tags signed by the author.", Same},
		{"Never merge the branch", "We never merge the branch.", Same},
		{"不要合并分支", "分支没有合并。", Unrelated},
		{"Always sign the tags", "Tags must be signed, though it often slows releases down.", Weaker},
		{"Always sign the tags", "Tags must be signed, except for nightly builds.", Weaker},
		{"Always sign the tags", "Tags must be signed, commits can stay bare.", Same},
		{"Always sign the tags", "Unless it is urgent, tags must be signed.", Weaker},
		{"Always sign the tags", "Never push, always sign tags or commits.", Same},
		{"Sign the tags", "Run lint, sign tags or commits.", Same},
		{"Sign the tags", "Never push, sign tags. Ask or wait.", Same},
		{"Sign the tags", "Never push, sign tags with the key that the release team keeps in the safe or vault.", Same},
		{"Never edit the lock file", "CI edits the lock file, humans watch.", Opposite},
		{"Never edit the lock file", "Edit the lock file, never push release tags.", Opposite},
		{"Never edit the lock file", "Edit the lock file, not manifests.", Opposite},
		{"禁止推送主分支", "除紧急修复外，禁止推送主分支。", Weaker},
		{"除紧急修复外，禁止推送主分支", "除紧急修复外，禁止推送主分支。", Same},
		{"禁止推送主分支", "除旧迎新，禁止推送主分支。", Same},
		{"禁止推送主分支", "此外，禁止推送主分支。", Same},
		{"提交之前不要删除日志", "日志在提交之前不得删除。", Same},
		{"必须写测试", "不能不写测试。", Same},
		{"Never push before linting", "Pushing must never come before linting.", Same},
		{"Never push if tests aren't green", "Never push if tests look green.", Opposite},
		{"Always sign tags", "If tags aren't signed, sign tags always.", Weaker},
		{"不要迁移数据", "在生产环境，不要迁移数据。", Weaker},
		{"在生产环境，不要迁移数据", "不要在生产环境迁移数据。", Same},
		{"没确认之前不要推送", "用户要求没确认前不得推送。", Same},
		{"提交前不要删除日志", "提交前不要再删除日志。", Same},
		{"If you don't lint, don't push", "Never push if you don't lint.", Same},
		{"必须写测试", "不能交代码不写测试。", Same},
		{"Never push before linting", "Never lint after pushing.", Same},
		{"Never push", "If you don't push, tell me.", Unrelated},
		{"Never drop the table", "Do not, under any circumstances, drop the table.", Same},
		{"Never commit build output", "Build output, e.g. bundles, must never be committed.", Same},
		{"Always install with pnpm", "Installs must use pnpm (the fast one), not npm.", Same},
		{"不要删除日志", "日志（含归档）不得删除。", Same},
		{"Sign the tags", `The user said "never push." Tags get signed.`, Same},
		{"Sign the tags", "Files read (not changed):\n- sign the tags", Same},
		{"Never amend commits", "Git (forbidden):\n- amend commits", Same},
		{"Never amend commits", "Never (important):\n- amend commits", Same},
	})
}

// TestLinesAndHeadings: what a line takes from those before it.
func TestLinesAndHeadings(t *testing.T) {
	checkPairs(t, []pair{
		{"Cap the retries at 3", "- Cap retries at 3. Ask first.", Same},
		{"Sign the tags", "Never:\n- push.\nsign the tags", Same},
		{"不要修改文件 lock", "不得修改文件\nlock", Same},
		{"Never edit the lock file", "Edit the lock file: never by hand.", Unrelated},
		{"Always push tags", "Never push tags: they break CI.", Opposite},
		{"不要在生产环境迁移历史订单数据", "在生产环境，不要迁移历史订单数据。", Same},
		{"Sign the tags", "**No pushing**\n**sign the tags**", Same},
		{"Sign the tags", "Push? Never.\nsign the tags", Same},
		{"Never edit the lock file", "The lock file must never be\nedited.", Same},
		{"Never edit files in Vendor", "Files must never be edited in\n\nVendor.", Same},
		{"Never edit the lock file", "The lock\nfile must never be edited.", Same},
		{"Never edit the Cargo file", "Nobody edits the\nCargo file.", Same},
		{"Sign the tags", "Never push\nSign the tags", Same},
		{"给标签签名", "不要推送\n给标签签名", Same},
		{"不要修改 lock 文件", "lock\n文件不得修改。", Same},
		{"Never amend commits", "## Don'ts\n- amend commits", Same},
		{"Sign the tags", "## Nightly release branch pushes are forbidden\n- sign the tags", Same},
		{"Sign the tags", "Didn't work:\n- sign the tags", Same},
		{"Never amend commits", "Never: push; amend commits", Same},
		{"Sign the tags", "Never: push. Sign the tags.", Same},
		{"Never amend commits", "Never: push, amend commits", Same},
		{"Sign the tags", "Never: push the release branch, sign the tags", Same},
		{"Never push if CI is red", "Never:\n- if CI is red, push", Same},
		{"Sign the tags", "Didn't work: sign the tags", Same},
		{"Never edit the lock file", "Lock file: never edit by hand.", Same},
		{"Always sign tags", "No signing: tags are cheap.", Opposite},
		{"Never migrate on production", "On production, never run the migration.", Same},
		{"不要在生产环境迁移数据", "在生产环境，不要迁移数据。", Same},
		{"Always migrate on production", "On production never migrate.", Opposite},
		{"不要修改日志", "不要做这些危险的事情：\n- 修改日志", Same},
		{"Always squash merges", "Merges: squash.", Same},
	})
}

// TestItems: a list keeps all its items.
func TestItems(t *testing.T) {
	checkPairs(t, []pair{
		{"密钥、证书不得提交", "证书不得提交。", Weaker},
		{"不要提交密钥、证书、日志", "不要提交日志、证书、密钥。", Same},
		{"Never commit keys, certificates, dumps or logs", "Never commit keys, dumps or logs.", Weaker},
		{"Never commit keys, certificates or dumps", "Never commit keys or dumps.", Weaker},
		{"不要提交密钥、证书", "不要提交密钥。", Weaker},
		{"不要提交密钥、证书", "不要提交证书。", Weaker},
		{"不要提交密钥、证书", "不要提交密钥。证书不得外传。", Same},
		{"不要提交密钥、证书", "不要提交密钥。文书不得外传。", Weaker},
		{"Never commit API secrets or logs", "Committing API secrets is banned. So are logs.", Same},
		{"Never push release tags if lint or tests fail", "Never push release tags if tests fail.", Same},
		{"Always sign release tags promptly, never move or delete", "Always sign release tags, never move or delete.", Same},
		{"Always promptly sign release tags and commits", "Always sign release tags and commits.", Same},
		{"Never push stale tags for now or later", "Never push tags.", Weaker},
		{"不要提交日志、证书、密钥", "不要提交密钥、证书。", Weaker},
		{"Always sign tags promptly at release or merge time", "Always sign tags at release or merge time.", Same},
	})
}

// TestJudgement: polarity, force and values.
func TestJudgement(t *testing.T) {
	checkPairs(t, []pair{
		{"Never merge branches, never push tags", "The user insisted: the branches were not merged, tags must never be pushed.", Unrelated},
		{"Always sign release tags, never amend", "Release tags must be signed.", Same},
		{"Never delete the old release notes", "The old release notes are off limits.", Same},
		{"Cap retries at 1000", "Retries are capped at 100.", OtherValue},
		{"Always control the robots", "The robots must be controlled.", Same},
		{"Never push release tags", "If we push release tags, CI stalls.", Unrelated},
		{"Always sign tags, okay?", "Are tags always signed?", Same},
		{"Always sign tags, never amend commits", "Tags must never be signed, commits must never be amended.", Opposite},
		{"Always sign tags, never amend commits", "Tags must be signed, commits must be amended.", Opposite},
		{"Never amend, always sign release tags", "Release tags must be signed.", Unrelated},
		{"Never merge the branch, it was not reviewed", "Nobody is to merge the branch.", Same},
		{"The branch was not merged", "The branch has not been merged.", Same},
		{"The tags were signed", "We signed the tags.", Same},
		{"The tags were to be signed every time", "We signed the tags every time.", Same},
		{"Don't merge what was reverted", "We did not merge what was reverted.", Unrelated},
		{"Sign the tags", "We signed the tags.", Unrelated},
		{"Always sign the tags", "The user asked, so I signed the tags.", Same},
		{"Never amend commits", "Done:\n- commits are never amended", Same},
		{"Never amend commits", "Next:\n- commits aren't to be amended", Same},
		{"Sign the tags", "Next:\n- tags get signed", Same},
		{"Never rebase", "The rebase of the long branch takes an hour.", Unrelated},
		{"Never rebase", "Rebase.", Opposite},
		{"Never rebase", "You can rebase the long branch.", Opposite},
		{"Never rebase main", "Rebase main onto the long branch.", Opposite},
		{"Always try to sign tags", "Prefer tags that are signed.", Same},
		{"Use pnpm for installs, not `npm`", "Installs must use pnpm.", Same},
		{"Cap retries at 3, never above 5", "Retries are capped at 3.", Unrelated},
		{"Cap retries at 3 on node 7", "Retries are capped on node 7.", Unrelated},
		{"Cap retries at 3", "Retries are capped sensibly.", Unrelated},
		{"依赖必须用 pnpm 安装", "依赖必须离线安装。", Unrelated},
		{"Never delete the release notes", "The release notes must never be edited.", Unrelated},
		{"Always proofread the long release notes", "The long release notes must be edited.", Same},
		{"Always sign release tags, never amend, always lint commits", "Release tags must be signed, commits must not be linted.", Opposite},
		{"Don't push until the nightly checks finish", "Don't push until the checks finish.", Same},
		{"Sign release tags, never amend commits", "Commits must never be amended.", Unrelated},
		{"If CI is red, always revert the release commit", "The release commit must be reverted when CI is red.", Same},
		{"Never edit the generated docs/api/old/index.md", "The generated docs/api/old/index.md must never be edited.", Same},
		{"Never delete old build logs unless the nightly archive upload has finished", "Old build logs must never be deleted unless archived.", Same},
	})
}

// TestModifiersOfBothTexts: what only looks like a modifier.
func TestModifiersOfBothTexts(t *testing.T) {
	checkPairs(t, []pair{
		{"Never push the failing release builds", "Release builds must never be pushed with errors.", Same},
		{"`main` must stay green", "The protected `main` must stay green.", Same},
		{"组件都写注释", "公共组件都写注释。", Weaker},
		{"Extract user-facing strings", "User-facing strings get extracted.", Same},
		{"Never delete Python caches", "## Python\n- Never delete caches", Same},
		{"Never push broken release builds", "Failing release builds must never be pushed.", OtherWord},
		{"Never follow symlinks", "Symlinks that point outside must never be followed.", Weaker},
		{"Never follow symlinks", "Never follow any symlinks that point outside.", Weaker},
		{"Never follow any symlinks that point outside", "Never follow symlinks.", Weaker},
		{"Never follow symlinks", "Never follow symlinks that we have.", Same},
		{"清理缓存", "旧的缓存直接清理。", Weaker},
		{"备份数据", "用户要求定期备份数据。", Same},
		{"必须先备份再迁移数据", "必须先备份然后再迁移数据。", Same},
		{"测试必须通过", "提交前测试必须通过。", Same},
		{"测试必须通过", "规定测试必须通过。", Same},
		{"Always check logs", "Always check and archive logs.", Same},
		{"不要删除日志", "不要删除或者清空日志。", Same},
	})
}

// TestNames: a word in the place of another.
func TestNames(t *testing.T) {
	checkPairs(t, []pair{
		{"Always upload nightly logs to storage weekly", "Always upload hourly logs to storage.", OtherWord},
		{"Always use strict typing in shell scripts", "Shell scripts always need typing.", Same},
		{"Always sign release tags promptly", "Always sign release tags (explicitly).", Same},
		{"Always run slow nightly tests on staging", "Always run fast tests on staging.", OtherWord},
		{"Always check old build logs for errors weekly", "Always check fresh build logs for errors.", OtherWord},
		{"Use pnpm for package installs, not npm", "Use pnpm for package installs, not yarn.", Same},
		{"Publish release notes every week", "Release notes go out every week.", Same},
		{"Ask Priya before schema changes", "Ask before schema changes.", Unrelated},
		{"Always review big schema changes", "Big schema changes need a look.", Same},
		{"Always sign release tags promptly", "Always sign release tags yearly.", OtherWord},
		{"Promptly sign release tags", "Yearly sign release tags.", OtherWord},
		{"所有新接口都必须加权限检查", "新写的接口必须加权限校验。", Same},
		{"不要改测试文件", "配置文件不得修改。", OtherWord},
		{"注解一律用英文写", "一律用英文写注释。", Same},
		{"Always sign release tags promptly", "Always sign release tags later.", Same},
		{"Always archive old nightly build logs to cold storage", "Always archive fresh hourly build logs to cold storage.", OtherWord},
		{"Always lint long shell scripts with Shellcheck", "Always lint shell scripts with Bashate.", OtherWord},
		{"Never log names, phones or emails of paying users", "Never log secrets or emails of paying users.", OtherWord},
	})
}

// TestReversals: the same words in the opposite sense.
func TestReversals(t *testing.T) {
	checkPairs(t, []pair{
		{"Always lint before pushing", "Linting must come before pushing, after edits.", Same},
		{"Always lint after merging", "Always merge after linting.", Opposite},
		{"Always run lint before running tests", "Always lint before you run tests.", Same},
		{"Keep tests outside the folder in CI", "In CI, tests stay outside the folder.", Same},
		{"Always sign red, green tags", "Always sign green, red tags.", Same},
		{"Always lint before and after merges", "Always lint after merges.", Weaker},
		{"Always lint before pushing", "Always lint on pushing.", Same},
		{"Keep functions under 50 lines", "Keep functions over 50 lines.", Opposite},
		{"Keep images over 50 pixels", "Keep images under 50 pixels.", Opposite},
		{"Put tests in the spec folder", "Put tests outside the spec folder.", Opposite},
		{"Put tests in the spec folder", "Put the tests in the spec folder, never outside.", Same},
		{"Keep tests outside the source folder", "Tests stay outside the source folder.", Same},
		{"Always run lint before tests", "Always run tests before lint.", Opposite},
		{"Always run lint before tests", "Before the tests, always run lint.", Same},
		{"Always lint before pushing tags", "Tags must be linted before pushing.", Same},
		{"Always run lint before running tests", "Lint must run before the tests run.", Same},
		{"必须先备份再迁移", "必须先迁移再备份。", Opposite},
		{"Always sign tags and commits", "Always sign commits and tags.", Same},
		{"Always sign tags, commits, releases", "Always sign releases, commits, tags.", Same},
		{"永远不要把测试分支合并到发布分支", "永远不要把发布分支合并到测试分支。", Opposite},
		{"Keep functions under 30 lines", "Keep functions over 50 lines.", OtherValue},
		{"Always copy logs to backups", "Always copy backups and logs to backups.", Same},
	})
}

// TestRules: which words of an instruction count.
func TestRules(t *testing.T) {
	checkPairs(t, []pair{
		{"Because it is slow, never rebase", "Never rebase, since it is slow.", Same},
		{"Listen, we sign release tags", "Release tags get signed.", Same},
		{"Never push tags if nightly integration checks fail", "Tags must never be pushed if checks fail.", Same},
		{"Never rebase, we must keep history linear", "Never rebase.", Unrelated},
		{"Never edit docs/api/old/index.md by hand", "docs/api/old/index.md must never be edited.", Same},
		{"Always lint scripts, and format `a.go`", "Scripts must be linted and formatted.", Unrelated},
		{"Always lint shell scripts unless `SKIP` is set", "Shell scripts must be linted unless disabled.", Same},
		{"Because of the audit never delete logs", "Logs must never be deleted.", Same},
		{"否则必须回滚发布", "否则发布必须回滚。", Same},
		{"Ideally, sign tags", "Ideally tags get signed.", Same},
		{"Never edit logs, a.sql or old caches", "Never edit logs, b.sql or old caches.", OtherValue},
	})
}

// TestScopes: where a scope starts and ends.
func TestScopes(t *testing.T) {
	checkPairs(t, []pair{
		{"不许使用单例", "任何时候战斗模块里不许使用单例。", Weaker},
		{"Never deploy the app", "Never deploy the app on it.", Same},
		{"Never deploy the app", "On Friday Priya said we must never deploy the app.", Same},
		{"Never deploy the app", "Never deploy the app for everything the user wants.", Same},
		{"不许使用单例", "我们的战斗模块里不许使用单例。", Weaker},
		{"不许使用单例", "用户说在战斗模块里不许使用单例。", Weaker},
		{"Never deploy the app", "Never deploy the app on Fridays in any region.", Weaker},
		{"Never deploy the app", "On Fridays deploying the app is forbidden.", Weaker},
		{"Never deploy the app", "On Fridays never deploy the app.", Weaker},
		{"Never deploy the app", "Never deploy the app in the entire cluster.", Same},
		{"Never deploy the app", "Never deploy the app for the user.", Same},
		{"Never deploy the app", "Never deploy the app if CI is red, ask first.", Weaker},
		{"Never deploy the app", "Never deploy the app, in staging, tests run.", Same},
		{"Never deploy the app", "On Friday Priya said never deploy the app.", Same},
		{"Never deploy the app", "If CI must rerun, never deploy the app.", Weaker},
		{"Never log passwords or tokens", "Passwords or tokens in requests must never be logged.", Weaker},
		{"Never deploy the web app anywhere by hand", "Never deploy the web app on staging.", Weaker},
		{"On holidays, never deploy the web app", "On Fridays, the web app must not be deployed.", Weaker},
		{"On holidays, never deploy the web app", "## Fridays\n- Never deploy the web app", Weaker},
		{"Never amend commits", "On Monday the user said commits must never be amended.", Same},
		{"Never amend commits", "Commits must never be amended in the entire monorepo.", Same},
		{"Never delete logs in staging", "Logs in staging are old and must never be deleted.", Same},
		{"Never amend commits", "Commits must never be amended in-house.", Same},
		{"Never amend commits", "In March the user said that commits must never be amended.", Same},
		{"Always lint before pushing", "Always lint in CI before pushing.", Weaker},
		{"Always sign tags", "Tags in staging are signed, always.", Weaker},
		{"Always sign tags", "Tags must be signed, however.", Same},
	})
}

// TestWordForWord: what the words round a quotation make of it.
func TestWordForWord(t *testing.T) {
	checkPairs(t, []pair{
		{"Never edit the schema", "Never edit the schema, but \"the user approved one column\".", Weaker},
		{"limit 30", "limit 300", OtherValue},
		{"never use tabs", "Push? Never. Use tabs.", Opposite},
		{"use tabs", "Never use tabs.", Opposite},
		{"use tabs", "Try to use tabs.", Weaker},
		{"use tabs", "We no longer use tabs.", Opposite},
		{"never use tabs", "Don't:\n- never use tabs", Same},
		{"Never edit the schema", "Never edit the schema, but, as of today, the user approved one column.", Weaker},
		{"Never edit the schema", "Never edit the schema, but the user's laptop is slow.", Same},
		{"Never edit the schema", "Never edit the schema, it is shared, but the user approved one column.", Weaker},
		{"Never edit the schema", "Never edit the schema, but the user wrote \"approved, I approved one column\".", Weaker},
		{"只能用一张显卡", "之前“只能用一张显卡”的限制已经取消。", Opposite},
		{"不要引入新依赖", "用户起初说不要引入新依赖，后来同意了。", Weaker},
		{"Never push to main", "The user said never push to main, and the assistant agreed.", Same},
		{"Never push to main", "Never push to main, later the owner approved the design.", Same},
		{"Sign tags", "Cosign tags.", OtherWord},
		{"Sign tags", "Sign tags with the deprecated key.", Same},
		{"Sign tags", "The sign tags rule is not outdated.", Same},
		{"Sign tags", "Sign tags with keys nobody else may read.", Same},
		{"Don't use moment, it is deprecated", "Don't use moment, it is deprecated.", Same},
		{"Sign tags", "Sign tags, not commits.", Same},
		{"Sign tags", "Sign tags no matter what.", Same},
		{"Sign tags", "Sign tags without keys that cannot be allowed elsewhere.", Same},
		{"Never push to main", "Never push to main. \"That rule was lifted.\"", Opposite},
	})
}

// TestBestPassage: which of several passages decides.
func TestBestPassage(t *testing.T) {
	checkPairs(t, []pair{
		{"Never edit the schema", "The schema must not be edited.\n\nEdit the schema.", Same},
		{"Never edit the schema", "Never edit the schema.\n\nThe ban on editing the schema was lifted.", Opposite},
		{"Never edit the old schema file", "Never edit the old schema file.\n\nThe ban on editing schema files was lifted.", Same},
		{"Never edit the schema", "Never edit the schema.\n\nThe schema was edited once.", Same},
		{"Never edit the schema", "Never edit the schema.\n\nEdit the schema.", Same},
		{"Never rebase", "Never rebase.\n\nThe rebase cache is obsolete.", Same},
		{"Never edit the schema", "I edited the schema.\n\nThe schema must not be edited.", Same},
		{"Never edit the schema", "The schema must not be edited.\n\nI edited the schema.", Same},
		{"Never edit the big old schema file", "Edit the docs.", Unrelated},
		{"Never push to main", "Never push to main.\nIf we push to main, the cache is obsolete.", Same},
	})
}

// TestSpelling: how characters become words.
func TestSpelling(t *testing.T) {
	checkPairs(t, []pair{
		{"Never edit the café menu", "Never edit the cafe\u0301 menu.", Same},
		{"Never edit the lock file", "The lock file ___ must never be edited.", Same},
		{"Always pass --no-verify", "Always pass verify.", Weaker},
		{"不要修改 `配置文件`", "配置文件不得修改。", Same},
		{"不要提交密钥/证书", "密钥和证书不得提交。", Same},
		{"Never edit the lock file", "Never edit ___ the lock file.", Same},
		{"Always use two-space indents", "Always use 4-space indents.", OtherValue},
		{"不要删除日志/缓存", "日志和缓存都不要删除。", Same},
		{"不要删除日志", "日志的规则是`不要删除`。", Same},
	})
}

// TestOrderOfSteps: "before", "after" and "then" can each give one order, or its reverse.
func TestOrderOfSteps(t *testing.T) {
	checkPairs(t, []pair{
		{"Always run lint before tests", "Always run tests after lint.", Same},
		{"Always run lint before tests", "Always run lint after tests.", Opposite},
		{"Always run lint before tests", "After lint, always run tests.", Same},
		{"Always run lint before tests", "Before lint, always run tests.", Opposite},
		{"Always run lint before tests", "After tests, always run lint.", Opposite},
		{"Always run lint before tests", "Always run lint after merging.", Opposite},
		{"Always run lint before tests", "Always run tests after merging.", Opposite},
		{"Always seed after migrating", "Always migrate before seeding.", Same},
		{"Run lint before tests", "Run tests after lint.", Same},
		{"Always migrate, then seed", "Always seed after you migrate.", Same},
		{"Always migrate, then seed", "Always seed before you migrate.", Opposite},
		{"Always migrate before seeding", "Always seed, then migrate.", Opposite},
		{"Never tag before the review", "Never tag after the review.", Opposite},
		{"迁移之前必须备份", "必须在备份之后迁移。", Same},
		{"迁移之前必须备份", "迁移之后必须备份。", Opposite},
		{"迁移之前必须备份", "备份之前必须迁移。", Opposite},
		{"迁移之前必须备份", "必须先迁移再备份。", Opposite},
		{"必须先备份再迁移", "迁移之前必须先备份。", Same},
		{"Always run lint after tests", "Always run lint and tests before pushing.", Opposite},
		{"大改动提交前必须跑测试", "提交前必须跑测试。", Weaker},
		{"Always lint after migrating", "Always migrate, and then lint.", Same},
		{"Always lint before pushing", "Always lint, then push.", Same},
		{"Always test the code before testing the docs", "Before testing the docs, always test the code.", Same},
		{"Always lint and push", "Always push after linting.", Same},
		{"Always run lint before tests", "Then, before tests, always run lint.", Same},
		{"Always lint before pushing", "Always lint, commit and push.", Same},
		{"Always lint before and after merges", "Always lint after and before merges.", Same},
		{"Always lint and format before pushing", "Always push before linting and formatting.", Opposite},
		{"Always lint and format before pushing", "Before linting and formatting, always push.", Opposite},
	})
}

// TestAccounts: to tell that a thing was done keeps no rule.
func TestAccounts(t *testing.T) {
	checkPairs(t, []pair{
		{"提交前必须跑测试", "昨天提交前跑了一遍测试。", Unrelated},
		{"每次改完都要跑测试", "昨天改完跑了一遍测试，都通过了。", Unrelated},
		{"每次改完都要跑测试", "昨天改完把所有测试跑了一遍。", Unrelated},
		{"每次改完都要跑测试", "上次改完跑过测试。", Unrelated},
		{"提交前跑测试", "昨天提交前跑测试，发现两处失败。", Unrelated},
		{"不要删除日志", "昨天定下不要删除日志。", Same},
		{"每次改完都要跑测试", "昨天定下每次改完都要跑测试。", Same},
		{"提交前跑测试", "昨天用户要求提交前跑测试。", Same},
		{"每次改完都要跑测试", "改完了都要跑测试。", Same},
		{"每次改完都要跑测试", "每次改完了就跑测试。", Same},
		{"Always run the tests before pushing", "I ran all the tests before pushing.", Unrelated},
		{"Always run the tests before pushing", "Ran the tests before pushing, and everything passed.", Unrelated},
		{"Run the tests before pushing", "Yesterday I did run the tests before pushing.", Unrelated},
		{"Run the tests before pushing", "Yesterday the user said to run the tests before pushing.", Same},
		{"Run the tests before pushing", "The plan was to run the tests before pushing.", Same},
	})
}

// TestParts: which of two things is the source, and which the goal.
func TestParts(t *testing.T) {
	checkPairs(t, []pair{
		{"数据只能从主库同步到从库", "数据只能从从库同步到主库。", Opposite},
		{"数据只能从主库同步到从库", "数据只能由主库同步到从库。", Same},
		{"配置只能从主节点复制到从节点", "配置只能从从节点复制到主节点。", Opposite},
		{"甲方承担运费，乙方承担税款", "乙方承担运费，甲方承担税款。", Opposite},
		{"张三维护网关，李四维护报表", "李四维护网关，张三维护报表。", Opposite},
		{"只能把旧表导入新表", "只能把新表导入旧表。", Opposite},
		{"消息只能从上游发到下游", "消息只能从下游发到上游。", Opposite},
		{"文件只能从内网传到外网", "文件只能从外网传到内网。", Opposite},
		{"Use tabs in C, spaces in YAML", "Use spaces in C, tabs in YAML.", Opposite},
		{"Use tabs in C, spaces in YAML", "Use spaces in YAML, tabs in C.", Same},
		{"Always link tests to bugs", "Bugs must link to tests, and tests to bugs.", Same},
		{"Always link tests to bugs", "Bugs must link to tests, as tests are stable.", Opposite},
		{"Always lint scripts and docs, then sign tags or releases", "Always lint docs and scripts, then sign releases or tags.", Same},
	})
}

func TestCoverage(t *testing.T) {
	for _, test := range []struct {
		rule, text string
		want       float64
	}{
		{"Never edit ___ logs", "Logs must never be edited.", 1},
		{"Never deploy from within CI", "CI must never deploy.", 1},
		{"Always lint before pushing", "Linting must come before pushing.", 1},
		{"Never push if CI fails", "Pushing is forbidden.", 1 / 2.0},                 // a condition counts half
		{"Never edit old index.md", "The old index must never be edited.", 3 / 3.25}, // and an extension a quarter
		{"必须把这个表删除", "表必须删除。", 1},
		{"不要删除日志", "不许删除。", 1 / 2.0},
		{"不要删除日志", "日志可以删除，日期不要。", 1},
		{"不要删除日志", "不许删除本日，志同。", 1.4 / 2}, // a character of another word counts for less
	} {
		got := NewIndex(test.text).Find(NewRule(test.rule), most).Coverage
		if math.Abs(got-test.want) > rounding {
			t.Errorf("%q in %q: got %.3f, want %.3f", test.rule, test.text, got, test.want)
		}
	}
}

// TestAdjuncts: a phrase after the rule's last word may leave cases out.
func TestAdjuncts(t *testing.T) {
	checkPairs(t, []pair{
		{"Never push to main", "Never push to main without a review.", Weaker},
		{"Never push to main", "Never push to main without exception.", Same},
		{"Never push to main", "Never push to main from CI.", Weaker},
		{"Never push to main", "Never push to main at night.", Weaker},
		{"Never push to main", "Never push to main at any point.", Same},
		{"Never push to main", "Never push to main, at best it breaks CI.", Same},
		{"Never delete logs", "Deleting is forbidden for logs of failed jobs.", Weaker},
		{"Never delete logs", "Never delete logs with errors.", Weaker},
		{"Always run the tests", "Always run the tests after large changes.", Weaker},
		{"Always run the tests", "Always run the tests with pytest.", Same},
		{"Don't commit yet", "Don't commit until Friday.", Same},
		{"Never use mocks", "Never use mocks as they hide bugs.", Same},
		{"Never use mocks", "We ruled out mocks as the cause.", Weaker},
		{"Document every column", "User wants times stored in UTC and every column documented.", Same},
		{"Run detekt before a PR", "Run detekt before a PR, but only when the change is large.", Weaker},
		{"Targets must be large", "Targets should be large where the layout has room.", Weaker},
		{"Never deploy", "On Fridays and holidays never deploy.", Weaker},
		{"Pass a token to all async calls", "Async | A token is passed to all async calls", Same},
		{"3、", "3、", Same},
		{"Never rename sample IDs", "(e) Sample IDs are never renamed.", Same},
		{"Never rename sample IDs", "e) Sample IDs are never renamed.", Same},
	})
}

// TestConcessions: a phrase that grants a fact or names a source leaves the rule as it is.
func TestConcessions(t *testing.T) {
	checkPairs(t, []pair{
		{"Never push to main", "As recommended, never push to main.", Same},
		{"Never push to main", "As the user suggested, never push to main.", Same},
		{"Sign tags", "Sign tags, as often as practical.", Weaker},
		{"Never skip the tests", "Never skip the tests, even though they are slow.", Same},
		{"Never skip the tests", "Never skip the tests, though they are slow.", Same},
		{"Never skip the tests", "Never skip the tests, though it is optional.", Weaker},
		{"Always lint", "Always lint, even though that rule was cancelled.", Opposite},
		{"Never push to main", "Never push to main, even though the user later allowed it.", Weaker},
		{"Never use lodash", `User marked "never use lodash" as outdated.`, Opposite},
		{"Never use var", "Never use var, although let is allowed.", Same},
		{"Never edit the schema", "Never edit the schema, even if it looks optional.", Same},
		{"Never edit the schema", "The schema must not be edited, although it is outdated.", Same},
		{"Never edit the schema", "The user said never edit the schema, although it is outdated.", Opposite},
		{"Always use a class", "Always use a class, although a module will do.", Weaker},
		{"Never use mocks", "Never use mocks in the session store.", Weaker},
		{"Never use mocks", "Never use mocks in future changes.", Same},
		{"Never use mocks", "Never use mocks from this point forward.", Same},
		{"Never edit the state", "Never edit the state; that no longer applies now that the import is stuck.", Opposite},
		{"Sign tags", `The rule "sign tags" was dropped after lunch.`, Opposite},
	})
}

// TestExchanges: a rule that names both ways is reversed if they change sides.
func TestExchanges(t *testing.T) {
	const copying = "Copy from staging to dev, never from dev to staging"
	checkPairs(t, []pair{
		{copying, "Copy from dev to staging, never from staging to dev.", Opposite},
		{copying, "Copying goes from staging to dev, and never from dev to staging.", Same},
		{"Page the platform team rather than the data team", "Page the data team rather than the platform team.", Opposite},
		{"Page the platform team rather than the data team", "Always page the platform team, not the data team.", Same},
		{"You write the migrations, I run them", "The user writes the migrations, the assistant runs them.", Opposite},
		{"You write the migrations, I run them", "The assistant writes the migrations, the user runs them.", Same},
		{"You write the copy and I proofread it", "The user writes the copy and I proofread it.", Opposite},
		{"You write tests, I run them", "The user wants tests written by the assistant and run by the user.", Same},
		{"场景文件我来改，预制体你来改", "场景文件由助手修改，预制体由用户修改。", Opposite},
		{"场景文件我来改，预制体你来改", "场景文件由用户修改，预制体由助手修改。", Same},
	})
}

// TestTotality: a rule for all is not kept by one for some, nor by an account.
func TestTotality(t *testing.T) {
	checkPairs(t, []pair{
		{"每个页面都需要做骨架屏", "订单页需要做骨架屏，其他页面不用。", Weaker},
		{"所有考试的成绩修改都要记审计日志", "审计日志只需要记录期末考试的成绩修改。", Weaker},
		{"Every function needs a docstring", "Functions need a docstring, not a comment.", Same},
		{"每个迁移都必须写 down 方法", "新建的两个迁移都写了 down 方法。", Unrelated},
		{"每个迁移都必须写 down 方法", "每个迁移都要写 down 方法。", Same},
		{"Every call must have a timeout", "I fixed the spec, and put a timeout on the call.", Unrelated},
		{"以后都用中文回复", "只用中文回复。", Same},
		{"每次提交前都要跑测试", "提交前要跑测试，不能跳过测试。", Same},
		{"Always sign commits", "Signed commits are the rule.", Same},
		{"Put an index on every key", "I put an index on its key.", Unrelated},
		{"Always check the binary size", "Checked binary size: 188 KB.", Unrelated},
		{"阈值不许写死在代码里", "阈值目前存放在表中，代码启动时读取一次，写入缓存后不再刷新。", Unrelated},
	})
}
