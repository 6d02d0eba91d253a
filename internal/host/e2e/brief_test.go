//go:build hosts

package e2e

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
)

const (
	sureRule     = "Never force-push to main"
	possibleRule = "Keep the dialog simple"
	bothRules    = sureRule + ". " + possibleRule + "."
	briefOpening = "to whoever writes the summary"
)

// briefModes has "user" for warn with delivery user.
var briefModes = []string{"warn", "off", "user"}

// quotation is how a request holds a rule that Waymark lists.
func quotation(rule string) string { return `- \"` + rule + `\"` }

func (m *model) summaryRequests() []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.summaries)
}

// expectBriefing checks a session that began with bothRules and compacted twice by itself.
func expectBriefing(w *world, m *model, mode string) {
	w.Helper()
	summaries := m.summaryRequests()
	if len(summaries) != 2 {
		w.Fatalf("%d summaries were asked for, want 2", len(summaries))
	}
	if mode != "warn" {
		expectNothingOfOurs(w, m)
		return
	}
	if strings.Contains(summaries[0], briefOpening) {
		w.Error("the first summarizer, which sees the prompt, was briefed")
	}
	_, brief, _ := strings.Cut(summaries[1], briefOpening)
	isWhole := strings.Contains(brief, quotation(sureRule)) && strings.Contains(brief, quotation(possibleRule))
	if !isWhole || strings.Contains(brief, briefOpening) {
		w.Errorf("want the second summarizer given both rules, once: %.600s", brief)
	}
	for _, text := range []string{briefOpening, quotation(possibleRule)} {
		holders := 0
		for _, request := range m.all {
			holders += min(strings.Count(request, text), 1)
		}
		if holders != 1 {
			w.Errorf("%d requests hold %q, want the summarizer's alone", holders, text)
		}
	}
}

func expectNothingOfOurs(w *world, m *model) {
	w.Helper()
	for _, text := range []string{"Waymark", "--waymark", quotation(sureRule)} {
		if m.received(text) {
			w.Errorf("a request holds %q", text)
		}
	}
}

// logged returns all the logs under a folder of the home.
func (w *world) logged(folder string) string {
	w.Helper()
	decoder, _ := zstd.NewReader(nil) // it has no options to get wrong
	defer decoder.Close()
	var all []byte
	err := filepath.WalkDir(filepath.Join(w.home, folder), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(strings.TrimSuffix(entry.Name(), ".zstd"), ".jsonl") {
			return err
		}
		data, err := os.ReadFile(path)
		if err == nil && strings.HasSuffix(path, ".zstd") {
			data, err = decoder.DecodeAll(data, nil)
		}
		all = append(all, data...)
		return err
	})
	if err != nil {
		w.Fatal(err)
	}
	return string(all)
}

func (w *world) expectBriefNotLogged(folder string) {
	w.Helper()
	if logs := w.logged(folder); !strings.Contains(logs, bothRules) || strings.Contains(logs, briefOpening) {
		w.Error("want the prompt in the host's logs, and not the brief")
	}
}

// claudeCompactsTwice is a turn with two automatic compactions. The host stops compacting
// if the context fills up again within a few requests.
func claudeCompactsTwice() (script []response) {
	for i := range 8 {
		script = append(script, response{commands: []string{fmt.Sprint("echo ", i)}, full: i == 1 || i == 6})
	}
	return script
}

func TestClaudeBriefs(t *testing.T) {
	for _, mode := range briefModes {
		t.Run(mode, func(t *testing.T) {
			w, script := newWorld(t), claudeCompactsTwice()
			w.guard("install", "claude-code", "--mode", strings.Replace(mode, "user", "warn", 1))
			if mode == "user" {
				script[0].before = func() { w.guard("delivery", "user") }
			}
			m := w.serve(messagesWire, script...)
			promptClaude(w, m, bothRules, false)
			expectBriefing(w, m, mode)
			w.expectBriefNotLogged(".claude/projects")
			// Each compaction takes the last restoration away, and the next request has a new one.
			if got := fmt.Sprint(m.mentions(quotation(sureRule))); mode == "warn" && got != "[0 0 1 1 1 1 1 1 1]" {
				t.Errorf("restored in each request: %s", got)
			}
			if ledger := w.read(".waymark/ledger.jsonl"); strings.Count(ledger, "\n") != 2 {
				t.Errorf("want a line for each compaction in the ledger: %s", ledger)
			}
		})
	}
}

func TestClaudeBriefsOnceWithTwoHooks(t *testing.T) {
	w := warnedWorld(t)
	w.installSecondCopy()
	m := w.serve(messagesWire, claudeCompactsTwice()...)
	promptClaude(w, m, bothRules, false)
	expectBriefing(w, m, "warn")
	if got := fmt.Sprint(m.mentions(quotation(sureRule))); got != "[0 0 1 1 1 1 1 1 1]" {
		t.Errorf("restored in each request: %s", got)
	}
}

// The agent is shown what the compaction hooks of /compact print, and their command lines.
func TestClaudeBriefsOnRequest(t *testing.T) {
	for _, mode := range briefModes {
		t.Run(mode, func(t *testing.T) {
			w, script := newWorld(t), runs(1, "ls")
			w.guard("install", "claude-code", "--mode", strings.Replace(mode, "user", "warn", 1))
			if mode == "user" {
				script[0].before = func() { w.guard("delivery", "user") }
			}
			m := w.serve(messagesWire, script...)
			for i, text := range []string{bothRules, "/compact", "Go on.", "/compact", "Go on again."} {
				promptClaude(w, m, text, i > 0)
			}
			summaries, ledger := m.summaryRequests(), w.read(".waymark/ledger.jsonl")
			if len(summaries) != 2 || strings.Count(ledger, "\n") != 2 {
				t.Fatalf("want two compactions, both audited; there were %d, and the ledger has: %s", len(summaries), ledger)
			}
			_, brief, _ := strings.Cut(summaries[1], briefOpening)
			if strings.Contains(brief, quotation(sureRule)) != (mode == "warn") || m.received(quotation(possibleRule)) {
				t.Errorf("want the sure rule alone, and only in warn: %.600s", brief)
			}
			if mode == "off" {
				expectNothingOfOurs(w, m)
			}
			if mode == "user" && m.received("Waymark") {
				t.Error("a request holds Waymark's words")
			}
		})
	}
}

func dshBriefs(d *dshProfile, mode string) {
	id := d.newSession(strings.Replace(mode, "user", "warn", 1))
	if mode == "user" {
		d.expect(id, "/waymark guard delivery user", "success")
	}
	d.turn(id, bothRules, slices.Concat(dshOverflow, runs(1, "seq 2 900"), dshOverflow[1:])...)
	expectBriefing(d.world, d.model, mode)
	if mode != "warn" {
		return
	}
	d.expectMentions(quotation(sureRule), 0, 0, 0, 1, 1, 1, 1, 1, 1)
	d.expect(id, "/waymark retro", "success") // it has dsh write out its log
	d.expectBriefNotLogged(".dsh/sessions")
}
