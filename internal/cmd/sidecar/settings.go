package sidecar

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/waymark/waymark/guard"
	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/host/config"
	"github.com/waymark/waymark/internal/rawjson"
)

const defaultLedger = ".dsh-compaction-guard/ledger.jsonl"

// settings are those of the commands, and how a session starts.
type settings struct {
	config.Config
	mode     guard.Mode
	delivery guard.Delivery
}

func readSettings(row rawjson.Value, env cli.Env) (settings, error) {
	s := settings{mode: guard.Off, delivery: guard.ToModel}
	shared := row.Bytes()
	if row.Kind() == rawjson.Object {
		shared = row.Without(func(key, _ rawjson.Value) bool { return key.Is("mode") || key.Is("delivery") })
	}
	var err error
	if s.Config, err = config.FromJSON(shared); err != nil {
		return s, err
	}
	if !row.Get("ledgerPath").Exists() {
		s.LedgerPath = defaultLedger
	}
	s.Home = env.Home
	s.Language, err = config.Language("", env.Getenv)
	return s, errors.Join(err, readWord(row, "mode", &s.mode), readWord(row, "delivery", &s.delivery))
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

func (s settings) String() string {
	return fmt.Sprintf("mode %s, delivery %s, ledger %s", s.mode, s.delivery, cmp.Or(s.LedgerPath, "off"))
}
