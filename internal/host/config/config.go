// Package config reads the settings of the commands from a YAML file or from
// JSON. It guesses nothing: what it cannot take as written is an error.
package config

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v2"

	"github.com/waymark/waymark/guard"
	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/rawjson"
	"github.com/waymark/waymark/retro"
)

// Config is the union of the packages' settings. The JSON tags of its fields are
// the keys, and a tagged struct is a section.
type Config struct {
	retro.Config
	Live guard.Live `json:"live"`
	// Restore is that of [guard.Config].
	Restore bool `json:"restore"`
	// AllowCommand is that of [guard.Config]. The host sets it, not a file.
	AllowCommand string `json:"-"`
	// LedgerPath is where a host keeps the ledger, from the project's folder. Empty
	// turns it off.
	LedgerPath string `json:"ledgerPath"`
	// Lang, if set, outranks the locale. [Language] takes it as it does a flag.
	Lang string `json:"lang"`
	// Root is the project's folder, if the settings were found in it.
	Root string `json:"-"`
}

// Guard returns the settings of the guard.
func (c Config) Guard() guard.Config {
	cfg := guard.DefaultConfig()
	cfg.Shared, cfg.Audit, cfg.Live, cfg.Restore = c.Shared, c.Audit, c.Live, c.Restore
	cfg.AllowCommand = c.AllowCommand
	return cfg
}

// Validate names every setting that is out of range.
func (c Config) Validate() error {
	return errors.Join(c.Config.Validate(), c.Live.Validate(), checkLanguage("lang", c.Lang))
}

// Default returns the settings of an empty file.
func Default() Config {
	live := guard.DefaultConfig()
	return Config{Config: retro.DefaultConfig(), Live: live.Live, Restore: live.Restore,
		AllowCommand: "guard allow", LedgerPath: ".waymark/ledger.jsonl"}
}

// Load returns the settings of a command, given its --config and --lang. With no
// file it reads the project's .waymark/config.yaml, if there is one.
func Load(env cli.Env, file, lang string) (Config, error) {
	if _, err := Language(lang, env.Getenv); err != nil {
		return Config{}, err
	}
	cfg, err := fromFile(env, file)
	if err != nil {
		return Config{}, err
	}
	cfg.Home, cfg.AllowCommand = env.Home, env.Prefix+cfg.AllowCommand
	cfg.Language, err = Language(cmp.Or(lang, cfg.Lang), env.Getenv)
	return cfg, err
}

func fromFile(env cli.Env, file string) (Config, error) {
	path, root, read := env.Path(file), "", readNamed
	if file == "" {
		path, root = projectFile(env)
		read = readPlain
	}
	if path == "" {
		return Default(), nil
	}
	data, err := read(path)
	if err != nil {
		return Config{}, fmt.Errorf("config file: %w", err)
	}
	cfg, err := FromYAML(data)
	if err != nil {
		return Config{}, fmt.Errorf("%s: %w", path, err)
	}
	// The project's file comes with a checkout, which anyone may have written.
	if cfg.LedgerPath != "" && file == "" && !isLedgerPath(cfg.LedgerPath) {
		return Config{}, fmt.Errorf(
			"%s: ledgerPath must be a .jsonl, .ndjson or .log file inside the project, not %.80q", path, cfg.LedgerPath)
	}
	cfg.Root = root
	return cfg, nil
}

func isLedgerPath(path string) bool {
	return filepath.IsLocal(path) && slices.Contains([]string{".jsonl", ".ndjson", ".log"}, filepath.Ext(path)) &&
		!slices.Contains(strings.Split(strings.ToLower(filepath.ToSlash(path)), "/"), ".git")
}

// FromYAML returns the defaults, changed by the keys of a YAML document.
func FromYAML(data []byte) (Config, error) {
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	decoder.SetStrict(true)
	var tree any
	for {
		var document any
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF):
			return fromTree(tree)
		case err != nil:
			cause := strings.TrimPrefix(strings.TrimPrefix(err.Error(), "yaml: "), "unmarshal errors:\n  ")
			if strings.HasSuffix(cause, "cannot start any token") {
				cause += " (indent with spaces, not tabs; remove any ``` line; quote a text that starts with ` or @)"
			}
			return Config{}, errors.New(cause)
		case document != nil && tree != nil:
			return Config{}, errors.New("more than one YAML document: remove the --- between them")
		case document != nil:
			tree = document
		}
	}
}

// FromJSON returns the defaults, changed by the keys of a JSON object.
func FromJSON(data []byte) (Config, error) {
	if len(bytes.TrimSpace(data)) == 0 {
		return Default(), nil
	}
	var tree any
	if err := json.Unmarshal(data, &tree); err != nil {
		return Config{}, err
	}
	object, err := new(rawjson.Parser).Parse(data)
	if err != nil {
		return Config{}, err
	}
	if err := checkKeysDiffer(object, ""); err != nil {
		return Config{}, err
	}
	return fromTree(tree)
}

// checkKeysDiffer finds a key that is given twice, of which encoding/json takes the last.
func checkKeysDiffer(object rawjson.Value, prefix string) error {
	seen := map[string]bool{}
	for name, value := range object.Fields() {
		key := prefix + name.Text()
		if seen[key] {
			return fmt.Errorf("the key %.60q is given twice", key)
		}
		seen[key] = true
		if err := checkKeysDiffer(value, key+"."); err != nil {
			return err
		}
	}
	return nil
}

func fromTree(tree any) (Config, error) {
	cfg := Default()
	if tree == nil {
		return cfg, nil
	}
	err := errors.Join(setSection(reflect.ValueOf(&cfg).Elem(), "", tree), cfg.Validate())
	if err != nil {
		return Config{}, errors.New(strings.ReplaceAll(err.Error(), "\n", "; "))
	}
	return cfg, nil
}
