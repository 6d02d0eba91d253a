package retrocmd

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/waymark/waymark/internal/host"
	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/host/config"
	"github.com/waymark/waymark/internal/host/sessions"
	"github.com/waymark/waymark/retro"
)

// maxSuggested is how many findings the error for an unknown one lists.
const maxSuggested = 10

// An opener opens the log that a target names.
type opener func(target string) (*host.Log, error)

// show prints the part of a session that the last argument points at.
func (o *options) show(finder sessions.Finder, cfg config.Config) error {
	target, place := "", o.Arg(o.NArg()-1)
	open := finder.Open
	if isFindingID(place) {
		open = rewindable(finder)
	}
	if o.NArg() == 3 {
		target = o.Arg(1)
	}
	log, err := open(target)
	if err != nil {
		return err
	}
	focus := retro.Focus{Call: place}
	if seq, err := strconv.Atoi(place); err == nil {
		focus = retro.Focus{Seq: &seq}
	} else if isFindingID(place) {
		// Findings are known only at the end, so the log is read twice.
		finding, err := findingIn(log, cfg, place)
		if err != nil {
			return err
		}
		focus = retro.Focus{Finding: finding}
		log, err = reopen(log, target, open)
		if err != nil {
			return err
		}
	}
	defer log.Close()
	scene, err := retro.Show(log.Header, log.Events(), cfg.Config, focus)
	switch {
	case focus.Call != "" && errors.Is(err, retro.ErrNotInSession):
		return fmt.Errorf("%.80q is not a finding's id such as R1-2, a seq, or the id of a call in session %.80s",
			place, log.Header.ID)
	case err != nil:
		return err
	case o.JSON:
		return scene.WriteJSON(finder.Env.Stdout)
	}
	return scene.WriteText(finder.Env.Stdout)
}

func isFindingID(text string) bool { return regexp.MustCompile(`^[Rr]\d+-\d+$`).MatchString(text) }

// findingIn analyses the log and closes it.
func findingIn(log *host.Log, cfg config.Config, id string) (*retro.Finding, error) {
	defer log.Close()
	report, err := retro.AnalyzeStream(log.Header, log.Events(), cfg.Config)
	if err != nil {
		return nil, err
	}
	var ids []string
	for i, f := range report.Findings {
		if strings.EqualFold(f.ID, id) {
			return &report.Findings[i], nil
		}
		ids = append(ids, f.ID)
	}
	switch {
	case ids == nil:
		ids = []string{"none"}
	case len(ids) > maxSuggested:
		ids = append(ids[:maxSuggested], "…")
	}
	return nil, fmt.Errorf("session %s has no finding %s: it has %s", report.Session.ID, id, strings.Join(ids, ", "))
}

// reopen goes by the path if there is one, as "last" may mean another session by now.
func reopen(log *host.Log, target string, open opener) (*host.Log, error) {
	if log.Path == "" {
		return open(target)
	}
	return host.Open(log.Path, sessions.Formats()...)
}

// rewindable lets an opener read standard input more than once, by keeping what it has read.
func rewindable(finder sessions.Finder) opener {
	stdin := finder.Env.Stdin
	if stdin == nil || cli.IsTerminal(stdin) {
		return finder.Open
	}
	var kept bytes.Buffer
	return func(target string) (*host.Log, error) {
		finder.Env.Stdin = io.MultiReader(bytes.NewReader(kept.Bytes()), io.TeeReader(stdin, &kept))
		return finder.Open(target)
	}
}
