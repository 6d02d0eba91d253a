//go:build hosts

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// editPatch replaces text in the profile's patch file.
func (d *dshProfile) editPatch(old, replacement string) {
	d.Helper()
	patch, err := os.ReadFile(d.path("cordis.patch.yml"))
	if err != nil || !strings.Contains(string(patch), old) {
		d.Fatalf("no %q in the patch file: %s (%v)", old, patch, err)
	}
	d.write(d.path("cordis.patch.yml"), strings.Replace(string(patch), old, replacement, 1))
}

// rebuild packs the plugin into the project, from a checkout that seems to have one more file.
func rebuild(w *world, version string) {
	added, err := filepath.Abs(filepath.Join(checkout, "internal/host/version/rebuilt.go"))
	if err != nil {
		w.Fatal(err)
	}
	source, overlay := filepath.Join(w.home, "rebuilt.go"), filepath.Join(w.home, "overlay.json")
	w.write(source, fmt.Sprintf("package version\nfunc init() { Version = %q }\n", version))
	w.write(overlay, fmt.Sprintf(`{"Replace":{%q:%q}}`, added, source))
	builder := exec.Command(filepath.Join(builtDir, "dsh"), "--out", filepath.Join(w.project, "waymark-dsh.tgz"))
	builder.Env = append(os.Environ(), "GOFLAGS=-overlay="+overlay)
	if printed, err := builder.CombinedOutput(); err != nil {
		w.Fatalf("%v: %s", err, printed)
	}
}

// The package is built again to the same path, from another version of the program.
func TestDshUpdatesFromACheckout(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	d := installDsh(w, "web")
	add := strings.Split(documented("hosts/dsh.md", "From a checkout", "sh")[0], "\n")[1]
	row := documented("hosts/dsh.md", "Settings", "yaml")[0]
	check := documented("hosts/dsh.md", "Settings", "sh")[0]
	packed, _ := dshPackage() // installDsh has it
	w.run("cp", packed, w.project)
	w.run("sh", "-ec", add)
	d.editPatch("[]", row)
	w.run("sh", "-ec", check)

	rebuild(w, "second-build")
	w.run("sh", "-ec", add)
	stop := d.startWeb()
	d.awaitPrinted("[waymark] active: mode warn")
	if !strings.Contains(d.printed(), "second-build") {
		t.Errorf("the old program runs: %s", d.printed())
	}
	stop()

	d.editPatch(row, "[]")
	w.run("sh", "-ec", check)
}

// Empty plugins stand in for the two old ones.
func TestDshMovingOver(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	s := openSite(w)
	d := newDshProfile(w, "web")
	for _, name := range []string{"dsh-waymark", "dsh-compaction-guard"} {
		folder := filepath.Join(w.home, name)
		w.write(filepath.Join(folder, "package.json"), fmt.Sprintf(
			`{"name":%q,"version":"1.0.0","type":"module","main":"index.js","dsh":{"bundle":{"patch":"./p.yml"}}}`, name))
		w.write(filepath.Join(folder, "p.yml"), fmt.Sprintf("[{insert: [{id: %s, name: %[1]s}]}]", name))
		w.write(filepath.Join(folder, "index.js"), "export function apply() { console.error('an old plugin') }")
		w.run(d.program, "plugin", "--profile", "web", "add", "-w", folder)
	}
	const oldRow = "- id: dsh-compaction-guard\n  config: {pinned: [Never force-push to main]}"
	d.editPatch("[]", oldRow)
	if listed := s.follow("dsh plugin --profile web list"); !strings.Contains(listed, "dsh-compaction-guard") {
		t.Error(listed)
	}

	steps := documented("hosts/dsh-moving.md", "Steps", "sh")
	s.follow(steps[0])
	s.follow(installPage("dsh", "sh")[0])
	d.editPatch(oldRow, documented("hosts/dsh-moving.md", "Steps", "yaml")[0])
	s.follow(steps[1])

	// A service passes this as it is, with no shell to expand it.
	w.env = append(w.env, "DSH_HOME=~/.dsh")
	d.startWeb()
	session := d.call("session.create", object{"workspaceId": d.workspace})
	d.turn(session, "Work.", runs(3, failing)...)
	d.expect(session, "/waymark retro", "会话")
	d.expect(session, "/waymark guard feedback 1 helpful", "success")
	if printed := d.printed(); strings.Contains(printed, "an old plugin") || strings.Contains(printed, "not found") {
		t.Error(printed)
	}
}
