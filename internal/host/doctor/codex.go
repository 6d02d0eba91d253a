package doctor

import (
	"cmp"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/pelletier/go-toml/v2"

	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/host/codex"
	"github.com/waymark/waymark/internal/host/hook"
)

// codexConfig is the part of config.toml that decides whether a hook runs.
type codexConfig struct {
	Features struct{ Hooks, Plugins *bool }
	Plugins  map[string]struct{ Enabled *bool }
	Projects map[string]struct {
		TrustLevel string `toml:"trust_level"`
	}
	Hooks struct{ State map[string]trust }
}

func isOff(setting *bool) bool { return setting != nil && !*setting }

func (e *exam) codex() {
	path := filepath.Join(e.Home, "config.toml")
	var config codexConfig
	e.load(path, toml.Unmarshal, &config)
	files, offIn := []string{filepath.Join(e.Home, "hooks.json")}, path
	if folder := e.codexProject(config); folder != "" {
		files = append(files, filepath.Join(folder, "hooks.json"))
		var project codexConfig
		if e.load(filepath.Join(folder, "config.toml"), toml.Unmarshal, &project) && project.Features.Hooks != nil {
			config.Features.Hooks, offIn = project.Features.Hooks, filepath.Join(folder, "config.toml")
		}
	}
	found := e.codexPlugins(config, path)
	for _, file := range files {
		if entries := e.entries(file); entries != nil {
			in := e.installedHook(codex.Hooks{}, file, entries)
			e.checkTrust(&in, config, []string{file, cli.Resolved(file), resolvedFolder(file)}, entries, "")
			found = append(found, in)
		}
	}
	for _, in := range found {
		if isOff(config.Features.Hooks) {
			e.stoppedBy(&in, "features.hooks = false", offIn)
		}
		e.add(in)
	}
	e.conclude()
}

func resolvedFolder(file string) string {
	return filepath.Join(cli.Resolved(filepath.Dir(file)), filepath.Base(file))
}

// codexProject returns the .codex folder of this project, which counts once it is trusted.
func (e *exam) codexProject(config codexConfig) string {
	innermost := ""
	for root := range config.Projects {
		if cli.Within(e.env.Cwd, root) && len(root) > len(innermost) {
			innermost = root
		}
	}
	folder := filepath.Join(innermost, ".codex")
	if config.Projects[innermost].TrustLevel != "trusted" || cli.SameFile(folder, e.Home) {
		return ""
	}
	return folder
}

func (e *exam) codexPlugins(config codexConfig, configPath string) (found []Installation) {
	for _, id := range slices.Sorted(maps.Keys(config.Plugins)) {
		if !isOurPlugin(id) {
			continue
		}
		root := newestFolder(filepath.Join(e.Home, "plugins", "cache", marketplaceOf(id), "waymark"))
		in := e.plugin(codex.Hooks{}, root, ".codex-plugin", "codex plugin add "+id)
		if in.State != ProgramGone {
			var manifest struct{ Hooks string }
			e.load(filepath.Join(root, ".codex-plugin", "plugin.json"), json.Unmarshal, &manifest)
			hooks := filepath.Clean(cmp.Or(manifest.Hooks, "hooks/hooks.json"))
			source := id + ":" + filepath.ToSlash(hooks)
			e.checkTrust(&in, config, []string{source}, e.entries(filepath.Join(root, hooks)), folderHash(root))
		}
		if isOff(config.Features.Plugins) {
			e.stoppedBy(&in, "features.plugins = false", configPath)
		}
		if isOff(config.Plugins[id].Enabled) {
			in.fail(TurnedOff, e.l.Sprintf("Turn the plugin on: %s", "/plugins"))
		}
		found = append(found, in)
	}
	return found
}

// newestFolder returns the version of a plugin that was installed last, or parent itself.
func newestFolder(parent string) string {
	entries, _ := os.ReadDir(parent) // with none, the plugin's program has gone
	newest, at := parent, int64(0)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && info.IsDir() && info.ModTime().UnixNano() >= at {
			newest, at = filepath.Join(parent, entry.Name()), info.ModTime().UnixNano()
		}
	}
	return newest
}

// checkTrust looks each entry up under any of the names that Codex may have for its file.
// contents is the hash of a plugin's files.
func (e *exam) checkTrust(
	in *Installation, config codexConfig, sources []string, entries []hook.Entry, contents string,
) {
	approved, enabled := len(entries) > 0, true
	for _, entry := range entries {
		var stored trust
		for _, source := range sources {
			stored = cmp.Or(stored, config.Hooks.State[trustKey(source, entry)])
		}
		approved = approved && stored.Hook == entryHash(entry) && (contents == "" || stored.Contents == contents)
		enabled = enabled && !isOff(stored.Enabled)
	}
	in.Approved = &approved
	if !approved {
		in.fail(NotApproved, e.l.Text("Start Codex and approve the hook with /hooks, and again after each change to it. "+
			"Until then Codex skips it in silence."))
	}
	if !enabled {
		in.fail(TurnedOff, e.l.Text("Start Codex and turn the hook on with /hooks."))
	}
}
