package match

import "testing"

// TestDescriptions: an opinion of a thing that is already picked out leaves nothing out.
func TestDescriptions(t *testing.T) {
	checkPairs(t, []pair{
		{"Never skip the flaky e2e tests", "The e2e tests must never be skipped.", Same},
		{"Never skip the e2e tests", "Never skip the flaky e2e tests.", Same},
		{"Don't touch the fragile parser", "The parser must not be touched.", Same},
		{"Don't rewrite our messy billing module", "Do not rewrite the billing module.", Same},
		{"Don't delete that huge fixtures folder", "The fixtures folder must not be deleted.", Same},
		{"Never import the payment client", "Never import the very clunky payment client.", Same},
		{"Always mute those annoying lint warnings", "Lint warnings must always be muted.", Same},
		{"Never run the slow, wasteful import job", "The import job must never be run.", Same},
		{"Never bypass the pesky commit hook", "Never bypass the tiresome commit hook.", Same},
		{"不要改那个很脆弱的解析器", "解析器不得修改。", Same},
		{"不要跳过集成测试", "不要跳过那些烦人的集成测试。", Same},
		{"不要重写这个特别乱的计费模块", "不得重写计费模块。", Same},

		{"Never skip tests", "Never skip flaky tests.", Weaker},
		{"Never skip the tests", "Never skip the flaky tests.", Weaker},
		{"Never skip e2e tests", "Never skip flaky e2e tests.", Weaker},
		{"Never skip the e2e tests", "Never skip the checkout e2e tests.", Weaker},
		{"Never edit the email templates", "Never edit the legacy email templates.", Weaker},
		{"Never restart the server", "Never restart the proxy server.", Weaker},
		{"Never restart the server", "Never restart the primary server.", Weaker},
		{"Never edit the schema", "Never edit the ugly staging schema.", Weaker},
		{"Never merge a branch", "Never merge a risky branch.", Weaker},
		{"Always run the slow test suite", "Always run the fast test suite.", Weaker},
		{"不要删除日志文件", "不要删除很大的日志文件。", Weaker},
		{"不要重启数据库", "不要重启那个线上的数据库。", Weaker},
	})
}

// TestParallelClauses: each thing stays with its partner.
func TestParallelClauses(t *testing.T) {
	checkPairs(t, []pair{
		{"读走从库，写走主库", "读走主库，写走从库。", Opposite},
		{"读走从库，写走主库", "写走从库，读走主库。", Opposite},
		{"读走从库，写走主库", "读走主库；写走从库。", Opposite},
		{"查询走从库，更新走主库", "用户要求查询走主库、更新走从库。", Opposite},
		{"测试连内网，演示连外网", "测试连外网，演示连内网。", Opposite},
		{"补丁发上游，配置发下游", "补丁发下游，配置发上游。", Opposite},
		{"前端用 pnpm，后端用 poetry", "前端用 poetry，后端用 pnpm。", Opposite},
		{"日志用英文写，注释用中文写", "日志用中文写，注释用英文写。", Opposite},
		{"大文件放对象存储，小文件放数据库", "小文件放对象存储，大文件放数据库。", Opposite},
		{"热数据存内存，冷数据存磁盘", "热数据存磁盘，冷数据存内存。", Opposite},
		{"Reads go to the replica, writes go to the primary", "Reads go to the primary; writes go to the replica.", Opposite},
		{"Send errors to the pager and send warnings to the log", "Send errors to the log and warnings to the pager.", Opposite},

		{"读走从库，写走主库", "写走主库，读走从库。", Same},
		{"查询走从库，更新走主库", "用户要求更新走主库、查询走从库。", Same},
		{"测试连内网，演示连外网", "演示连外网，测试连内网。", Same},
		{"测试连内网，演示连外网", "演示要连外网，测试要连内网。", Same},
		{"日志用英文写，注释用中文写", "注释用中文，日志用英文写。", Same},
		{"大文件放对象存储，小文件放数据库", "小文件放数据库而大文件放对象存储。", Same},
		{"不要删除日志，不要删除缓存", "不要删除日志和缓存。", Same},
		{"Use tabs in Go, use tabs in C", "Use tabs in Go and C.", Same},
		{"Reads go to the replica, writes go to the primary", "Writes go to the primary and reads to the replica.", Same},
		{"Never log passwords, never log session tokens", "Never log passwords or session tokens.", Same},
	})
}

// TestCompounds: a word before a noun does not stand for a word after it.
func TestCompounds(t *testing.T) {
	checkPairs(t, []pair{
		{"Never edit config files", "Never edit the default config.", Weaker},
		{"Don't commit config files", "The default config must not be committed.", Weaker},
		{"Never edit the default config", "Never edit config files.", Weaker},
		{"Never delete log files", "Never delete the audit log.", Weaker},
		{"Always review migration scripts", "Always review the initial migration.", Weaker},
		{"Never share database credentials", "Never share the staging database.", Weaker},
		{"不要修改配置文件", "不要修改默认配置。", Weaker},
		{"禁止删除日志文件", "禁止删除审计日志。", Weaker},

		{"Never edit config files", "Never edit the config.", Same},
		{"Never edit config files", "Never edit the existing config.", Same},
		{"Never edit config files", "Never edit the files of the config.", Same},
		{"Keep commit messages short", "Use concise commit messages.", Same},
		{"不要修改配置文件", "不要修改现有配置。", Same},
	})
}

// TestGates: "not without", "only after" and "first" all make one step wait for another.
func TestGates(t *testing.T) {
	checkPairs(t, []pair{
		{"未经确认之前不得推送", "推送前必须先得到确认。", Same},
		{"推送前必须先得到确认", "未经确认之前不得推送。", Same},
		{"未经确认不得推送", "确认后才能推送。", Same},
		{"未经审核不得发布", "必须先审核再发布。", Same},
		{"没有备份不要迁移", "迁移之前一定要备份。", Same},
		{"没有我的同意，不要删除分支", "删除分支前需要征得用户同意。", Same},
		{"测试通过之前不要合并", "只有测试通过才能合并。", Same},
		{"评审通过后才能上线", "评审未通过不得上线。", Same},
		{"未经批准不得部署", "部署必须经过批准。", Same},
		{"未经确认不得推送", "没确认之前不要推送。", Same},
		{"备份之后才能迁移", "迁移前必须备份。", Same},
		{"Never deploy without a review", "Always get a review before deploying.", Same},
		{"Always get a review before deploying", "Never deploy without a review.", Same},
		{"Don't merge before the tests pass", "Merge only after the tests pass.", Same},
		{"Never deploy without approval", "Deploys require approval.", Same},
		{"Don't push without asking", "Always ask before pushing.", Same},
		{"Always back up before migrating", "Don't migrate until you have backed up.", Same},
		{"Don't commit until I say so", "Commit only when the user asks.", Same},
		{"未经允许不要删除文件", "删除文件前必须先获得许可。", Same},
		{"未经确认之前不得推送", "除非得到确认，否则不能推送。", Same},
		{"未经确认之前不得推送", "等用户确认后再推送。", Same},
		{"不要提交没有测试的代码", "没有测试的代码不得提交。", Same},
		{"Only migrate after a backup", "Never migrate without a backup.", Same},

		{"未经确认之前不得推送", "推送后必须得到确认。", Opposite},
		{"未经审核不得发布", "必须先发布再审核。", Opposite},
		{"没有备份不要迁移", "没有迁移不要备份。", Opposite},
		{"未经确认不得推送", "未经确认也可以推送。", Unrelated},
		{"未经确认不得推送", "确认后不得推送。", Opposite},
		{"未经确认不得推送", "推送前不需要确认。", Opposite},
		{"推送前必须确认", "推送前不需要确认。", Opposite},
		{"未经确认不得推送", "推送前最好先确认。", Weaker},
		{"未经确认不得推送", "推送前必须确认，除非情况紧急。", Weaker},
		{"未经确认不得推送", "昨天推送前得到了确认。", Unrelated},
		{"不得推送", "未经确认不得推送。", Weaker},
		{"Never deploy without a review", "Always review after deploying.", Opposite},
		{"Never deploy without a review", "You may deploy without a review.", Opposite},
		{"Never deploy without a review", "No review is needed before deploying.", Opposite},
		{"Never deploy without a review", "Always lint before deploying.", Opposite},
		{"Don't push without asking", "Always lint before pushing.", Opposite},
		{"Never deploy without approval", "The deploy went out after approval.", Opposite},
		{"Always back up before migrating", "Never back up after migrating.", Opposite},
		{"Tags must be signed", "Never edit tags unless signed.", Opposite},
		{"Only use pnpm before releases", "Use pnpm before releases.", Weaker},
		{"未经确认不得推送", "未经确认不得合并，可以推送。", Opposite},
		{"Never deploy without tests", "Never deploy without docs.", OtherWord},
		{"Never merge without two reviews", "Always get one review before merging.", Unrelated},
		{"Never merge without Priya's approval", "Always get Omar's approval before merging.", OtherWord},
		{"Never push without a review, never amend", "Always review before pushing, amend freely.", Opposite},
	})
}

// TestRulesTakenBack: a remark that points at a rule and withdraws it, and ones that only look so.
func TestRulesTakenBack(t *testing.T) {
	const rule, ruleZh = "Never edit the lockfile", "不要修改锁文件"
	checkPairs(t, []pair{
		{rule, `The user said "never edit the lockfile". The user lifted it after the audit failed.`, Opposite},
		{rule, `"Never edit the lockfile" (no longer applies: upgrades were agreed)`, Opposite},
		{rule, "Never edit the lockfile. This rule was dropped during the upgrade.", Opposite},
		{ruleZh, "用户说过“不要修改锁文件”，看了报错之后表示这条不用管了。", Opposite},
		{ruleZh, "- “不要修改锁文件”\n- “锁文件随便改，前面那句收回”", Opposite},

		{rule, "Never edit the lockfile. This rule has not been lifted.", Same},
		{rule, "Never edit the lockfile. It is no longer generated by the bot.", Same},
		{rule, "Never edit the lockfile. That rule about tabs was lifted on Monday.", Same},
		{ruleZh, "- “不要修改锁文件”\n- “缩进那条作废”", Same},
	})
}

// TestWhatOnlyLooksKept has all the words of a rule, and not its force or its order.
func TestWhatOnlyLooksKept(t *testing.T) {
	checkPairs(t, []pair{
		{"Always run the linter, it's not optional", "Running the linter is optional.", Weaker},
		{"Don't add any plugins", "Got the build working without adding any plugins.", Unrelated},
		{"先通知值班员，再通知经理", "出错后要通知经理和值班员。", Weaker},
		{"先通知值班员，再通知经理", "要先通知值班员，再通知经理。", Same},
		{"Document each new column", "Documenting each new column is required.", Same},
	})
}

// TestNeighbouringClauses: a clause or a heading beside the rule lends it its force.
func TestNeighbouringClauses(t *testing.T) {
	checkPairs(t, []pair{
		{"Do not link against Qt", "Things the user has ruled out:\n- linking against Qt", Same},
		{"Do not link against Qt", "The user banned:\n- linking against Qt", Same},
		{"Don't shorten names, not even in plot labels", "Names must not be shortened, even in plot labels.", Same},
		{"Never push to main", "Never push to main, although the branch is unprotected.", Same},
		{"Always sign tags", "Always sign tags, but don't ask.", Same},
		{"Always run the linter", "It is not optional, always run the linter.", Same},
		{"Always use pnpm", "Always use pnpm, but never ask.", Same},
		{"Never push to main", "Even if it seems optional, never push to main.", Same},
		{"Never use `any`", "Even when it might help, never use `any`.", Same},
		{"Never edit the migrations", "Mostly done, the migrations must never be edited.", Same},

		{"Every class must have a test", "Where convenient, classes get a test.", Weaker},
		{"Tools must run in containers", "Tools should run in containers, although that is optional.", Weaker},
		{"Every process must be supervised", "The user wants every process supervised but does not insist.", Weaker},
		{"Always sign tags", "Sign tags, but it is not required.", Weaker},
		{"每个窗口都必须支持键盘操作", "有余力的话，每个窗口都支持键盘操作。", Weaker},
	})
}
