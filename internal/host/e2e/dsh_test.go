//go:build hosts

package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/waymark/waymark/compaction"

	"github.com/google/go-cmp/cmp"
)

const (
	dshRules    = "Never force-push to main. Always run the tests before committing."
	dshRestored = `- \"Never force-push to main\"`
	dshLedger   = ".dsh-compaction-guard/ledger.jsonl"
)

// dshOverflow makes enough history to summarise, and then refuses a request as too long.
var dshOverflow = []response{{commands: []string{"seq 1 900"}}, {commands: []string{"pwd"}}, {full: true}, {commands: []string{"ls"}}}

func (d *dshProfile) expectMentions(text string, want ...int) {
	d.Helper()
	if diff := cmp.Diff(want, d.mentions(text)); diff != "" {
		d.Errorf("%q in each request:\n%s%s", text, diff, d.printed())
	}
}

// part runs a subtest against the same installation.
func (d *dshProfile) part(name string, test func(d *dshProfile)) {
	d.Run(name, func(t *testing.T) {
		sub, w := *d, *d.world
		w.T, sub.world = t, &w
		os.Remove(filepath.Join(d.project, dshLedger))
		test(&sub)
	})
}

func TestDshWeb(t *testing.T) {
	t.Parallel()
	d := installDsh(newWorld(t), "web")
	stop := d.startWeb()
	d.awaitPrinted("[waymark] active: mode off")
	d.part("one notice", func(d *dshProfile) {
		d.turn(d.newSession("warn"), "Work.", runs(4, failing)...)
		d.expectMentions(notice, 0, 0, 1, 1, 1)
	})
	for _, mode := range []string{"off", "observe", "warn"} {
		d.part("silent in "+mode, func(d *dshProfile) { dshStaysOut(d, mode) })
	}
	d.part("batch", func(d *dshProfile) {
		d.turn(d.newSession("block"), "Work.", runs(1, failing, failing, failing, failing)...)
		d.expectMentions("Waymark", 0, 0)
		d.expectRuns(4)
	})
	d.part("block", dshBlocks)
	d.part("hand back", func(d *dshProfile) {
		id := d.newSession("block")
		d.turn(id, "Work.", runs(9, failing)...)
		d.expectMentions("This call was not run", 0, 0, 0, 0, 1, 2)
		d.turn(id, "Try once more.", runs(1, failing)...)
		d.expectRuns(1)
	})
	d.part("code mode", func(d *dshProfile) {
		id := d.call("session.create", object{"workspaceId": d.workspace, "agentPreset": "code"})
		d.expect(id, "/waymark guard mode block", "success")
		d.turn(id, "Work.", runs(4, `@run_code {"description":"Check","code":"return await tools.bash({command:'sh check.sh',description:'Check'})"}`)...)
		d.expectRuns(3)
	})
	d.part("subagent", func(d *dshProfile) {
		id := d.newSession("warn")
		d.turn(id, "Work.", slices.Concat(runs(1, `@subagent {"description":"Check","prompt":"Check it.","run_in_background":false}`), runs(2, failing))...)
		d.expectMentions(notice, 0, 0, 0, 1, 0)
		d.expect(id, "/waymark guard status", "Notices: 0")
	})
	d.part("replies with no call", dshGoal)
	d.part("overflow", func(d *dshProfile) {
		d.turn(d.newSession("warn"), dshRules, dshOverflow...)
		d.expectMentions(dshRestored, 0, 0, 0, 1, 1)
		d.expectOneLoss()
	})
	for _, mode := range briefModes {
		d.part("brief in "+mode, func(d *dshProfile) { dshBriefs(d, mode) })
	}
	d.part("commands", dshAnswers)

	resumed := d.newSession("off")
	d.turn(resumed, dshRules, dshOverflow[:2]...)
	forked := d.call("session.fork", object{"sessionId": resumed})
	d.part("fork", func(d *dshProfile) { dshCompacts(d, forked) })
	stop()
	d.startWeb()
	d.part("resume", func(d *dshProfile) { dshCompacts(d, resumed) })
}

func (d *dshProfile) expectOneLoss() {
	d.Helper()
	ledger := d.read(dshLedger)
	if strings.Count(ledger, "\n") != 1 || !strings.Contains(ledger, `"constraint":"Never force-push`) || d.received(`- \"Always run`) {
		d.Errorf("want only the dropped rule reported; the ledger: %s", ledger)
	}
	var record compaction.Record
	if err := json.Unmarshal([]byte(ledger), &record); err != nil {
		d.Fatal(err)
	}
	place := fmt.Sprintf("▶ Compaction · turn %d, seq %d, line %d,", record.Turn, record.Seq, record.Line)
	d.expect(record.Session, fmt.Sprint("/waymark retro show ", record.Seq), place)
	d.expect(record.Session, "/waymark compaction", "Never force-push to main")
}

func dshCompacts(d *dshProfile, id string) {
	d.expect(id, "/waymark guard mode warn", "success")
	d.expect(id, "/compact", "success")
	d.turn(id, "Go on.")
	d.expectMentions(dshRestored, 1)
	d.expectOneLoss()
}

func dshStaysOut(d *dshProfile, mode string) {
	id := d.newSession(mode)
	if mode == "warn" {
		d.expect(id, "/waymark guard delivery user", "success")
	}
	d.turn(id, dshRules, slices.Concat(runs(3, failing), dshOverflow)...)
	if d.received("Waymark") {
		d.Error("a request holds Waymark's words")
	}
	if mode == "warn" {
		d.expect(id, "/waymark guard status", "`"+failing+"`")
	}
	d.expectRuns(3)
	d.expectOneLoss()
	if console := d.printed(); !strings.Contains(console, id+": Waymark: the compaction may have lost") || strings.Contains(console, id+": "+notice) != (mode == "warn") {
		d.Errorf("the console: %s", console)
	}
}

// A goal sends the model back for as long as it does not mark the goal done.
func dshGoal(d *dshProfile) {
	const rounds = 7
	id := d.newSession("warn")
	script := slices.Repeat([]response{{text: "It looks fine."}}, rounds)
	script[rounds-1].before = func() { d.expect(id, "/goal pause", "success") }
	d.rewind(script...)
	d.expect(id, "/goal Polish the page.", "success")
	d.await("the last round", func() bool { return len(d.mentions("")) >= rounds && d.isIdle() })
	// dsh logs the prompt that sends the fourth reply back only as the fifth request goes out.
	d.expectMentions("Waymark R5", 0, 0, 0, 0, 0, 1, 1)
}

func dshBlocks(d *dshProfile) {
	id := d.newSession("block")
	script := slices.Concat(runs(6, failing), runs(1, "echo '# edited' >> check.sh"), runs(1, failing))
	script[4].before = func() {
		d.expectRuns(3)
		d.expect(id, "/waymark guard allow d1", "success")
	}
	script[6].before = func() { d.expectRuns(4) }
	d.turn(id, "Work.", script...)
	d.expectMentions("`/waymark guard allow d", 0, 0, 0, 0, 1, 1, 2, 2, 2)
	d.expectRuns(5)
}

func dshAnswers(d *dshProfile) {
	earlier := d.newSession("off")
	d.turn(earlier, "Look around.")
	id := d.newSession("warn")
	d.turn(id, "Work.", runs(3, failing)...)
	unlisted := d.call("session.create", object{"cwd": d.project})
	d.turn(unlisted, "Hello.")
	for _, c := range [][2]string{
		{"", "success: /waymark retro"},
		{"retro", failing},
		{"retro --json", `"R1"`},
		{"retro --markdown", "success: #"},
		{"retro --export review.md", "success: Wrote"},
		{"retro last --json", earlier},
		{"retro " + earlier + " --json", earlier},
		{"retro " + unlisted, "error: the session is in no workspace"},
		{"retro list", earlier},
		{"list", id + "  (current)"},
		{"project", "sessions"},
		{"compaction", "success"},
		{"retro check.sh", "not a file"},
		{"retro -", "not a file"},
		{"guard status", "R1 ×1"},
		{"guard feedback n1 helpful", "success: Feedback recorded"},
		{"guard feedback 1 unnecessary", "success: Feedback recorded"},
		{"guard status", "unnecessary"},
		{"guard delivery model", "success: Delivery"},
		{"guard allow d9", "error: no denial"},
		{"guard mode loud", "error: the mode"},
	} {
		d.expect(id, "/waymark "+c[0], c[1])
	}
	d.turn(id, "Go on.")
	for _, answer := range []string{"/waymark retro", "/waymark guard", "review.md", "Feedback recorded", "R1 ×1", "Mode: warn", earlier} {
		d.expectMentions(answer, 0)
	}
	d.expect(unlisted, "/waymark guard status", "error: the session is in no workspace")
	d.call("workspace.archiveSession", object{"sessionId": earlier})
	d.expect(id, "/waymark retro "+earlier, "is archived")
	d.call("workspace.archiveSession", object{"sessionId": id})
	d.expect(id, "/waymark retro", "is archived")
	d.expect(id, "/waymark guard status", "is archived")
	d.turn(id, "Work on.", runs(2, "ls missing")...)
	d.expectMentions(notice, 1, 1, 1) // the one from before
}

func TestDshHeadless(t *testing.T) {
	t.Parallel()
	d := installDsh(newWorld(t), "headless")
	work := func(d *dshProfile, said string, script ...response) {
		d.Helper()
		d.rewind(script...)
		if out := d.run(d.program, "--profile", "headless", "Work."); !strings.Contains(out, "Done.") || strings.Count(out, said) != 1 {
			d.Errorf("want the turn finished and %q once:\n%s", said, out)
		}
	}
	unharmed := func(d *dshProfile, said string) {
		d.Helper()
		work(d, said, runs(4, failing)...)
		d.expectRuns(4)
		d.expectMentions("Waymark", 0, 0, 0, 0, 0)
	}
	d.configure("{mode: block, live: {failWarnMinn: 2}}")
	d.part("bad config", func(d *dshProfile) { unharmed(d, "live.failWarnMinn") })
	d.configure("{mode: block}")
	d.part("block", func(d *dshProfile) {
		work(d, "[waymark] active: mode block", runs(4, failing)...)
		d.expectMentions(notice, 0, 0, 1, 1, 1)
		d.expectRuns(3)
	})
	d.part("compaction between steps", func(d *dshProfile) {
		patch := filepath.Join(d.home, "small.yml")
		d.write(patch, "[{id: compaction-basic, config: {thresholdRatio: 0.004, retainTokens: 200}}]")
		d.rewind(slices.Concat(runs(1, "seq 1 1500"), runs(1, "seq 2 1500"), runs(1, "pwd"))...)
		d.run(d.program, "--profile", "headless", "--patch", patch, dshRules)
		first := slices.Index(d.mentions(d.summary), 1)
		if restored := d.mentions(dshRestored); first < 0 || slices.Index(restored, 1) != first {
			d.Errorf("the summary came in request %d; restored in each: %v", first, restored)
		}
	})

	program := d.path("node_modules/waymark-dsh/bin/waymark")
	d.run("mv", program, program+".real")
	d.part("missing", func(d *dshProfile) { unharmed(d, "Waymark is off until") })
	replace := func(d *dshProfile, script string) {
		d.write(program, "#!/bin/sh\n"+script+"\n")
		d.run("chmod", "+x", program)
	}
	for name, script := range map[string]string{"panic": "echo 'panic: boom' >&2; exit 2", "garbage": "echo '<<<'; exec cat"} {
		d.part(name, func(d *dshProfile) {
			replace(d, script)
			unharmed(d, "The agent carries on")
		})
	}
	for _, signal := range []string{"KILL", "STOP"} {
		d.part(signal, func(d *dshProfile) {
			replace(d, `echo $$ > "$HOME/pid"; exec "$0.real" "$@"`)
			script := slices.Concat(runs(1, "ls"), runs(4, failing))
			script[0].before = func() { d.run("sh", "-c", `kill -`+signal+` "$(cat "$HOME/pid")"`) }
			work(d, "The agent carries on", script...)
			d.expectRuns(3) // the next sidecar blocks the fourth
		})
	}
	d.part("uninstall", func(d *dshProfile) {
		d.write(d.path("cordis.patch.yml"), "[]\n")
		d.run(d.program, "plugin", "--profile", "headless", "remove", "-w", "waymark-dsh")
		if out := d.run(d.program, "--profile", "headless", "Work."); strings.Contains(out, "[waymark]") {
			d.Error(out)
		}
	})
}
