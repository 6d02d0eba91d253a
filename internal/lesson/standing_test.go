package lesson_test

import (
	"strings"
	"testing"

	rt "github.com/waymark/waymark/retro/retrotest"
)

func TestATaskTypedThreeTimesIsNoLine(t *testing.T) {
	for _, task := range []string{
		"Use Playwright to check the login page",
		"use pandas to clean sales.csv",
		"Use Redis for our session cache",
		"Use zod to add validation to signup",
		"Use Tailwind for the new pricing page",
		"使用 Redis 来实现购物车缓存",
		"用 pandas 来分析销售数据",
		"Redesign the settings screen, but ask me first",
		"After the tests, rename Cart to Basket",
		"Make the sidebar always visible",
		"The save button should never be disabled",
		"run `npm test`",
		"I can't check with `make verify`.",
		"整理一下，跟我討論下一步動作。",
		"Always run the tests with the production database wiped.",
		"Check the export with `make verify`",
		"check with `make deploy`",
		"Test with `dropdb app_dev`",
		"check with `redis-cli flushall`",
		"check with `HUSKY=0 make ci`",
		"check with `gh pr checks 412`",
		"check with `pytest -k refund`",
		"check with `make test && make deploy`",
	} {
		for _, step := range []rt.Step{rt.Human(task), all(rt.Human("hi"), rt.Human(task))} {
			if got := rules(t, step, step, step); got != "" {
				t.Errorf("got %q", got)
			}
		}
	}
}

func TestAMeansBesideOtherTasksIsALine(t *testing.T) {
	for said, want := range map[string]string{
		"Use ripgrep to search":                  "Use ripgrep to search.",
		"Use Playwright to check the login page": "",
	} {
		steps := varied("carts orders taxes", func(part string) rt.Step {
			return all(rt.Human("Fix "+part), edits(part+".go"), rt.Human(said))
		})
		if got := rules(t, steps...); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAWayToCheckBecomesALine(t *testing.T) {
	for said, want := range map[string]string{
		"check with `make verify`|check with `make verify`|check with `make verify`":                     "Check with `make verify`.",
		"Fix a. Check with `just ci`.|Add b, then check it with `just ci`|always verify with `just ci`":  "Check with `just ci`.",
		"用 `pnpm lint` 检查|改完跑一下 `pnpm lint`|请用 `pnpm lint` 检查一下":                                         "用 `pnpm lint` 检查。",
		"Run `cargo clippy` before you finish.|check with `cargo clippy`|verify it using `cargo clippy`": "Check with `cargo clippy`.",
		"check with `make verify`|check with `make verify`|run `make verify`":                            "Check with `make verify`.",
		"check with `make verify`|run `make verify`|run `make verify`":                                   "",
		"check with `make verify`|check with `make lint`|check with `make test`":                         "",
		"check with `pytest a.py`|check with `pytest a.py`|check with `pytest a.py`":                     "",
		"check with `rm -r db`|check with `rm -r db`|check with `rm -r db`":                              "",
		"check with `make ci`|check with `make ci`|check with `make ci`|Stop running `make ci`":          "",
		"check with `make verify`?|check with `make verify`?|check with `make verify`?":                  "",
	} {
		var steps []rt.Step
		for message := range strings.SplitSeq(said, "|") {
			steps = append(steps, rt.Human(message))
		}
		if got := rules(t, steps...); got != want {
			t.Errorf("%s: got %q, want %q", said, got, want)
		}
	}
}
