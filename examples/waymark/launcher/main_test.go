package main

import (
	"os/exec"
	"path/filepath"
	"testing"
)

func TestProgramFor(t *testing.T) {
	for processor, want := range map[string]string{
		"Intel64 Family 6 Model 140 Stepping 1, GenuineIntel":                     "windows-amd64",
		"AMD64 Family 25 Model 80 Stepping 0, AuthenticAMD":                       "windows-amd64",
		"ARMv8 (64-bit) Family 8 Model 1 Revision 201, Qualcomm Technologies Inc": "windows-arm64",
		"": "windows-amd64",
	} {
		got := programFor(filepath.Join("my plugin", "bin", "waymark.exe"), processor)
		if got != filepath.Join("my plugin", "libexec", want, "waymark.exe") {
			t.Errorf("%q: got %s, want %s", processor, got, want)
		}
	}
}

func TestOnlyAHookLosesItsExitCode(t *testing.T) {
	two := exec.Command("go", "no-such-command").Run()
	missing := exec.Command(filepath.Join(t.TempDir(), "waymark.exe")).Run()
	hook, retro := []string{"guard", "hook"}, []string{"retro"}
	for name, c := range map[string]struct {
		err  error
		args []string
		want int
	}{
		"success":             {nil, hook, 0},
		"an error":            {two, retro, 2},
		"a hook that crashed": {two, hook, 1},
		"no program":          {missing, hook, 1},
	} {
		if got := exitCode(c.err, c.args); got != c.want {
			t.Errorf("%s: got %d, want %d", name, got, c.want)
		}
	}
}
