package guard

import (
	"errors"
	"slices"

	"github.com/waymark/waymark"
)

// A Reply is what came of [Guard.Run].
type Reply struct {
	// Text is for the model: Output, and then any notice that is for the model.
	Text     string
	Failed   bool     // the tool said by its outcome or exit code that it failed, or the call was denied
	HandBack bool     // see [Decision]
	ForUser  []string // a denial, and the notices that must not reach the model

	// Output and Notices are the parts of Text and ForUser, for a harness that keeps a
	// tool's output apart from what it tells the model.
	Output  string // of the tool, or the reason for a denial
	Notices []Notice
}

// Run does for one call all that a harness has to: it checks the call, runs tool
// unless that is denied, and observes both. If the call is invalid, tool still
// runs, and the reply comes with the error.
func (g *Guard) Run(call waymark.ToolCall, tool func() (output string, failed bool)) (Reply, error) {
	if tool == nil {
		return Reply{}, errors.New("no tool to run")
	}
	return g.RunResult(call, func() waymark.ToolResult {
		output, failed := tool()
		if failed {
			return waymark.ToolResult{Text: output, Outcome: waymark.Failure}
		}
		return waymark.ToolResult{Text: output, Outcome: waymark.Success}
	})
}

// RunResult is [Guard.Run] for a tool that has more to say, such as an exit code or the
// images that it returned. The ID of the result is filled in.
func (g *Guard) RunResult(call waymark.ToolCall, tool func() waymark.ToolResult) (Reply, error) {
	if tool == nil {
		return Reply{}, errors.New("no tool to run")
	}
	decision := g.Check(call)
	ofCall, err := g.Observe(call)
	reply := Reply{HandBack: decision.HandBack}
	result := waymark.ToolResult{Outcome: waymark.Denied, Text: decision.Reason}
	if decision.Deny {
		reply.ForUser = []string{decision.UserText}
	} else {
		result = tool()
	}
	result.ID = call.ID
	reply.Output, reply.Text = result.Text, result.Text
	exited := result.Outcome == "" && result.ExitCode != nil && *result.ExitCode != 0
	reply.Failed = exited || result.Outcome == waymark.Failure || result.Outcome == waymark.Denied
	if err != nil {
		return reply, err
	}
	ofResult, err := g.Observe(result)
	reply.Notices = slices.Concat(ofCall, ofResult)
	for _, notice := range reply.Notices {
		if notice.Delivery == ToModel {
			reply.Text += "\n\n" + notice.Text
		} else {
			reply.ForUser = append(reply.ForUser, notice.Text)
		}
	}
	return reply, err
}
