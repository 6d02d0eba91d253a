package lesson

import (
	"slices"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/anyof"
)

// This file knows checks that fail on layout alone, and the hooks that run them.

var (
	// A format task formats whatever the project has set it to.
	isFormatTask = oneOf(
		taskRunner+`( run)? ((fmt|format|prettier)([:-](fix|write))?|(lint|check)[:-]fix)`,
		`(cargo fmt|dotnet format|go fmt)`,
	)
	// A formatter is given the files to rewrite.
	isFormatter = oneOf(
		`(prettier|biome (format|check)) --write`, `(gofmt|gofumpt|goimports|shfmt) -w`, `ruff format|black|rustfmt`,
	)
	onlyReports = containing(`--(check|diff|verify|dry)`)
)

// asksAboutLayout reports whether the invocation is a formatter that was told only to report.
func (v invocation) asksAboutLayout() bool {
	return onlyReports(v.String()) && isFormatTask(v.verb)
}

// formatStep returns the invocation without its files if it formats code, or else "".
func (v invocation) formatStep() string {
	if onlyReports(v.String()) {
		return ""
	}
	if isFormatTask(v.verb) {
		return v.verb
	}
	launcher := v.launcher()
	if launcher != "" && !isRunner(strings.TrimSpace(launcher)) {
		return ""
	}
	for _, flag := range []string{"", " --write", " -w"} {
		hasFlag := flag == "" || slices.Contains(v.words, flag[1:])
		for _, name := range []string{v.verb, v.name()} {
			if hasFlag && isFormatter(name+flag) {
				return launcher + name + flag
			}
		}
	}
	return ""
}

func (v invocation) doesMoreThanFormat() bool {
	isGitStep := v.verb == "git add" || v.verb == "git commit"
	return v.formatStep() == "" && !v.onlyReads() && !v.onlyChecks() && !isGitStep
}

// layoutMark is the signature of every check that fails on layout, and the goal of every formatter.
const layoutMark = "unformatted"

func (t *trouble) isAboutLayout() bool { return t.class&unformatted != 0 }

// formatCure returns the first of some invocations that formats code, as a step to take.
func formatCure(calls []invocation) []change {
	for _, v := range calls {
		if step := v.formatStep(); step != "" {
			return []change{{after, step}}
		}
	}
	return nil
}

const hookMark = "- hook id: "

var isHookID = oneOf(`[\w.-]{2,40}`)

// hookTroubles returns the failed hooks of a run of pre-commit, whatever its exit code.
// A hook that reports on the code is left out.
func (c *Collector) hookTroubles(a *waymark.Attempt) (found []*trouble, ran bool) {
	runsHooks := anyof.In(a.Subject, "commit", "prek") && !a.Inspects
	if !runsHooks || !strings.Contains(a.Result.Text, hookMark) {
		return nil, false
	}
	const mostHooks = 8
	reports := strings.SplitN(a.Result.Text, hookMark, mostHooks+1)[1:]
	for _, report := range reports {
		id, report, _ := strings.Cut(report, "\n")
		id = strings.TrimSpace(id)
		report, _, _ = strings.Cut(report, "......") // the line of the next hook
		t := c.newTrouble(Hook, a, "")
		t.signature = "hook " + id
		d := diagnose(report)
		switch {
		case !isHookID(id):
			continue
		case strings.Contains(report, "- files were modified") && d.seen&verdict == 0 && d.errors == nil:
			t.rewriter, t.error = c.project.Text(id), c.project.Text(id)+": files were modified by this hook"
			t.signature = "hook rewrote files"
		case d.seen&verdict == 0 && d.lines <= briefLines:
			t.error = c.project.Text(id)
		default:
			continue
		}
		found = append(found, t)
	}
	return found, true
}
