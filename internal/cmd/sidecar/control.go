package sidecar

import (
	"errors"
	"slices"

	"github.com/waymark/waymark/guard"
	"github.com/waymark/waymark/internal/host/config"
)

// control answers /waymark guard.
func (s *server) control(a *agent, words []string) (string, error) {
	words, asJSON := cutFlag(words, "--json")
	words, asDefault := cutFlag(words, "--default")
	if len(words) == 0 {
		words = []string{"status"}
	}
	if asDefault {
		if err := s.storeDefault(words); err != nil {
			return "", err
		}
	}
	text, err := a.Control(words, asJSON)
	switch {
	case err == nil && asDefault && !asJSON:
		return text + "\n" + s.settings.Language.Text("New sessions will start with it too, in every host."), nil
	case err != nil && words[0] == "allow": // the user cannot type into a subagent
		for _, other := range s.agents {
			if other.root != a.root {
				continue
			}
			if text, err := other.Control(words, asJSON); err == nil {
				return text, nil
			}
		}
	}
	return text, err
}

func cutFlag(words []string, flag string) (rest []string, found bool) {
	rest = slices.DeleteFunc(words, func(word string) bool { return word == flag })
	return rest, len(rest) < len(words)
}

// storeDefault refuses a setting that the plugin's row would override.
func (s *server) storeDefault(words []string) error {
	stored, _ := config.LoadStart(s.env) // this is also how a damaged file is replaced
	var isInRow bool
	switch {
	case len(words) == 2 && words[0] == "mode":
		stored.Mode, isInRow = guard.Mode(words[1]), s.settings.row.Mode != ""
	case len(words) == 2 && words[0] == "delivery":
		stored.Delivery, isInRow = guard.Delivery(words[1]), s.settings.row.Delivery != ""
	default:
		return errors.New("--default goes with mode MODE and delivery model|user")
	}
	if isInRow {
		return errors.New("this profile's cordis.patch.yml sets the " + words[0] + ": change it there, and restart dsh")
	}
	return stored.Save(s.env)
}
