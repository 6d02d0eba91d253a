package retrocmd

import (
	"errors"

	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/host/config"
)

// Serve runs the command inside the session env.Session, with a host's settings.
func Serve(env cli.Env, cfg config.Config) error {
	o, err := parse(env.Args)
	if err != nil {
		return err
	}
	if o.html {
		return errors.New("--html needs a shell: run waymark retro there")
	}
	cfg, err = cfg.Served(env, o.Flags)
	if err != nil {
		return err
	}
	return o.run(env, cfg)
}
