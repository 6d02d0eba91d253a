package retro

import "github.com/waymark/waymark"

// EachAttempt returns the New function of a [Rule] that judges each attempt by itself,
// and reports with [Pass.Notify]. A rule that has to remember needs an [Observer]:
// a variable that check closes over would be shared by every session.
func EachAttempt(check func(*Pass, *waymark.Attempt)) func(*Pass) Observer {
	return func(p *Pass) Observer { return stateless{pass: p, attempt: check} }
}

// EachEvent is [EachAttempt] for a rule about messages, calls or other events.
func EachEvent(check func(*Pass, waymark.Event)) func(*Pass) Observer {
	return func(p *Pass) Observer { return stateless{pass: p, event: check} }
}

type stateless struct {
	pass    *Pass
	event   func(*Pass, waymark.Event)
	attempt func(*Pass, *waymark.Attempt)
}

func (s stateless) Event(event waymark.Event) {
	if s.event != nil {
		s.event(s.pass, event)
	}
}

func (s stateless) Attempt(a *waymark.Attempt) {
	if s.attempt != nil {
		s.attempt(s.pass, a)
	}
}

func (stateless) Findings() []Finding { return nil }
