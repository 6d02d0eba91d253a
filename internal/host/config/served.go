package config

import (
	"errors"

	"github.com/spf13/pflag"

	"github.com/waymark/waymark/internal/host/cli"
)

// Served is [Load] for a command that a host serves with its own settings. A request for
// help gives [pflag.ErrHelp], as the host words that.
func (c Config) Served(env cli.Env, flags *cli.Flags) (Config, error) {
	var err error
	switch {
	case flags.Help:
		err = pflag.ErrHelp
	case flags.Config != "":
		err = errors.New("--config cannot be used here: the settings are the plugin's")
	case flags.Lang != "":
		c.Language, err = Language(flags.Lang, env.Getenv)
	}
	return c, err
}
