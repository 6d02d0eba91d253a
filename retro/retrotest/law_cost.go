package retrotest

import (
	"errors"
	"fmt"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/retro"
)

// BoundedCost is the law that nothing is charged twice: the costs of all findings add up
// to no more than the session's, which is its logged usage if it has any. So do the costs
// of its commands. The rule runs beside the built-in ones, which claim the same requests.
func BoundedCost(rule retro.Rule, session waymark.Session) error {
	cfg := only(rule)
	for _, other := range retro.DefaultRules() {
		if other.ID != rule.ID {
			cfg.Rules = append(cfg.Rules, other)
		}
	}
	report, err := retro.Analyze(session, cfg)
	if err != nil {
		return err
	}
	return CheckCosts(report)
}

// CheckCosts returns an error if a report breaks [BoundedCost].
func CheckCosts(report *retro.Report) error {
	if report == nil {
		return errors.New("no report")
	}
	whole, usage := report.Cost, report.Usage
	input := usage.Input + usage.CacheRead + usage.CacheWrite
	if usage.Responses > 0 && (whole.InputTokens != input || whole.OutputTokens != usage.Output || whole.Estimated) {
		return fmt.Errorf("the session cost %+v, but its usage is %+v", whole, usage)
	}
	var findings, commands []retro.Cost
	for _, f := range report.Findings {
		findings = append(findings, f.Cost)
	}
	for _, c := range report.Commands {
		commands = append(commands, c.Cost)
	}
	return errors.Join(
		within(whole, "findings", findings...),
		within(whole, "commands", commands...),
		within(whole, "waste", report.Waste),
	)
}

func within(whole retro.Cost, name string, parts ...retro.Cost) error {
	const rounding = 1e-9
	left, share := whole, 1.0
	for _, c := range parts {
		if isNegative(c) {
			return fmt.Errorf("a cost of the %s is negative: %+v", name, c)
		}
		left.Requests -= c.Requests
		left.InputTokens -= c.InputTokens
		left.OutputTokens -= c.OutputTokens
		left.WeightedTokens -= c.WeightedTokens
		left.Seconds -= c.Seconds
		share -= c.Share
	}
	if isNegative(left) || share < -rounding {
		return fmt.Errorf("the %s cost %+v, more than the session's %+v", name, parts, whole)
	}
	return nil
}

func isNegative(c retro.Cost) bool {
	return min(c.Requests, c.InputTokens, c.OutputTokens, c.WeightedTokens, c.Seconds) < 0
}
