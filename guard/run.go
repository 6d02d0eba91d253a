package guard

import "github.com/waymark/waymark"

// A Reply is what came of [Guard.Run].
type Reply struct {
	// Text is for the model: the output of the tool or the reason for a denial,
	// and then any notice.
	Text     string
	Failed   bool     // the tool failed, or the call was denied
	HandBack bool     // see [Decision]
	ForUser  []string // a denial, and the notices that must not reach the model
}

// Run does for one call all that a harness has to: it checks the call, runs tool
// unless that is denied, and observes both. If the call is invalid, tool still
// runs, and the reply comes with the error.
func (g *Guard) Run(call waymark.ToolCall, tool func() (output string, failed bool)) (Reply, error) {
	decision := g.Check(call)
	_, invalid := g.Observe(call)
	var reply Reply
	outcome := waymark.Success
	if decision.Deny {
		reply, outcome = Reply{decision.Reason, true, decision.HandBack, []string{decision.UserText}}, waymark.Denied
	} else if reply.Text, reply.Failed = tool(); reply.Failed {
		outcome = waymark.Failure
	}
	if invalid != nil {
		return reply, invalid
	}
	notices, err := g.Observe(waymark.ToolResult{ID: call.ID, Outcome: outcome, Text: reply.Text})
	for _, notice := range notices {
		if notice.Delivery == ToModel {
			reply.Text += "\n\n" + notice.Text
		} else {
			reply.ForUser = append(reply.ForUser, notice.Text)
		}
	}
	return reply, err
}
