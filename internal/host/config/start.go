package config

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/waymark/waymark/guard"
	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/host/private"
	"github.com/waymark/waymark/internal/rawjson"
)

// Start is how the user's sessions start. It has a file of its own, outside any project
// and any plugin: a checkout cannot turn the guard on, and an update does not turn it off.
type Start struct {
	Mode     guard.Mode     `json:"mode"`
	Delivery guard.Delivery `json:"delivery"`
}

// StartFile returns the path of that file.
func StartFile(env cli.Env) (string, error) {
	folder, err := env.ConfigFolder()
	return filepath.Join(folder, "waymark", "defaults.json"), err
}

// LoadStart returns what the user has stored. With nothing stored, and with an error,
// the guard is off.
func LoadStart(env cli.Env) (Start, error) {
	initial := Start{Mode: guard.Off, Delivery: guard.ToModel}
	path, err := StartFile(env)
	if err != nil || !mayExist(path) {
		return initial, nil
	}
	data, err := readPlain(path)
	if err != nil {
		return initial, err
	}
	start := initial
	if err := start.parse(data); err != nil {
		return initial, fmt.Errorf("%s: %w", path, err)
	}
	return start, nil
}

// parse does without encoding/json, which is slow at its first use in a process.
func (s *Start) parse(data []byte) error {
	object, err := new(rawjson.Parser).Parse(bytes.TrimPrefix(data, []byte("\uFEFF")))
	if err != nil {
		return err
	}
	if object.Kind() != rawjson.Object {
		return errors.New("expected a JSON object")
	}
	for key, value := range object.Fields() {
		switch key.Text() {
		case "mode":
			s.Mode = guard.Mode(value.Text())
		case "delivery":
			s.Delivery = guard.Delivery(value.Text())
		default:
			return unknown("", key.Text(), []string{"delivery", "mode"})
		}
	}
	return s.validate()
}

func (s *Start) validate() error { return errors.Join(s.Mode.Validate(), s.Delivery.Validate()) }

// Save stores s for all the user's sessions.
func (s *Start) Save(env cli.Env) error {
	if err := s.validate(); err != nil {
		return err
	}
	path, err := StartFile(env)
	if err != nil {
		return err
	}
	data, err := json.Marshal(s)
	if err != nil {
		return err
	}
	return private.Rewrite(path, append(data, '\n'), 0o600)
}
