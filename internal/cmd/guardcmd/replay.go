package guardcmd

import (
	"encoding/json"
	"fmt"
	"maps"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/guard"
	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/host/config"
	"github.com/waymark/waymark/internal/host/sessions"
)

// maxAgents bounds the subagents that are followed at once in a shared log.
const maxAgents = 256

// replay writes each notice as it arises, unbuffered.
func replay(env cli.Env, flags *cli.Flags) error {
	cli.TuneMemory()
	file, err := config.Load(env, flags.Config, flags.Lang)
	if err != nil {
		return err
	}
	log, err := sessions.Follow(env, name, flags.Arg(1))
	if err != nil {
		return err
	}
	defer log.Close()
	cfg := file.Guard()
	cfg.Live.NoBudget = true
	agents := agents{header: log.Header, cfg: cfg, guards: map[string]*guard.Guard{}}
	said := 0
	for event := range log.Events() {
		notices, err := agents.observe(event)
		if err != nil {
			return err
		}
		for _, notice := range notices {
			said++
			notice.Text = notice.Masked // people read a replay
			if flags.JSON {
				err = json.NewEncoder(env.Stdout).Encode(notice)
			} else {
				at := notice.Evidence[len(notice.Evidence)-1]
				_, err = fmt.Fprintln(env.Stdout, cfg.Language.Sprintf("turn %d, line %d: %s", at.Turn, at.Line, notice.Text))
			}
			if err != nil {
				return err
			}
		}
	}
	if said == 0 && !flags.JSON {
		text := cfg.Language.Text("No notices.")
		if log.Skipped {
			text = cfg.Language.Text("No notices in what could be read.")
		}
		_, err = fmt.Fprintln(env.Stdout, text)
	}
	return err
}

// agents gives each agent in a log a guard of its own.
type agents struct {
	header waymark.Header
	cfg    guard.Config
	guards map[string]*guard.Guard
}

func (a agents) observe(event waymark.Event) ([]guard.Notice, error) {
	agent := event.Where().Agent
	if a.guards[agent] == nil {
		if len(a.guards) == maxAgents {
			maps.DeleteFunc(a.guards, func(name string, _ *guard.Guard) bool { return name != "" })
		}
		g, err := guard.New(a.header, guard.Warn, a.cfg)
		if err != nil {
			return nil, err
		}
		a.guards[agent] = g
	}
	return a.guards[agent].Observe(event)
}
