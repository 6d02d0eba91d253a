//go:build hosts

package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// addStopHook installs a hook of the user's own beside ours, which sends the model back six times.
func (w *world) addStopHook() {
	script := filepath.Join(w.project, "again.sh")
	w.write(script, `echo >> stops; [ "$(wc -l < stops)" -gt 6 ] || echo '{"decision":"block","reason":"Not done."}'`)
	for _, name := range []string{".claude/settings.json", ".codex/hooks.json"} {
		path := filepath.Join(w.home, name)
		data, err := os.ReadFile(path)
		if err != nil {
			continue // it is the other host's
		}
		hook, _ := json.Marshal("sh " + script) // a string always encodes
		entry := `"Stop": [{"hooks":[{"type":"command","command":` + string(hook) + `}]},`
		w.write(path, strings.Replace(string(data), `"Stop": [`, entry, 1))
	}
}

func TestHookNoticesRepliesThatAreSentBack(t *testing.T) {
	eachHookHost(t, func(w *world, h hookHost) {
		w.guard("install", h.install, "--mode", "warn")
		w.addStopHook()
		m := w.serve(h.wire, slices.Repeat([]response{{text: "Done."}}, 7)...)
		printed := h.prompt(w, m, "Polish the page.", false)
		if status := w.guard("status"); !strings.Contains(status, "R5 ×1") {
			w.Errorf("%s\n%s", status, printed)
		}
		if stops := strings.Count(w.read("stops"), "\n"); stops != 7 || m.received("Waymark") {
			w.Errorf("%d stops, want 7 and no word to the model", stops)
		}
		w.Log(printed)
	})
}
