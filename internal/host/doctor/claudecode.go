package doctor

import (
	"encoding/json"
	"maps"
	"path/filepath"
	"slices"

	"github.com/waymark/waymark/internal/host/claudecode"
	"github.com/waymark/waymark/internal/host/cli"
)

// claudeSettings are the user's, with the project's over them.
type claudeSettings struct {
	files   []string
	isOff   bool
	offIn   string // the file that has the last word on that
	plugins map[string]bool
}

func (e *exam) claudeSettings() claudeSettings {
	s := claudeSettings{files: []string{filepath.Join(e.Home, "settings.json")}, plugins: map[string]bool{}}
	for _, name := range []string{"settings.json", "settings.local.json"} {
		if path := filepath.Join(e.env.Cwd, ".claude", name); !cli.SameFile(path, s.files[0]) {
			s.files = append(s.files, path)
		}
	}
	for _, path := range s.files {
		var file struct {
			DisableAllHooks *bool
			EnabledPlugins  map[string]any
		}
		e.load(path, json.Unmarshal, &file)
		if file.DisableAllHooks != nil {
			s.isOff, s.offIn = *file.DisableAllHooks, path
		}
		for id, value := range file.EnabledPlugins {
			s.plugins[id] = value != false
		}
	}
	return s
}

func (e *exam) claudeCode() {
	settings := e.claudeSettings()
	found := e.claudePlugins(settings)
	for _, path := range settings.files {
		if entries := e.entries(path); entries != nil {
			found = append(found, e.installedHook(claudecode.Hooks{}, path, entries))
		}
	}
	for _, in := range found {
		if settings.isOff {
			e.stoppedBy(&in, "disableAllHooks", settings.offIn)
		}
		e.add(in)
	}
	e.conclude()
}

// A claudePlugin is an item of the host's list of what is installed.
type claudePlugin struct {
	InstallPath, ProjectPath string
	EntryDeclarations        struct{ RelativeSource string }
}

func (e *exam) claudePlugins(settings claudeSettings) (found []Installation) {
	var installed struct{ Plugins map[string][]claudePlugin }
	e.load(filepath.Join(e.Home, "plugins", "installed_plugins.json"), json.Unmarshal, &installed)
	for _, id := range slices.Sorted(maps.Keys(installed.Plugins)) {
		i := slices.IndexFunc(installed.Plugins[id], func(p claudePlugin) bool {
			return p.ProjectPath == "" || cli.Within(e.env.Cwd, p.ProjectPath)
		})
		if !isOurPlugin(id) || i < 0 {
			continue
		}
		reinstall := "claude plugin uninstall " + id + " && claude plugin install " + id
		root := e.claudePluginRoot(id, installed.Plugins[id][i])
		in := e.plugin(claudecode.Hooks{}, root, ".claude-plugin", reinstall)
		if !settings.plugins[id] {
			in.fail(TurnedOff, e.l.Sprintf("Turn the plugin on: %s", "claude plugin enable "+id))
		}
		found = append(found, in)
	}
	return found
}

// claudePluginRoot returns the folder that the host runs. From a marketplace that is a
// folder on this machine it runs the original, and not its copy.
func (e *exam) claudePluginRoot(id string, plugin claudePlugin) string {
	var marketplaces map[string]struct {
		Source          struct{ Source string }
		InstallLocation string
	}
	e.load(filepath.Join(e.Home, "plugins", "known_marketplaces.json"), json.Unmarshal, &marketplaces)
	marketplace, inside := marketplaces[marketplaceOf(id)], plugin.EntryDeclarations.RelativeSource
	if marketplace.Source.Source == "directory" && inside != "" {
		return filepath.Join(marketplace.InstallLocation, inside)
	}
	return plugin.InstallPath
}
