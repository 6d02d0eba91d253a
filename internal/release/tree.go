package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

const (
	// plugin is the folder that each host copies. It is not the top, where Codex would copy .git too.
	plugin = "plugin/"
	// unreleased stands for the version in the sources.
	unreleased = `"version": "0.0.0"`
)

// sources are folders of the checkout, with their places in the tree.
var sources = map[string]string{"examples/waymark/plugins": "", "examples/dsh": plugin}

// manifests are the plugin's files that give a host the version. Unless it changes, an
// update keeps the old files and reports success.
var manifests = []string{".claude-plugin/plugin.json", ".codex-plugin/plugin.json", "package.json"}

// A tree is the contents of files, by their names.
type tree map[string][]byte

func layOut(checkout fs.FS, built dist) (tree, error) {
	t := tree{}
	if err := t.addSources(checkout); err != nil {
		return nil, err
	}
	if err := t.setVersion(built.version); err != nil {
		return nil, err
	}
	if err := t.addHooks(built); err != nil {
		return nil, err
	}
	for name, file := range built.programs {
		program, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		t[plugin+name] = program
	}
	return t, nil
}

func (t tree) addSources(checkout fs.FS) error {
	for folder, place := range sources {
		err := fs.WalkDir(checkout, folder, func(name string, entry fs.DirEntry, err error) error {
			// Go source and a package that was built by hand are no part of a plugin.
			if err != nil || entry.IsDir() || path.Ext(name) == ".go" || path.Ext(name) == ".tgz" {
				return err
			}
			t[place+strings.TrimPrefix(name, folder+"/")], err = fs.ReadFile(checkout, name)
			return err
		})
		if err != nil {
			return fmt.Errorf("run this at the top of a checkout: %w", err)
		}
	}
	var err error
	t[plugin+"LICENSE"], err = fs.ReadFile(checkout, "LICENSE")
	return err
}

func (t tree) setVersion(version string) error {
	for _, name := range manifests {
		name = plugin + name
		if !bytes.Contains(t[name], []byte(unreleased)) {
			return fmt.Errorf("%s must have %s", name, unreleased)
		}
		t[name] = bytes.Replace(t[name], []byte(unreleased), fmt.Appendf(nil, `"version": %q`, version), 1)
	}
	return nil
}

// addHooks writes no hooks/hooks.json, which both hosts would load.
func (t tree) addHooks(built dist) error {
	for host, modules := range map[string][]string{"claude-code": {"./mod.js"}, "codex": nil} {
		printed, err := built.hooks(host)
		if err != nil {
			return err
		}
		file := struct {
			Hooks   json.RawMessage `json:"hooks"`
			Modules []string        `json:"modules,omitempty"`
		}{Modules: modules}
		if err := json.Unmarshal(printed, &file); err != nil {
			return fmt.Errorf("the hooks of %s: %w", host, err)
		}
		var text bytes.Buffer
		encoder := json.NewEncoder(&text)
		encoder.SetIndent("", "  ")
		encoder.SetEscapeHTML(false) // users read the commands before they trust them
		if err := encoder.Encode(file); err != nil {
			return err
		}
		t[plugin+"hooks/"+host+".json"] = text.Bytes()
	}
	return nil
}

// write fills a folder that holds at most a .git, so that nothing of an earlier release stays.
func (t tree) write(folder string) error {
	present, _ := os.ReadDir(folder) // if it cannot be read, writing says why
	for _, entry := range present {
		if entry.Name() != ".git" {
			return fmt.Errorf("%s is not empty: it has %s", folder, entry.Name())
		}
	}
	for name, contents := range t {
		file := filepath.Join(folder, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(file, contents, modeOf(name)); err != nil {
			return err
		}
	}
	return nil
}

// modeOf matters because no host sets the executable bit.
func modeOf(name string) fs.FileMode {
	if strings.HasPrefix(name, plugin+"bin/") || strings.HasPrefix(name, plugin+"libexec/") {
		return 0o755
	}
	return 0o644
}
