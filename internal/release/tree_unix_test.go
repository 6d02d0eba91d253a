//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// standIn prints hooks if it is asked for them. Otherwise it names itself and crashes.
const standIn = `#!/bin/sh
[ "$2" = install ] && echo '{"hooks":{"Stop":["'$3' && more"]}}' && exit
printf '%s|' PLATFORM "$@"; exit 2
`

func write(t *testing.T, file, text string) {
	t.Helper()
	if err := os.WriteFile(file, []byte(text), 0o700); err != nil {
		t.Fatal(err)
	}
}

// release lays out version 1.2.3 of six stand-ins, and returns the plugin's folder.
func release(t *testing.T) string {
	t.Helper()
	dist, out := t.TempDir(), filepath.Join(t.TempDir(), "my plugins")
	artifacts := []string{`{"type":"Archive","name":"waymark_linux_amd64.tar.gz","goos":"linux","goarch":"amd64"}`}
	add := func(id, name, goos, goarch string) {
		file := filepath.Join(dist, id+goos+goarch)
		write(t, file, strings.Replace(standIn, "PLATFORM", id+"-"+goos+"-"+goarch, 1))
		artifacts = append(artifacts, fmt.Sprintf(
			`{"type":"Binary","name":%q,"path":%q,"goos":%q,"goarch":%q,"extra":{"ID":%q}}`, name, file, goos, goarch, id))
	}
	for _, goarch := range []string{"amd64", "arm64"} {
		add("waymark", "waymark", "linux", goarch)
		add("waymark", "waymark", "darwin", goarch)
		add("waymark", "waymark.exe", "windows", goarch)
	}
	add("launcher", "launcher.exe", "windows", "amd64")
	write(t, filepath.Join(dist, "artifacts.json"), "["+strings.Join(artifacts, ",")+"]")
	write(t, filepath.Join(dist, "metadata.json"), `{"version":"1.2.3"}`)

	t.Chdir("../..")
	if err := run([]string{dist, out}); err != nil {
		t.Fatal(err)
	}
	if err := run([]string{dist, out}); err == nil || !strings.Contains(err.Error(), "not empty") {
		t.Errorf("over an earlier release: %v", err)
	}
	return filepath.Join(out, plugin)
}

func TestTheTreeHasEachProgramOnceAndTheVersionEverywhere(t *testing.T) {
	folder := release(t)
	var executable []string
	versions := map[string]string{}
	err := filepath.Walk(folder, func(file string, info os.FileInfo, err error) error {
		if err != nil || info.IsDir() {
			return err
		}
		name := strings.TrimPrefix(file, folder+"/")
		if info.Mode()&0o100 != 0 {
			executable = append(executable, name)
		}
		if filepath.Ext(file) != ".json" {
			return nil
		}
		var manifest struct{ Version string }
		err = readJSON(file, &manifest)
		if manifest.Version != "" {
			versions[name] = manifest.Version
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff([]string{
		"bin/waymark", "bin/waymark.exe",
		"libexec/darwin-amd64/waymark", "libexec/darwin-arm64/waymark",
		"libexec/linux-amd64/waymark", "libexec/linux-arm64/waymark",
		"libexec/windows-amd64/waymark.exe", "libexec/windows-arm64/waymark.exe",
	}, executable); diff != "" {
		t.Error(diff)
	}
	want := map[string]string{
		".claude-plugin/plugin.json": "1.2.3", ".codex-plugin/plugin.json": "1.2.3", "package.json": "1.2.3",
	}
	if diff := cmp.Diff(want, versions); diff != "" {
		t.Error(diff)
	}
}

func TestEachManifestNamesItsOwnHooks(t *testing.T) {
	folder := release(t)
	for manifest, want := range map[string]string{
		".claude-plugin": `{"hooks":{"Stop":["claude-code&&more"]},"modules":["./mod.js"]}`,
		".codex-plugin":  `{"hooks":{"Stop":["codex&&more"]}}`,
	} {
		var named struct{ Hooks string }
		var hooks json.RawMessage
		if err := readJSON(filepath.Join(folder, manifest, "plugin.json"), &named); err != nil {
			t.Fatal(err)
		}
		err := readJSON(filepath.Join(folder, named.Hooks), &hooks)
		if got := strings.Join(strings.Fields(string(hooks)), ""); got != want {
			t.Errorf("%s: got %s (%v), want %s", manifest, got, err, want)
		}
	}
}

func TestTheLauncherChoosesAProgram(t *testing.T) {
	launcher := filepath.Join(release(t), "bin", "waymark")
	expect := func(want string, code int, args ...string) {
		t.Helper()
		cmd := exec.Command(launcher, args...)
		got, _ := cmd.CombinedOutput()
		if !strings.Contains(string(got), want) || cmd.ProcessState.ExitCode() != code {
			t.Errorf("%q: got %q and %v, want %q and %d", args, got, cmd.ProcessState, want, code)
		}
	}
	expect(runtime.GOOS+"-"+runtime.GOARCH+"|retro|a b|", 2, "retro", "a b")
	expect("|guard|hook|", 1, "guard", "hook")

	// Elsewhere there is no /proc, and uname tells.
	script, err := os.ReadFile(launcher)
	if err != nil {
		t.Fatal(err)
	}
	write(t, launcher, strings.ReplaceAll(string(script), "/proc/", "/absent/"))
	tools := t.TempDir()
	write(t, filepath.Join(tools, "uname"), "#!/bin/sh\necho \"$SYSTEM\"\n")
	t.Setenv("PATH", tools)
	for system, want := range map[string]string{
		"Linux x86_64": "linux-amd64", "Linux aarch64": "linux-arm64",
		"Darwin x86_64": "darwin-amd64", "Darwin arm64": "darwin-arm64",
		"MINGW64_NT-10.0-22631 x86_64": "launcher-windows",
	} {
		t.Setenv("SYSTEM", system)
		expect(want, 2)
	}
	t.Setenv("SYSTEM", "FreeBSD amd64")
	expect("no build for FreeBSD", 1)
}
