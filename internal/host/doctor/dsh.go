package doctor

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v2"

	"github.com/waymark/waymark/guard"
	"github.com/waymark/waymark/internal/host/config"
	"github.com/waymark/waymark/internal/host/lastrun"
)

const (
	dshPackage = "waymark-dsh"
	dshSource  = "github:waymark/waymark-plugins#path:/plugin"
	dshRowID   = "waymark"
	dshPatch   = "cordis.patch.yml"
)

// AddToDsh returns the command that adds the published plugin to a profile.
func AddToDsh(profile string) string { return addCommand(profile, dshSource) }

func addCommand(profile, source string) string {
	return "dsh plugin --profile " + profile + ` add -w "` + source + `"`
}

// A dshProfile is a profile's package.json.
type dshProfile struct {
	Dependencies map[string]string
	Dsh          struct{ Profile struct{ Bundles []string } }
}

// A dshRow is an item of a patch file. A key that it gives replaces that of an earlier row.
type dshRow struct {
	ID       string
	Disabled any // it may be an expression
	Config   map[string]any
}

func (e *exam) dsh() {
	profiles, _ := os.ReadDir(filepath.Join(e.Home, "profiles")) // dsh may never have run
	for _, entry := range profiles {
		folder := filepath.Join(e.Home, "profiles", entry.Name())
		var profile dshProfile
		if entry.Type().IsRegular() || !e.load(filepath.Join(folder, "package.json"), json.Unmarshal, &profile) {
			continue
		}
		if profile.Dependencies[dshPackage] != "" {
			e.add(e.dshPlugin(folder, profile))
		}
	}
	if e.State == Missing {
		e.Next = append(e.Next, e.l.Sprintf("Add the plugin: %s", AddToDsh("web")))
	}
}

func (e *exam) dshPlugin(folder string, profile dshProfile) Installation {
	root := filepath.Join(folder, "node_modules", dshPackage)
	in := e.begin(lastrun.Plugin, root)
	var manifest struct{ Version string }
	e.load(filepath.Join(root, "package.json"), json.Unmarshal, &manifest)
	in.Version = manifest.Version

	name, source := filepath.Base(folder), profile.Dependencies[dshPackage]
	packed, isLocal := strings.CutPrefix(source, "file:")
	if isLocal {
		if !filepath.IsAbs(packed) {
			packed = filepath.Join(folder, packed)
		}
		source = packed
	}
	reinstall := "dsh plugin --profile " + name + " remove -w " + dshPackage + " && " + addCommand(name, source)
	e.checkPrograms(&in, reinstall)
	if !slices.Contains(profile.Dsh.Profile.Bundles, dshPackage) {
		in.fail(TurnedOff, e.l.Sprintf("Turn the plugin on: %s", reinstall))
	}
	if isLocal {
		if _, err := os.Stat(packed); err != nil {
			in.Next = append(in.Next, e.l.Sprintf("Put %s back: without it dsh can add no plugin.", packed))
		}
	}
	in.turnOn = "/waymark guard mode warn --default"
	e.applyPatches(&in, filepath.Join(folder, dshPatch), filepath.Join(e.Home, dshPatch))
	return in
}

// applyPatches takes the plugin's row from the user's patch files, of which the later wins.
func (e *exam) applyPatches(in *Installation, paths ...string) {
	var isDisabled bool
	var offIn, configIn string
	var settings map[string]any
	for _, path := range paths {
		rows, err := readPatch(path)
		if err != nil {
			in.fail(Broken, e.l.Sprintf("dsh will not start until you correct %s: %v", path, err))
		}
		for _, row := range rows {
			if row.ID == dshRowID && row.Disabled != nil {
				isDisabled, offIn = row.Disabled == true, path
			}
			if row.ID == dshRowID && row.Config != nil {
				settings, configIn = row.Config, path
			}
		}
	}
	if isDisabled {
		e.stoppedBy(in, "disabled: true", offIn)
	}
	if settings["mode"] != nil { // it outranks the user's default
		in.turnOn = "mode: warn (" + configIn + ")"
	}
	if err := takeSettings(in, settings); err != nil {
		in.fail(Broken, correct(fmt.Errorf("%s: %w", configIn, err), e.l))
	}
}

func readPatch(path string) ([]dshRow, error) {
	data, err := readPlain(path)
	if data == nil || err != nil {
		return nil, err
	}
	var rows []dshRow
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	err = decoder.Decode(&rows)
	if errors.Is(err, io.EOF) || err == nil && rows == nil {
		return nil, errors.New("with no row it must hold []")
	}
	if err == nil && !errors.Is(decoder.Decode(new(any)), io.EOF) {
		return nil, errors.New("a row must replace the [], and not follow it")
	}
	return rows, err
}

// takeSettings checks the config of a row, as the plugin does before it becomes active.
func takeSettings(in *Installation, settings map[string]any) error {
	delivery := guard.ToModel
	if value, ok := settings["mode"]; ok {
		in.Mode = guard.Mode(fmt.Sprint(value))
	}
	if settings["mode"] == false {
		in.Mode = guard.Off // this YAML reader takes a bare off for false, and dsh's does not
	}
	if value, ok := settings["delivery"]; ok {
		delivery = guard.Delivery(fmt.Sprint(value))
	}
	delete(settings, "mode")
	delete(settings, "delivery")
	shared, err := yaml.Marshal(settings)
	if err == nil {
		_, err = config.FromYAML(shared)
	}
	return errors.Join(err, in.Mode.Validate(), delivery.Validate())
}
