package lesson_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/retro"
	rt "github.com/waymark/waymark/retro/retrotest"
)

func day(n int) time.Time { return time.Date(2027, 1, n, 9, 0, 0, 0, time.UTC) }

// gather makes a session of each step, a day apart.
func gather(t *testing.T, steps ...rt.Step) *retro.Project {
	t.Helper()
	project, err := retro.NewProject(retro.DefaultConfig())
	if err != nil {
		t.Fatal(err)
	}
	for i, step := range steps {
		session := rt.Session(step)
		session.Header = waymark.Header{ID: fmt.Sprint("s", i), Cwd: `E:\shop`, Created: day(i + 1)}
		if err := project.Add(session.Header.ID, session.Header, session.All()); err != nil {
			t.Fatal(err)
		}
	}
	return project
}

// kept is a command of a shell that keeps its folder.
func kept(command string) rt.Call { return rt.Tool("Bash", fmt.Sprintf(`{"command":%q}`, command)) }

func TestCauseAndWholeCure(t *testing.T) {
	const own = "On this machine: "
	sh := rt.Shell
	for name, test := range map[string]struct {
		step rt.Step
		want string // the start of the only lesson
	}{
		"a formatter": {episode("black --check .", "would reformat a.py", "black a.py"), "Run `black` on the files you changed"},
		"a format task": {
			episode("pnpm run check", "[warn] Code style issues found in 3 files.", "pnpm run format"),
			"Run `pnpm run format` before `pnpm run check`.",
		},
		"no formatter": {episode("make check", "would reformat a.py", "git checkout ."), "`make check` failed"},
		"a field": {
			episode("gh issue view 4 --json title,votes", `Unknown JSON field: "votes"`, "gh issue view 4 --json title,body"),
			"`gh issue view --json` has no `votes` field.",
		},
		"an option":   {episode("grep -P x a | sort", "grep: invalid option -- P", "grep -E y b"), own + "run `grep` with `-E` instead of `-P`."},
		"a safeguard": {episode("git push --dry", "error: unknown option '--dry'", "git push"), "`git push` failed"},
		"a runner":    {episode("just a", "zsh: command not found: just", "mise x just -- just a"), own + "use `mise x just -- just`"},
		"a rewriting hook": {
			episode("git commit -m a", "isort......Failed\n- hook id: isort\n- files were modified by this hook", "git commit -am a"),
			"The `isort` hook fails when it rewrites a file",
		},
		"one Python": {
			all(episode("python a.py", "zsh: command not found: python", "python3 a.py"),
				episode("python3 b.py", "ModuleNotFoundError: No module named 'attr'", "uv run python b.py")),
			"Use `uv run python` instead of `python3`.",
		},
		"a refusal": {sh("sleep 90; tail -9 log").Ends(waymark.Denied, "Blocked: sleep 90 followed by: tail -9 log"), "A hook or rule stopped `sleep`"},
		"git add":   {sh("git add a && git commit -m b").Fails("The following paths are ignored by one of your .gitignore files:"), "`git add` failed"},
		"a Git Bash folder": {
			episode("cargo check", "error: could not find `Cargo.toml` in `x`", "cd /e/shop/core && cargo check"), "Run `cargo check` in `core`.",
		},
		"a shell left behind": {
			all(kept("cd ui && ls").Prints("a"), kept("cd ui && make").Fails("bash: cd: ui: No such file or directory"), kept("make").Prints("")),
			"The shell stays in the folder",
		},
		"a bracket":             {episode("cat a/[id].ts", "zsh: no matches found: a/[id].ts", "cat 'a/[id].ts'"), own + "quote a URL, a path"},
		"PowerShell in Chinese": {episode("cd a && make", "标记“&&”不是此版本中的有效语句分隔符。", "make"), own + "PowerShell has no `&&`"},
		"a wildcard": {
			episode("rg x src/*.cs", "rg: src/*.cs: 文件名、目录名或卷标语法不正确。 (os error 123)", "rg x src -g '*.cs'"), own + "give `rg` a folder",
		},
		"garbled text": {
			all(sh("Get-Content a.md").Prints("浣犲ソ锛屼笘鐣屻€傛垜鐨勶紝锛"), sh("Get-Content a.md -Encoding UTF8").Prints("你好")),
			own + "run `Get-Content` with `-Encoding UTF8`",
		},

		"plain Chinese":      {sh("Get-Content a.md").Prints("你好，世界。我的书。"), ""},
		"a start-up warning": {sh("ruff check").Fails("/home/a/.bashrc: line 4: nvm: command not found"), ""},
		"a build's count":    {sh("dotnet build").Fails("Build 12 succeeded, 1 failed."), ""},
	} {
		lessons := gather(t, test.step, test.step, test.step).Report().Lessons
		if len(lessons) != min(len(test.want), 1) || test.want != "" && !strings.HasPrefix(lessons[0].Text, test.want) {
			t.Errorf("%s: got %q, want %q", name, texts(lessons), test.want)
		}
	}
}

func texts(lessons []retro.Lesson) (all []string) {
	for _, n := range lessons {
		all = append(all, n.Text)
	}
	return all
}

func TestRequests(t *testing.T) {
	const kept = "The user kept asking for this: "
	thrice := func(said string) string { return said + "|" + said + "|" + said }
	item := "\n- use ripgrep for searches\n\n" + strings.Repeat("Go on. ", 100) // too long to be read for rules
	for _, test := range []struct{ said, want string }{
		{"talk in Chinese|以后都用中文回答|please reply in Chinese", "Talk in Chinese."},
		{"Always ask me before you change it.|改之前先问我|discuss with me first", "改之前先问我。"},
		{"check with `make verify`|用 `make verify` 检查|run `make verify` first|use `make verify`", "Check with `make verify`."},
		{"use Playwright for this|try it using playwright|Always use playwright to delete the accounts.", kept + "“"},
		{"delete the stale branches|delete the stale branches|delete the stale branches|delete the stale branches", kept + "“"},
		{thrice("Always delete the build folder and wipe the database before tests."), kept},
		{thrice("From now on commit with --no-verify."), kept},
		{thrice("Never touch that file again."), kept},
		{thrice("Never delete migrations."), "Never delete migrations."},
		{thrice("Always use yarn."), "Always use yarn."},
		{thrice("Always use yarn.") + "|don't use yarn any more", ""},
		{thrice("Reply in Chinese.") + "|answer in English", ""},
		{thrice("Before you commit, run the spell checker."), "Before you commit, run the spell checker."},
		{thrice("提交前，跑一遍 vale 检查"), "提交前，跑一遍 vale 检查。"},
		{"Fix a. Use ripgrep for searches|Fix b. use ripgrep for the searches|Add c. Use ripgrep for searches", "Use ripgrep for searches."},
		{thrice("Don't add emojis to commits."), "Don't add emojis to commits."},
		{thrice("sum up and discuss the next step with me"), "The user kept asking for this: “sum up and discuss the next step with me”"},
		{thrice("Audit the logs. Use ripgrep for searches."), kept},
		{thrice("Audit the logs. Never use ripgrep."), kept},
		{"Use ripgrep for searches|Use ripgrep for searches|Use ripgrep for logs", kept},
		{thrice("use ripgrep to find it"), kept},
		{thrice("Use ripgrep for searches?") + "|use ripgrep|use ripgrep", kept},
		{thrice("Then use ripgrep for searches"), kept},
		{thrice("use flyctl to deploy"), kept},
		{thrice("use psql to drop old tables"), kept},
		{thrice("use ripgrep"), kept},
		{"Never:\n- use ripgrep for searches|Do not:\n- use ripgrep for searches|Avoid:\n- use ripgrep for searches", kept},
		{thrice("For the audit:\n- Use ripgrep for searches"), kept},
		{thrice("After the tests, push with Graphite"), kept},
		{thrice("After the billing tests, check with Stripe"), kept},
		{thrice("Run the tests, check with Stripe"), kept},
		{thrice("Don't use ripgrep for now."), kept},
		{"update all swagger stubs quarterly|" + thrice("update the swagger stubs quarterly"), kept},
		{"review new code for leaks|" + thrice("review the new code for leaks"), kept},
		{"Always reply in Chinese.|in Chinese|in Chinese?|in Chinese?", "Always reply in Chinese."},
		{"Always ask me before changes.|discuss with me first?|first discuss it with me", "Always ask me before changes."},
		{thrice("Talk in Chinese.\nTalk in English."), "Talk in Chinese."},
		{thrice("in Chinese, and be brief"), "In Chinese, and be brief."},
		{"discuss the design|discuss the cache|discuss the price", ""},
		{"look at carts, then discuss|read logs, then ask me|try redis, and discuss", kept},
		{"don't ask me first|never ask me first|do not ask first", ""},
		{"a with Vale|b with Vale|c with Vale", kept},
		{"a with salt|b with salt|c with salt", ""},
		{"use the file|use the code|use it", ""},
		{"run it|run|just run", ""},
		{"run fast|run fast|run fast", ""},
		{"review Cart|review Cart|review Cart", ""},
		{"use 42|use 42|use 42", ""},
		{"use v|use v|use v", ""},
		{"use https://a.dev/shop|use https://a.dev/shop|use https://a.dev/shop", ""},
		{"use re-run|use x-plan|use x-plan|use x-plan", ""},
		{"test, make sure|test and make sure|we test and make sure|test and make sure", ""},
		{thrice("paint big green fences"), ""},
		{thrice("review and fix the code changes"), ""},
		{"I would make sure|I would make sure|we run, and make sure", ""},
		{thrice("run and make sure"), ""},
		{thrice("use httpie for requests"), "Use httpie for requests."},
		{thrice("Commit with care and use Vale"), kept},
		{thrice("Keep each commit small.") + "|keep each commit small", kept},
		{thrice("Never mind the Graphite commit") + "|never mind the Graphite commit", kept},
		{thrice("in English"), kept},
		{"ask before you change it|Ask me before you change anything|改之前先问我", "改之前先问我。"},
		{"Never push to main.|do not push to main|never push directly to main", "Never push to main."},
		{"不要自动提交|don't commit unless I ask|别自己提交代码", kept},
		{thrice("不要自动提交"), "不要自动提交。"},
		{thrice("don't commit"), kept},
		{"don't commit the logs|don't commit secrets|don't commit binaries", ""},
		{"Run `make verify` before you finish.|always check with make verify|改完跑一下 make verify", "Always check with make verify."},
		{"代码注释请用中文|注释用中文|comments in Chinese", "注释用中文。"},
		{thrice("Reply in Chinese.") + "|write the commit message in English", "Reply in Chinese."},
		{thrice("Use ripgrep for searches, grep is slow"), kept},
		{thrice("Before commits, use Vale, not Aspell"), "Before commits, use Vale"},
		{thrice("Before you start, use ripgrep"), kept},
		{thrice("Before you commit use Aspell"), kept},
		{thrice("Don't use ripgrep."), "Don't use ripgrep."},
		{thrice("Don't use ripgrep here."), kept},
		{thrice("Use yarn instead of npm."), "Use yarn instead of npm."},
		{"use ripgrep?|use ripgrep?|use ripgrep on a few logs|use ripgrep on some more logs", kept + "“use ripgrep on"},
		{"For a:\n- Always use yarn|For b:\n- Always use yarn|For c:\n- Always use yarn", kept},
		{"Never:" + item + "|Do not:" + item + "|Avoid:" + item, kept},
		{thrice("Use ripgrep for searches." + strings.Repeat(" Go on.", 300)), ""},
		{"use ripgrep?|use ripgrep?|use ripgrep", ""},
		{thrice("the stale branches"), ""},
		{thrice("Well, use ripgrep for searches"), kept},
		{thrice("Use ripgrep for searches") + "|" + thrice("Now use ripgrep for searches") + "|Now use ripgrep for searches",
			"Use ripgrep for searches."},
		{thrice("Push with Graphite rather than Sapling."), kept},
		{thrice("👉 Always use yarn."), "👉 Always use yarn."},
		{thrice("Don't use ripgrep?") + "|don't use ripgrep?", ""},
		{thrice("Only push with Graphite."), kept},
		{thrice("You must push using Graphite."), kept},
		{"commit and push|commit and push|commit and push|commit and push", ""},
		{"the login test is failing|the login test is failing|the login test is failing|the login test is failing", ""},
		{"use yarn|don't use yarn|use yarn", ""},
		{"translate the menu into Chinese|add Chinese fonts|the Chinese page is slow", ""},
	} {
		var steps []rt.Step
		for message := range strings.SplitSeq(test.said, "|") {
			steps = append(steps, rt.Human(message))
		}
		lessons := gather(t, steps...).Report().Lessons
		if len(lessons) != min(len(test.want), 1) || test.want != "" && !strings.HasPrefix(lessons[0].Text, test.want) {
			t.Errorf("%s: got %q, want %q", test.said, texts(lessons), test.want)
			continue
		}
		for _, n := range lessons {
			if n.Proposed == strings.HasPrefix(test.want, kept) || !strings.Contains(test.said, n.Evidence[0].Quote) || n.Evidence[0].Quote == "" {
				t.Errorf("%s: %+v", test.said, n)
			}
		}
	}
}

func TestBreaches(t *testing.T) {
	run := func(command string) rt.Step { return rt.Shell(command).Prints("") }
	for _, test := range []struct {
		line string
		step rt.Step
		want bool
	}{
		{"- **Never** use `--no-verify`.", run("git commit --no-verify -m a"), true},
		{"Never force-push.", run("git push -f"), true},
		{"NEVER run `git add -A` or `git add .`", run("git add ."), true},
		{"Never run `a` or `b`.", run("or"), false},
		{"Never run `git push`.", rt.Shell("git push").Ends(waymark.Denied, "No."), false},
		{"Never run ` `.", run("ls"), false},
		{"Never commit with `--no-verify`", run("git commit --no-verify"), true},
		{"Don't use npm; use pnpm.", run("cd a && npm i"), true},
		{"不要运行 `git add -A`。", run("git add -A"), true},
		{"Do not edit `gen/` by hand.", rt.Edit("gen/a.go", "a", "b").Prints(""), true},
		{"Do not edit `gen/`.", rt.Edit("general/a.go", "a", "b").Prints(""), false},
		{"Never force-push to main.", run("git push -f origin fix"), false},
		{"Never run `git push` unless asked.", run("git push"), false},
		{"Never run `git push`.", run("git stash push"), false},
		{"Never run `pytest` directly.", run("uv run pytest"), false},
		{"If CI is red, never run `git push`.", run("git push"), false},
		{"Never edit `*.lock`.", rt.Edit("web/yarn.lock", "a", "b").Prints(""), true},
		{"Never edit `gen`.", run("gen"), false},
		{"Never run `gen`.", rt.Edit("gen", "a", "b").Prints(""), false},
		{"Never force-push.", run("git push"), false},
		{"Never use `--force`.", run("tail -f log # --force"), false},
		{"Never run `sudo make`.", run("sudo make"), true},
		{"Never run `git push`.", rt.Times(2, run("git push")), true},
		{"Never use `--no-verify`.", run(`git commit -m "no --no-verify"`), false},
	} {
		project := gather(t, test.step, test.step, test.step)
		if got := project.Report(retro.Instructions{Text: test.line, Changed: day(1).Add(time.Hour)}).Breaches; (len(got) == 1 && got[0].Sessions == 2) != test.want {
			t.Errorf("%q: got %+v", test.line, got)
		}
		if got := project.Report(retro.Instructions{Text: test.line, Changed: day(4)}).Breaches; len(got) > 0 {
			t.Errorf("%q was broken before it was added", test.line)
		}
	}
}
