package sidecar

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/host/config"
	"github.com/waymark/waymark/internal/rawjson"
)

const defaultLedger = ".dsh-compaction-guard/ledger.jsonl"

// settings are those of the commands, and how a session starts.
type settings struct {
	config.Config
	row config.Start // what the plugin's row says of that, which may be nothing
}

func readSettings(row rawjson.Value, env cli.Env) (settings, error) {
	shared := row.Bytes()
	if row.Kind() == rawjson.Object {
		shared = row.Without(func(key, _ rawjson.Value) bool { return key.Is("mode") || key.Is("delivery") })
	}
	cfg, err := config.FromJSON(shared)
	if err != nil {
		return settings{}, err
	}
	s := settings{Config: cfg}
	if !row.Get("ledgerPath").Exists() {
		s.LedgerPath = defaultLedger
	}
	s.Home, s.AllowCommand = env.Home, prefix+cfg.AllowCommand
	s.Language, err = config.Language(cfg.Lang, env.Getenv)
	return s, errors.Join(err, readWord(row, "mode", &s.row.Mode), readWord(row, "delivery", &s.row.Delivery))
}

func readWord[W interface {
	~string
	Validate() error
}](row rawjson.Value, key string, word *W) error {
	value := row.Get(key)
	if !value.Exists() {
		return nil
	}
	if value.Kind() != rawjson.String {
		return fmt.Errorf("%s must be text, not %.40s", key, value.Bytes())
	}
	*word = W(value.Text())
	return (*word).Validate()
}

// start returns how a session starts now: as the row says, or else as the user has
// stored for all hosts. The result can be used after an error too.
func (s settings) start(env cli.Env) (config.Start, error) {
	stored, err := config.LoadStart(env)
	return config.Start{Mode: cmp.Or(s.row.Mode, stored.Mode), Delivery: cmp.Or(s.row.Delivery, stored.Delivery)}, err
}
