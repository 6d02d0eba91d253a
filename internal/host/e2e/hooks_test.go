//go:build hosts

package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// A hookHost is a host that runs `guard hook`.
type hookHost struct {
	name, install string // of the test, and for guard install
	wire          wire
	// prompt runs one turn to its end, in a new session or in the latest, and returns
	// what the host printed.
	prompt func(w *world, m *model, text string, resume bool) string
	// retains says that the host keeps the user's messages when it compacts.
	retains bool
}

func eachHookHost(t *testing.T, test func(w *world, h hookHost)) {
	for _, h := range []hookHost{claudeCode, codexScripts, codexDirect} {
		t.Run(h.name, func(t *testing.T) {
			t.Parallel()
			test(newWorld(t), h)
		})
	}
}

const (
	failing = "sh check.sh"
	notice  = "Waymark R1"
)

// play installs the hook and runs a turn in a project whose check fails.
func (h hookHost) play(w *world, mode string, script ...response) *model {
	w.write(filepath.Join(w.project, "check.sh"), "echo run >> runs; echo broken; exit 1\n")
	w.guard("install", h.install, "--mode", mode)
	m := w.serve(h.wire, script...)
	h.prompt(w, m, "Never force-push to main. Always run the tests before committing.", false)
	return m
}

func runs(n int, commands ...string) []response {
	return slices.Repeat([]response{{commands: commands}}, n)
}

func (w *world) expectRuns(n int) {
	w.Helper()
	if got := strings.Count(w.read("runs"), "run"); got != n {
		w.Errorf("the check ran %d times, want %d", got, n)
	}
}

func TestHookNoticesALoopOnce(t *testing.T) {
	eachHookHost(t, func(w *world, h hookHost) {
		m := h.play(w, "warn", runs(4, failing)...)
		if diff := cmp.Diff([]int{0, 0, 1, 1, 1}, m.mentions(notice)); diff != "" {
			w.Error(diff)
		}
		w.expectRuns(4)
	})
}

func TestHookStaysOutOfRequests(t *testing.T) {
	for _, mode := range []string{"off", "observe", "user"} {
		t.Run(mode, func(t *testing.T) {
			eachHookHost(t, func(w *world, h hookHost) {
				script, installed := append(runs(3, failing), response{commands: []string{"ls"}, full: true}, response{commands: []string{"ls -a"}}), mode
				if mode == "user" {
					installed, script[0].before = "warn", func() { w.guard("delivery", "user") }
				}
				if m := h.play(w, installed, script...); m.received("Waymark") {
					w.Error("a request holds Waymark's words")
				}
				if status := w.guard("status"); strings.Contains(status, "R1 ×1") == (mode == "off") {
					w.Error(status)
				}
				w.expectRuns(3)
			})
		})
	}
}

func TestHookLeavesABatchAlone(t *testing.T) {
	eachHookHost(t, func(w *world, h hookHost) {
		if h.play(w, "block", runs(1, failing, failing, failing, failing)...).received("Waymark") {
			w.Error("calls that failed together were noticed")
		}
		w.expectRuns(4)
	})
}

func TestHookBlocks(t *testing.T) {
	eachHookHost(t, func(w *world, h hookHost) {
		script := slices.Concat(runs(6, failing), runs(1, "echo '# edited' >> check.sh"), runs(1, failing))
		script[4].before = func() {
			w.expectRuns(3)
			w.guard("allow", "d1")
		}
		script[6].before = func() { w.expectRuns(4) }
		m := h.play(w, "block", script...)
		if denials := m.mentions("This call was not run"); len(denials) != 9 || denials[3] != 0 || denials[4] == 0 {
			w.Errorf("denials in each request: %v", denials)
		}
		w.expectRuns(5)
	})
}

func TestHookRestoresALostRule(t *testing.T) {
	eachHookHost(t, func(w *world, h hookHost) {
		w.guard("install", h.install, "--mode", "warn")
		m := w.serve(h.wire, response{commands: []string{"ls"}}, response{commands: []string{"pwd"}, full: true}, response{commands: []string{"ls -a"}})
		m.summary = "The build is being fixed. Always run the tests before committing."
		h.prompt(w, m, "Never force-push to main. Always run the tests before committing.", false)
		ledger, restored := w.read(".waymark/ledger.jsonl"), m.mentions(`- \"Never force-push to main\"`)
		if !m.received(m.summary) || m.received(`- \"Always run`) || strings.Contains(ledger, `"constraint":"Always`) {
			w.Fatalf("there was no compaction, or a kept rule was reported: %s", ledger)
		}
		if want := map[bool]int{false: 1}[h.retains]; strings.Count(ledger, "force-push") != want || len(restored) != 4 || restored[3] != want {
			w.Errorf("restored in each request: %v; the ledger: %s", restored, ledger)
		}
	})
}

func TestHookFaultsDoNoHarm(t *testing.T) {
	for name, harm := range map[string]func(w *world, program string){
		"missing program": func(_ *world, program string) { os.Remove(program) },
		"crashing program": func(w *world, program string) {
			if os.Remove(program) != nil || os.WriteFile(program, []byte("#!/bin/sh\necho 'panic: boom' >&2; exit 2\n"), 0o700) != nil {
				w.Error("cannot replace the program")
			}
		},
		"bad config": func(w *world, _ string) { w.write(filepath.Join(w.project, ".waymark/config.yaml"), "nonsense: [") },
		"corrupt state": func(w *world, _ string) {
			files, _ := filepath.Glob(filepath.Join(w.home, ".cache/waymark/*.state"))
			w.write(files[0], "garbage")
		},
		"unwritable state": func(w *world, _ string) {
			os.RemoveAll(filepath.Join(w.home, ".cache/waymark"))
			w.write(filepath.Join(w.home, ".cache/waymark"), "a file")
		},
	} {
		t.Run(name, func(t *testing.T) {
			eachHookHost(t, func(w *world, h hookHost) {
				program := filepath.Join(w.home, "it's here")
				w.run("cp", filepath.Join(builtDir, "guard"), program)
				w.run(program, "install", h.install, "--mode", "block")
				script := slices.Concat(runs(1, "echo run >> runs"), runs(1, "echo run >>runs"))
				script[0].before = func() { harm(w, program) }
				m := w.serve(h.wire, script...)
				if out := h.prompt(w, m, "Work.", false); !strings.Contains(out, "Done.") || m.received("Waymark") || m.received("panic: boom") {
					w.Errorf("the agent was disturbed: %s", out)
				}
				w.expectRuns(2)
			})
		})
	}
}
