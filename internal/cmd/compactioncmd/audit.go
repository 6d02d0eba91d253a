package compactioncmd

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/waymark/waymark/compaction"
	"github.com/waymark/waymark/internal/host"
	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/host/config"
	"github.com/waymark/waymark/internal/host/sessions"
	"github.com/waymark/waymark/internal/redact"
)

// An audit is one run of the command.
type audit struct {
	env cli.Env
	cfg config.Config
	all bool
	out *printer

	lost    bool                // a sure constraint was, or a summary made something up
	unkept  []compaction.Record // the sure ones, for the ledger
	skipped bool                // a log had an issue
	torn    bool                // a log, or a line of one, could not be read

	often    tally
	sessions map[string]bool
	copies   copies
}

// one audits a single session.
func (a *audit) one(target string) error {
	session, err := sessions.Follow(a.env, name, target)
	if err != nil {
		return err
	}
	defer session.Close()
	if err := a.read(session); err != nil {
		return err
	}
	a.out.total(a.skipped)
	return nil
}

// several audits all that the arguments name, and goes on after a log that it cannot read.
func (a *audit) several(args []string) error {
	targets, err := findLogs(a.env, args, a.unreadable)
	if err != nil {
		return err
	}
	for _, target := range targets {
		err := a.next(target)
		isLeftOut := target.found && errors.Is(err, host.ErrArchived)
		if err != nil && !isLeftOut {
			a.unreadable(target.name, err)
		}
	}
	if len(a.sessions) == 0 {
		return errors.New("no session could be read")
	}
	a.out.totalOfSeveral(len(a.sessions), a.skipped)
	a.out.lostMostOften(a.often.ranked())
	return nil
}

func (a *audit) next(t target) error {
	env := a.env
	if t.found {
		env.Admit = nil // the search has asked the host, and a host admits no path
	}
	session, err := sessions.Follow(env, name, t.name)
	if err != nil {
		return err
	}
	defer session.Close()
	if t.found && session.Header.Subagent {
		return nil
	}
	shown := strings.TrimPrefix(cmp.Or(session.Path, t.name), a.env.Cwd+string(filepath.Separator))
	a.out.startLog(redact.Project{Home: a.cfg.Home}.Text(shown))
	return a.read(session)
}

func (a *audit) unreadable(path string, err error) {
	a.skipped, a.torn = true, true
	if !strings.Contains(err.Error(), path) {
		err = fmt.Errorf("%s: %w", path, err)
	}
	a.env.Warn(name, err)
}

func (a *audit) read(session *sessions.Followed) error {
	id := session.Header.Host + " " + cmp.Or(session.Header.ID, session.Path)
	a.sessions[id] = true
	var lost []compaction.Record
	auditor, err := auditSession(session, a.cfg, a.all, func(c audited) {
		if a.copies.note(holder{id, session.Header.Fork}, c.Compaction) {
			return
		}
		a.out.compaction(c)
		for _, record := range c.records {
			if record.Sure && record.Status != compaction.Kept {
				a.unkept = append(a.unkept, record)
			}
			if record.IsInvented() {
				a.lost = true // but it is no rule for AGENTS.md
			} else if record.Sure && record.Status == compaction.Lost {
				lost = append(lost, record)
			}
		}
	})
	if err != nil {
		return err
	}
	a.often.add(id, lost, auditor)
	a.lost = a.lost || len(lost) > 0
	a.skipped = a.skipped || session.Skipped
	a.torn = a.torn || session.Torn
	if n := auditor.Dropped(); n > 0 {
		a.env.Warn(name, fmt.Errorf("there are too many constraints: the oldest %d were not followed", n))
	}
	return nil
}
