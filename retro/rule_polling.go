package retro

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/latest"
	"github.com/waymark/waymark/internal/tries"
)

const (
	minPolls = 5
	// maxPollGap is how many responses may lie between two polls of one episode.
	maxPollGap = 4
	// A poll that returns more than this many bytes brought news, unless the job is still running.
	maxPollBytes = 2000
	recentLooks  = 4
)

// Polling is R12: five or more responses, close together, that do nothing but wait or ask
// again whether a job is done. Each pays for the whole context to learn next to nothing.
// All the waits for one command are one finding.
func Polling() Rule {
	return Rule{ID: "R12", Title: "Polling", SavedOnly: true, New: func(p *Pass) Observer {
		return &polling{pass: p, episodes: map[string][]poll{}}
	}}
}

type polling struct {
	pass  *Pass
	looks []poll // the latest calls that asked about a job
	polls []poll // of the open episode, one for each response
	busy  int    // the latest response that did something else

	episodes map[string][]poll // those that have ended, joined by what they waited for
}

type poll struct {
	evidence            waymark.Evidence
	response            int
	intent              uint64
	tool, subject, goal string
}

func (*polling) Event(waymark.Event) {}

func (p *polling) Attempt(a *waymark.Attempt) {
	if !tries.IsWork(a) {
		return
	}
	if n := len(p.polls); n > 0 && a.Response-p.polls[n-1].response-1 > maxPollGap {
		p.close()
	}
	this := poll{a.Evidence(), a.Response, a.Intent, a.Call.Tool, a.Subject, a.Goal}
	isPoll := waitsForJob(a)
	if !isPoll && asksAboutJob(a) {
		i := slices.IndexFunc(p.looks, func(earlier poll) bool { return earlier.intent == a.Intent })
		isPoll = i >= 0
		if isPoll && len(p.polls) == 0 && p.looks[i].response < a.Response {
			p.polls = append(p.polls, p.looks[i])
		}
		p.looks = latest.Append(p.looks, this, recentLooks)
	}
	if a.Changes {
		p.looks = nil
	}
	n := len(p.polls)
	hasPolled := n > 0 && p.polls[n-1].response == a.Response
	switch {
	case !isPoll || len(a.Result.Seen()) > maxPollBytes && a.Outcome != waymark.Unknown:
		p.busy = a.Response
		if hasPolled {
			p.polls = p.polls[:n-1]
		}
	case !hasPolled && p.busy != a.Response:
		p.polls = append(p.polls, this)
	}
}

// waitsForJob reports whether a call polls a running command, or sleeps and then looks.
func waitsForJob(a *waymark.Attempt) bool {
	return a.Waits && !a.Changes && (a.Call.Continues != "" || a.Call.Action.Kind == waymark.Shell && a.Inspects && len(a.Checks) == 0)
}

// asksAboutJob reports whether a call looks at something that changes by itself: a job,
// a service or a log. The project's files do not.
func asksAboutJob(a *waymark.Attempt) bool {
	switch {
	case a.Call.Action.Kind == waymark.Wait:
		return !tries.AsksUser(a)
	case a.Changes || len(a.Checks) > 0 || tries.Failed(a):
		return false
	case !a.Inspects:
		return asksForStatus(a.Goal)
	}
	isLog := strings.Contains(a.Subject, ".log") || strings.Contains(a.Subject, ".out")
	isStatusTool := a.Call.Action.Kind == waymark.Inspect && a.Subject == ""
	return isLog || isStatusTool || !tries.Browses(a) || a.Goal == "ps" || a.Goal == "pgrep"
}

// asksForStatus reports whether the subcommand of a program that is not known is one for looking at jobs.
func asksForStatus(goal string) bool {
	_, subcommand, _ := strings.Cut(goal, " ")
	return slices.Contains([]string{"status", "ps", "jobs", "logs", "progress"}, subcommand)
}

func (p *polling) Findings() (found []Finding) {
	p.close()
	for _, job := range slices.Sorted(maps.Keys(p.episodes)) {
		found = append(found, p.finding(p.episodes[job]))
	}
	return found
}

func (p *polling) close() {
	if len(p.polls) >= minPolls {
		named := commonest(p.polls)
		job := cmp.Or(named.goal, named.tool)
		p.episodes[job] = append(p.episodes[job], p.polls...)
	}
	p.polls = nil
}

func (p *polling) finding(polls []poll) Finding {
	l, named := p.pass.Config.Language, commonest(polls)
	call := p.pass.brief(named.tool, named.subject)
	f := Finding{
		Confidence:  Medium,
		Tool:        named.tool,
		Subject:     p.pass.excerpt(named.subject),
		Count:       len(polls),
		Summary:     l.Sprintf("After a first poll, %d more requests only waited for a job. The main call was %s.", len(polls)-1, call),
		Suggestion:  l.Text("Wait in one call with a long timeout: every poll pays for the whole context again."),
		Limitations: []string{l.Text("A host may limit how long one call can wait.")},
	}
	if len(polls) >= 2*minPolls {
		f.Confidence = High
	}
	for _, poll := range polls {
		f.Evidence = append(f.Evidence, poll.evidence)
	}
	f.Charge = chargeAllButFirst(f.Evidence)
	return f
}

// commonest returns a poll of the command that was polled most. One that names no command
// counts only if all are like that.
func commonest(polls []poll) poll {
	best, counts := polls[0], map[string]int{}
	for _, poll := range polls {
		if poll.subject != "" && poll.subject != poll.tool && (poll.goal != "" || best.goal == "") {
			counts[poll.subject]++
		}
		if counts[poll.subject] > counts[best.subject] || best.goal == "" && poll.goal != "" {
			best = poll
		}
	}
	return best
}
