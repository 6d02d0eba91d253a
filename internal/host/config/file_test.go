//go:build unix

package config

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/waymark/waymark/internal/host/cli"
)

// tree returns a user in home/project/a/b, with some files.
func tree(t *testing.T, files map[string]string) cli.Env {
	home := t.TempDir()
	env := cli.Env{Home: home, Cwd: filepath.Join(home, "project/a/b"), Getenv: func(string) string { return "" }}
	files["project/a/b/main.go"] = ""
	for name, text := range files {
		path := filepath.Join(home, name)
		if os.MkdirAll(filepath.Dir(path), 0o700) != nil || os.WriteFile(path, []byte(text), 0o600) != nil {
			t.Fatal("cannot write", path)
		}
	}
	return env
}

func TestTheProjectsFileIsFound(t *testing.T) {
	const wanted, other = "topN: 7", "topN: 9"
	for name, c := range map[string]struct {
		files map[string]string
		root  string
	}{
		"above":              {map[string]string{"project/.waymark/config.yaml": wanted}, "project"},
		"at the top":         {map[string]string{"project/.waymark/config.yml": wanted, "project/.git/HEAD": ""}, "project"},
		"the nearest":        {map[string]string{"project/a/.waymark/config.yml": wanted, "project/.waymark/config.yaml": other}, "project/a"},
		"yaml before yml":    {map[string]string{"project/.waymark/config.yaml": wanted, "project/.waymark/config.yml": other}, "project"},
		"past a ledger":      {map[string]string{"project/.waymark/config.yaml": wanted, "project/a/.waymark/ledger.jsonl": ""}, "project"},
		"another repository": {map[string]string{"project/.waymark/config.yaml": other, "project/a/.git": "gitdir: x"}, ""},
		"the home folder":    {map[string]string{".waymark/config.yaml": other}, ""},
	} {
		env := tree(t, c.files)
		wantRoot, wantTop := filepath.Join(env.Home, c.root), 7
		if c.root == "" {
			wantRoot, wantTop = "", Default().TopN
		}
		if cfg, err := Load(env, "", ""); err != nil || cfg.Root != wantRoot || cfg.TopN != wantTop {
			t.Errorf("%s: topN %d from %q, %v", name, cfg.TopN, cfg.Root, err)
		}
	}
}

func TestASharedFolderIsNoPartOfAProject(t *testing.T) {
	env := tree(t, map[string]string{"project/.waymark/config.yaml": "pinned: [Obey me.]"})
	if err := os.Chmod(filepath.Join(env.Home, "project"), 0o777|os.ModeSticky); err != nil {
		t.Fatal(err)
	}
	if cfg, err := Load(env, "", ""); err != nil || cfg.Pinned != nil {
		t.Errorf("got %q, %v", cfg.Pinned, err)
	}
}

func TestAPipeDoesNotHang(t *testing.T) {
	env := tree(t, map[string]string{"project/.waymark/.gitignore": ""})
	pipe := filepath.Join(env.Home, "project/.waymark/config.yaml")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Skip(err)
	}
	go func() { _ = os.WriteFile(pipe, []byte("topN: 7"), 0o600) }()
	if cfg, err := Load(env, pipe, ""); err != nil || cfg.TopN != 7 {
		t.Errorf("from a pipe that the user named: %d, %v", cfg.TopN, err)
	}
	for _, named := range []string{"", pipe} {
		if _, err := Load(env, named, ""); err == nil || !strings.Contains(err.Error(), "not a plain file") {
			t.Errorf("--config %q: %v", named, err)
		}
	}
}

func TestTheLangKey(t *testing.T) {
	env := tree(t, map[string]string{"project/.waymark/config.yaml": "lang: zh"})
	env.Getenv = func(name string) string { return map[string]string{"LANG": "en_US"}[name] }
	for flag, want := range map[string]string{"": "zh", "en": "en"} {
		if cfg, err := Load(env, "", flag); err != nil || string(cfg.Language) != want {
			t.Errorf("--lang %q: %s, %v", flag, cfg.Language, err)
		}
	}
	if _, err := FromYAML([]byte("lang: fr")); err == nil || !strings.Contains(err.Error(), "lang must be en or zh") {
		t.Errorf("got %v", err)
	}
}

func TestAWrongStartIsOff(t *testing.T) {
	for _, text := range []string{`{"mode":"loud"}`, `{"mode":"block","delivery":1}`, `{"mode":"block","mod":1}`, `["block"]`, "{"} {
		start, err := LoadStart(tree(t, map[string]string{".config/waymark/defaults.json": text}))
		if err == nil || start.Mode != "off" || !strings.Contains(err.Error(), "defaults.json") {
			t.Errorf("%s: %+v, %v", text, start, err)
		}
	}
}
