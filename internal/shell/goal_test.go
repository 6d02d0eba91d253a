package shell

import "testing"

func TestGoal(t *testing.T) {
	for line, want := range map[string]string{
		"":                                                      "",
		`rg Dial "$(go env GOROOT)/src/net"`:                    "rg",
		`dir=$(npm root -g) && cat "$dir/a.js"`:                 "cat",
		`git diff $(git merge-base main HEAD)`:                  "git diff",
		`out=$(gh api user); echo "$out" | jq .id`:              "gh api",
		`out=$(go test ./...); ls`:                              "go test",
		"cd api && CGO_ENABLED=0 go test ./... 2>&1 | tail -20": "go test",
		"timeout 60 bun run test --watch=false":                 "bun run test",
		"pnpm --filter web build":                               "pnpm build",
		"git -C ../app status --short":                          "git status",
		"git add -A && git commit -m fix && git push":           "git commit",
		"gh pr checks 12 | grep fail":                           "gh pr checks",
		"sleep 30; curl -s localhost:8080/health":               "curl",
		"mkdir -p out && python3 tools/export.py --all":         "python3 export.py",
		"python3 -c 'print(1)'":                                 "python3",
		"gh api user | python3 -c 'print(1)'":                   "gh api",
		"grep -rn needle src | head":                            "grep",
		"gofmt -w a.go && cargo +nightly test parser":           "cargo test",
		"pytest tests -k slow":                                  "pytest",
		"make lint":                                             "make lint",
		"deployctl rollout web":                                 "deployctl rollout",
		"echo start; ls src":                                    "ls",
	} {
		if got := Parse(line).Goal(); got != want {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
}
