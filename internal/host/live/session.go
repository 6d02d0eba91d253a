// Package live is Waymark inside a running host, whichever host that is. A host's
// package translates what happens into events, and takes what there is to say when
// it has a way to say it.
package live

import (
	"slices"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/guard"
	"github.com/waymark/waymark/internal/codec"
	"github.com/waymark/waymark/internal/digest"
	"github.com/waymark/waymark/internal/host/config"
	"github.com/waymark/waymark/internal/latest"
	"github.com/waymark/waymark/internal/redact"
)

// maxQueued bounds each list of things that wait for a chance to be said.
const maxQueued = 16

// A Session is one agent: its guard, its ledger and what it has yet to be told. It
// is not safe for concurrent use.
type Session struct {
	// Places is for the host to set.
	Places Places

	header waymark.Header
	cfg    config.Config
	guard  *guard.Guard

	forModel, forUser []string
	restoration       string
	failures          []uint64 // those that the user has been told of
	summary           uint64   // of the compaction that was the latest event, or 0
	at                anchor   // of the latest event
	said              []said

	latest int // the seq of the latest event since the session was made or restored
}

// New returns the session of an agent that has no events yet.
func New(header waymark.Header, mode guard.Mode, cfg config.Config) (*Session, error) {
	s := &Session{header: header, cfg: cfg}
	settings := cfg.Guard()
	settings.Audited, settings.Cite = s.audited, s.cite
	settings.Record = func(event waymark.Event) { s.latest = event.Where().Seq }
	var err error
	s.guard, err = guard.New(header, mode, settings)
	return s, err
}

// Guard returns the guard, for its mode and status. Events must go to the session.
func (s *Session) Guard() *guard.Guard { return s.guard }

// Observe takes the next events. A compaction that comes twice running counts once.
func (s *Session) Observe(events ...waymark.Event) {
	for _, event := range events {
		previous := s.summary
		s.summary = 0
		if c, ok := event.(waymark.Compaction); ok {
			s.summary = digest.Add(uint64(len(c.Retained)), c.Summary)
			if s.summary == previous && c.Seq == 0 {
				continue
			}
			s.restoration = "" // the new audit covers the same constraints
		}
		s.at.pass(event)
		notices, err := s.guard.Observe(event)
		s.Fail(err)
		if isHuman(event) && s.restoration != "" {
			s.reviseRestoration()
		}
		for _, notice := range notices {
			s.remember(notice)
			switch {
			case notice.Rule == "R6":
				s.restoration = notice.Text
			case notice.Delivery == guard.ToModel:
				queue(&s.forModel, notice.Text)
			default:
				queue(&s.forUser, notice.Text+" ["+notice.ID+"]")
			}
		}
	}
}

// SentBack takes a reply that ended a turn which another hook had already prolonged. What
// comes of it is for the user alone: a word to the model would force one more request.
func (s *Session) SentBack(reply string) {
	waiting := s.forModel
	s.forModel = nil
	s.Observe(waymark.AssistantMessage{Text: reply}, waymark.UserMessage{Injected: true})
	for _, text := range s.forModel {
		queue(&s.forUser, text)
	}
	s.forModel = waiting
}

func isHuman(event waymark.Event) bool {
	message, ok := event.(waymark.UserMessage)
	return ok && !message.Injected
}

// Restoration returns the lost constraints that wait to go to the model, or "".
func (s *Session) Restoration() string { return s.restoration }

// Reinstate puts back an earlier [Session.Restoration], when the message that
// revised it turns out not to be the user's.
func (s *Session) Reinstate(restoration string) { s.restoration = restoration }

// Check says whether a call may run, and tells the user if it may not.
func (s *Session) Check(call waymark.ToolCall) guard.Decision {
	decision := s.guard.Check(call)
	if decision.Deny {
		queue(&s.forUser, decision.UserText)
	}
	return decision
}

// Fail tells the user that something went wrong, once for each error. It ignores nil.
func (s *Session) Fail(err error) {
	if err == nil || slices.Contains(s.failures, digest.Of(err.Error())) || len(s.failures) == maxQueued {
		return
	}
	s.failures = append(s.failures, digest.Of(err.Error()))
	queue(&s.forUser, "Waymark: "+redact.Project{Home: s.cfg.Home}.Excerpt(err.Error(), 400))
}

// TakeForModel returns what should go with the next request, or "". That is nothing
// if the user has changed the mode or the delivery in the meantime.
func (s *Session) TakeForModel() string {
	if s.restoration == "" && s.forModel == nil {
		return ""
	}
	text := strings.TrimSpace(s.restoration + "\n\n" + strings.Join(s.forModel, "\n\n"))
	s.restoration, s.forModel = "", nil
	if !s.speaksToModel() {
		return ""
	}
	return text
}

// TakeForUser returns what only the user should see, or "".
func (s *Session) TakeForUser() string {
	text := strings.Join(s.forUser, "\n")
	s.forUser = nil
	return text
}

func queue(list *[]string, text string) {
	*list = latest.Append(*list, text, maxQueued)
}

// Code saves or restores the session, but not its header or settings.
func (s *Session) Code(c *codec.Codec) {
	s.Fail(codec.Nested(c, s.guard))
	codec.Slice(c, &s.forModel, codec.Text[string])
	codec.Slice(c, &s.forUser, codec.Text[string])
	codec.Slice(c, &s.failures, func(c *codec.Codec, hash *uint64) { c.Hashes(hash) })
	c.Strings(&s.restoration)
	c.Hashes(&s.summary)
	s.at.code(c)
	codec.Slice(c, &s.said, func(c *codec.Codec, n *said) { n.code(c) })
}
