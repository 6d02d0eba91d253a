package main

import (
	"context"
	"errors"

	"charm.land/fantasy"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/guard"
)

// guarded is a tool with the guard round it. This file is all of the wiring.
type guarded struct {
	fantasy.AgentTool
	guard *guard.Guard
	step  *int // numbers the model's responses, so that a batch is not taken for retries
}

func (t guarded) Run(ctx context.Context, c fantasy.ToolCall) (r fantasy.ToolResponse, err error) {
	call := waymark.ToolCall{Place: waymark.Place{Step: *t.step}, ID: c.ID, Tool: c.Name, Args: c.Input}
	reply, invalid := t.guard.Run(call, func() (string, bool) {
		r, err = t.AgentTool.Run(ctx, c)
		return r.Content, r.IsError || err != nil
	})
	r.Content, r.IsError, r.StopTurn = reply.Text, reply.Failed, r.StopTurn || reply.HandBack
	return r, errors.Join(err, invalid)
}
