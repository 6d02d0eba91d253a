package shell

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// each checks one property of the lines that are listed under each wanted value.
func each[T comparable](t *testing.T, property func(Line) T, cases map[T][]string) {
	t.Helper()
	for want, lines := range cases {
		for _, line := range lines {
			if got := property(Parse(line)); got != want {
				t.Errorf("%q: got %v, want %v", line, got, want)
			}
		}
	}
}

func TestCommands(t *testing.T) {
	for line, want := range map[string][]Command{
		`grep -n "a b" 'c'd e\ f "$x"`: {{Name: "grep", Args: []string{"-n", "a b", "cd", "e f", `"$x"`}}},
		`A=1 sudo -u me env B=2 timeout -k 1 5 /bin/ls`: {
			{Name: "ls", Env: []string{"A=1", "B=2"}, Wrappers: []string{"sudo", "env", "timeout"}},
		},
		`bash -lc 'cd web && npx -y jest'; time pwd`: {
			{Name: "cd", Args: []string{"web"}, Wrappers: []string{"bash"}},
			{Name: "jest", Wrappers: []string{"bash", "npx"}, Dir: "web"},
			{Name: "pwd", Wrappers: []string{"time"}},
		},
		`mise exec go@1 -- make`:        {{Name: "make", Wrappers: []string{"mise"}}},
		`C:\bin\go.exe vet src\a.go`:    {{Name: "go", Args: []string{"vet", `src\a.go`}}},
		`cmd /c dir "C:\a\"`:            {{Name: "dir", Args: []string{`C:\a\`}, Wrappers: []string{"cmd"}}},
		`& "C:\Program Files\x.exe" -a`: {{Name: "x", Args: []string{"-a"}}},
	} {
		if diff := cmp.Diff(want, Parse(line).Commands, cmpopts.IgnoreFields(Command{}, "Launch")); diff != "" {
			t.Errorf("%q (-want +got):\n%s", line, diff)
		}
	}
}

func TestReads(t *testing.T) {
	each(t, func(l Line) string { return fmt.Sprint(l.Reads, l.OnlyReads) }, map[string][]string{
		"[{f 0 0}] true":  {"cat f", "cat -n f 2>/dev/null", "cat < f", "sed -n '1,$p' f", "bat -p f", "gc f -Raw", "echo ---; cat f", "sh -c 'cat f'"},
		"[{f 1 10}] true": {"head f", "head -10 f", "head -n10 f", "cat f | head", "Get-Content -Path f -TotalCount 10", "awk 'NR<=10' f"},
		"[{f 5 9}] true": {
			"sed -n '5,9p' f", "sed -n '5,+4p;10q' f", "nl -ba f | sed -n 5,9p", "head -9 f | tail -5", "tail -n +5 f | head -5",
			"awk 'NR>=5 && NR<=9' f", "awk 'NR==5,NR==9 {print}' f", "bat -r 5:9 f", "Get-Content f | Select-Object -Skip 4 -First 5",
		},
		"[{f -3 0}] true":          {"tail -n 3 f", "cat f | tail -3", "Get-Content f -Tail 3"},
		"[{f 1 2} {f 7 7}] true":   {"sed -n '1,2p;7p' f", "sed -n -e 1,2p -e 7p f", "nl f | sed -n '1,2p;7p'"},
		"[{a/b/f 0 0}] true":       {"cd a && cd b && cat ./f"},
		"[{a/f 0 0} {f 0 0}] true": {"(cd a; cat f); cat f"},
		`[{C:\a\b.go 0 0}] true`:   {`type C:\a\b.go`, `cat "C:\a\b.go"`, `Set-Location C:\a; Get-Content .\b.go`, `pwsh -Command "gc C:\a\b.go"`},
		"[{f 0 0}] false":          {"cat f; ls", "cat f && rm g", "cat f; cat g | wc"},
		"[] false": {
			"cat f | grep x", "cat f > g", "tail -f f", "head -c 9 f", "sed s/a/b/ f", "sed -n /x/p f", "cat a b | head", "cat *.go", "x=$(cat f)",
			"ls | head", "type go", "gc f -Wait", "ls | xargs cat f", "cat <<E\nx\nE", "for f in a b; do cat $f; done", "(cat f) | wc", "(Get-Content f).Count",
		},
	})
}

func TestWrites(t *testing.T) {
	each(t, func(l Line) string { return strings.Join(l.Writes, " ") }, map[string][]string{
		"f": {
			"echo x > f", "a >>f 2>&1", "a &> f", "a | tee -a f", "sed -i s/a/b/ f", "sed -i '' -e s/a/b/ f", "sed -Ei.bak s/a/b/ f", "perl -pi -e s/a/b/ f",
			"cp -r a f", "touch f; rm -f f", "git checkout HEAD -- f", "git -C . restore -s HEAD f", "gofmt -w f", "patch f p.diff", "cat > f <<E\nrm g\nE",
			`A=1 echo \' "\"; Get-It" >f`, "echo \"$(cat <<E\n\"\nContent-Type: (\nE\n)\" >f",
			"Set-Content -Path f -Value x", "'x' | Out-File -Encoding utf8 f", "npx prettier --write f",
			"apply_patch <<'E'\n*** Begin Patch\n*** Update File: f\n*** End Patch\nE",
		},
		"d/a d/b": {"cd d && mv a b"},
		"":        {"a >/dev/null 2>&1", "a >&2", "echo '>f'", "git checkout main", "gofmt -l f", "git restore --staged f", `Remove-Item Env:\X 2>$null`},
	})
}

func TestEffect(t *testing.T) {
	each(t, func(l Line) Effect { return l.Effect }, map[Effect][]string{
		Inspects: {
			"ls | wc -l", "git -C x status", "git branch --list 'a*'", "git stash list", "git config user.name", "gh pr view 1", "gh api a/b", "kubectl -n x get po",
			"curl -sf a", "gh api -X GET a -f q=1", "docker compose ps", "go test ./...", "cargo fmt --check", "npm run format:check", "rm --help", "env",
			"Get-ChildItem | Where-Object { $_ -gt 1 }",
		},
		Changes: {
			"git commit -m x", "git stash", "git branch x", "git config a 1", "npm i", "uv pip install x", "eslint --fix .", "pnpm lint:fix", "cargo fmt", "mkdir d",
			"curl -sX POST a", "curl a -d x", "systemctl restart x", "find . -delete", "echo $(rm f)", "frob; kill 1", "python manage.py migrate", "npm run prettier",
		},
		Unknown: {"frob", "go run .", "python x.py", "ls; node -e 1", "find . -exec x {} +", "echo 'open", "npm start", "& $tool x", "[IO.File]::Delete('f'); Get-Date"},
	})
}

func TestChecks(t *testing.T) {
	each(t, func(l Line) (kinds CheckKind) {
		for _, c := range l.Checks {
			kinds += c.Kind
		}
		return kinds
	}, map[CheckKind][]string{
		Test: {
			"go -C x test", "npm t", "pnpm --filter x test:unit", "yarn workspace a test", "bun run e2e", "python3.12 -m unittest", "uv run --with x pytest", "./test.sh",
			"make -j 4 clean test", "./gradlew :app:testDebugUnitTest", "mvn -q verify", "mise run test:ci", "cargo +nightly test", "bundle exec rspec",
			"pnpm playwright test", "docker compose exec -T app pytest", "node --test", "script/test", "vendor/bin/phpunit", "dotnet test", "just test",
		},
		Build:     {"make", "make -j 4", "go build", "npm run build", "mvn clean install", "gradle build -x test", "docker build ."},
		Lint:      {"sh check.sh", "go vet", "ruff check .", "bunx biome check", "golangci-lint run", "npm run lint:fix", "cargo clippy"},
		Typecheck: {"npx tsc --noEmit", "mypy .", "pnpm check-types", "yarn type-check", "deno check a.ts", "cargo check"},
		"":        {"pytest --version", "go test --help", "npm install jest", "echo 'go test'", "cat <<E\nmake\nE", "test -f x", "make clean", "./app-test x", "which tsc", "playwright install"},
	})
	each(t, func(l Line) Check { return l.Checks[0] }, map[Check][]string{
		{Test, "go test x", false}: {
			"go test x 2>&1", "go test >log x", "cd a && go test x && echo ok", "set -euo pipefail; go test x | tail; ls", "go test x || exit 1; ls",
			"go test x || { echo no; exit 1; }", "bash -o pipefail -c 'go test x | cat'", "go test x; exit $?",
		},
		{Test, "go test x", true}: {
			"go test x | tail", "go test x || true", "go test x; echo $?", "go test x && a || b", "(go test x) | cat", "echo $(go test x)", "go test x &",
			"if go test x; then :; fi", "sh -c 'go test x'; ls",
		},
	})
}

func TestAnswers(t *testing.T) {
	each(t, func(l Line) [2]bool { return [2]bool{l.NoIsAnswer, l.Answers} }, map[[2]bool][]string{
		{true, true}:   {"grep x f", "cd a && rg x", "ps | grep x", "[ -f x ] && echo y", "[[ -f x ]]", "git diff --quiet", "command -v go", "make; diff a b", "sh -c 'pgrep x'"},
		{false, true}:  {"go test && grep x f", "grep x f && make", "set -o pipefail; make | grep x"},
		{false, false}: {"go test", "grep x f | wc", "grep x f; make", "git diff", "grep x f || make", "echo grep"},
	})
}

func TestIdleWaitsBackground(t *testing.T) {
	each(t, func(l Line) bool { return l.Idle }, map[bool][]string{
		true:  {"echo done", ": ; true", "# note", "printf 'a\\n'", "Write-Host hi", ""},
		false: {"echo $?", "echo x > f", "echo $(date)", "sleep 1", "echo x | wc", "cd a", "echo '"},
	})
	each(t, func(l Line) bool { return l.Waits }, map[bool][]string{
		true:  {"sleep 1; ls", "Start-Sleep 5", "watch -n 1 ls", "gh pr checks --watch", "gh run watch 1", "kubectl wait x", "timeout /t 5", "until a; do sleep 1; done"},
		false: {"echo sleep", "timeout 5 ls", "jest --watch=false", "git log --follow f", "grep -e --watch f"},
	})
	each(t, func(l Line) bool { return l.Background }, map[bool][]string{true: {"a &", "nohup a"}, false: {"a && b", "a & wait", "a 2>&1"}})
}

func TestHugeLines(t *testing.T) {
	const n = 10_000 // the longest line is just within the limit
	for _, open := range []string{"(", "$(", "{ ", "$((", "${a:-", "if ", "! ", "time ", "sudo ", "sh -c ", "cd a;", "a=1 a|", "a=1 &&", `"$(`, "Get-A (", "[[ ! "} {
		if l := Parse(strings.Repeat(open, n) + "frob"); l.Effect != Unknown {
			t.Errorf("%q repeated: effect %v", open, l.Effect)
		}
	}
	if l := Parse("cat > f <<'E'\n" + strings.Repeat("if (a) { (\n", 8*n) + "E"); len(l.Writes) != 1 {
		t.Errorf("long heredoc: writes %q", l.Writes)
	}
	if l := Parse(strings.Repeat("A=1 make && ", n) + "make"); len(l.Checks) != n+1 {
		t.Errorf("long chain: %d checks", len(l.Checks))
	}
}

func BenchmarkParse(b *testing.B) {
	for name, line := range map[string]string{
		"plain":    "go test ./pkg/...",
		"read":     "sed -n '1,240p' internal/a.go",
		"pipeline": "cd web && npm run test 2>&1 | tail -30",
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				Parse(line)
			}
		})
	}
}

func TestLaunch(t *testing.T) {
	for line, want := range map[string][]string{
		"A=1 ./gradlew test":           {"./gradlew"},
		"uv run --extra dev pytest -q": {"uv", "run", "--extra", "dev", "pytest"},
		"mise x hk -- hk check":        {"mise", "x", "hk", "--", "hk"},
		"bash -c 'env/bin/pip list'":   {"env/bin/pip"},
	} {
		if diff := cmp.Diff(want, Parse(line).Commands[0].Launch); diff != "" {
			t.Errorf("%q (-want +got):\n%s", line, diff)
		}
	}
}
