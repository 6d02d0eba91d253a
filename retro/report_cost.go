package retro

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/i18n"
	"github.com/waymark/waymark/internal/redact"
)

// This file words costs, for every renderer.

// costWords says what a finding or a command cost. It is empty for nothing.
func (r *Report) costWords(c Cost) string {
	if c.WeightedTokens == 0 && c.Requests == 0 {
		return ""
	}
	if c.WeightedTokens == 0 && c.InputTokens == 0 {
		return r.Language.Sprintf("%s, with no usage logged", r.costParts(c))
	}
	return r.Language.Sprintf("%s of the cost: %s", percent(c.Share), r.costParts(c))
}

func (r *Report) costParts(c Cost) string {
	l := r.Language
	var parts []string
	if c.Requests > 0 {
		parts = append(parts, l.Count(c.Requests, "request"))
	}
	input := l.Sprintf("%s input tokens", rounded(c.InputTokens))
	if c.InputTokens == 1 {
		input = l.Text("1 input token")
	}
	if c.Estimated {
		input = l.Sprintf("an estimated %s", input)
	}
	if c.InputTokens > 0 {
		parts = append(parts, input)
	}
	if c.Seconds > 0 {
		parts = append(parts, duration(l, c.Seconds))
	}
	if c.Money > 0 {
		parts = append(parts, strings.TrimSpace(fmt.Sprintf("%.2f %s", c.Money, r.Currency)))
	}
	return l.Join(parts)
}

// rounded gives a large count to about three digits, as in 12.8M.
func rounded(n int) string {
	const roundsToMillion, fiveDigits = 999_500, 10_000
	switch {
	case n >= roundsToMillion:
		return fmt.Sprintf("%.1fM", float64(n)/1e6)
	case n >= fiveDigits:
		return fmt.Sprintf("%.0fk", float64(n)/1e3)
	}
	return i18n.Number(n)
}

func duration(l Language, seconds int) string {
	const minute, hour = 60, 3600
	const nextUnitFrom = 100
	switch {
	case seconds < nextUnitFrom:
		return l.Sprintf("%d s", seconds)
	case seconds < nextUnitFrom*minute:
		return l.Sprintf("%d min", (seconds+minute/2)/minute)
	}
	return l.Sprintf("%.1f h", float64(seconds)/hour)
}

// sessionCost says what the whole session cost. It is empty if it made no request.
func (r *Report) sessionCost() string {
	switch {
	case r.Cost.Requests == 0:
		return ""
	case r.Cost.Estimated:
		return r.Language.Sprintf("Cost: %s (the log has no usage)", r.costParts(r.Cost))
	}
	return r.Language.Sprintf("Cost: %s", r.costParts(r.Cost))
}

// costliestCommand names a command that stands out in a session of some length.
func (r *Report) costliestCommand() string {
	const largeShare, manyCalls = 0.25, 10
	if len(r.Commands) < 2 || r.Commands[0].Cost.Share < largeShare || r.Commands[0].Calls < manyCalls {
		return ""
	}
	l, c := r.Language, r.Commands[0]
	calls := l.Count(c.Calls, "call")
	return l.Sprintf(" Of all the cost, %s went to %s that used %s.", percent(c.Cost.Share), calls, redact.Code(c.Command))
}

// timeLost speaks if the findings took most of a long session's time, which their cost may not show.
func (r *Report) timeLost() string {
	lost, whole := float64(r.Waste.Seconds), float64(r.Cost.Seconds)
	if !isStall(lost, whole) {
		return ""
	}
	return r.Language.Sprintf(" That was %s of its time.", percent(lost/whole))
}

// wasteByKind names the costliest kinds among the findings that lead.
func (r *Report) wasteByKind() string {
	const mostKinds = 3
	var titles []string
	shares := map[string]float64{}
	for _, f := range r.leading() {
		if f.Cost.Share > 0 && shares[f.Title] == 0 {
			titles = append(titles, f.Title)
		}
		shares[f.Title] += f.Cost.Share
	}
	slices.SortStableFunc(titles, func(a, b string) int { return cmp.Compare(shares[b], shares[a]) })
	var kinds []string
	for _, title := range titles {
		kinds = append(kinds, strings.ToLower(title)+" "+percent(shares[title]))
	}
	return nameList(r.Language, kinds, mostKinds)
}

// calls says how often a command ran.
func (c CommandCost) calls(l Language) string {
	if c.Failed == 0 {
		return l.Count(c.Calls, "call")
	}
	return l.Count(c.Calls, "call") + l.Sprintf(" (%s failed)", i18n.Number(c.Failed))
}
