package main

import (
	"context"
	"errors"
	"slices"

	"charm.land/fantasy"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/guard"
)

// A watcher joins a guard to one fantasy agent. This file is all of the wiring.
type watcher struct {
	guard *guard.Guard
	step  int // numbers the model's responses, so that a batch is not taken for retries
}

// guarded is a tool with the guard round it.
type guarded struct {
	fantasy.AgentTool
	watcher *watcher
}

func (t guarded) Run(ctx context.Context, c fantasy.ToolCall) (r fantasy.ToolResponse, err error) {
	reply, invalid := t.watcher.guard.Run(t.watcher.call(c.ID, c.Name, c.Input), func() (string, bool) {
		r, err = t.AgentTool.Run(ctx, c)
		return r.Content, r.IsError || err != nil
	})
	r.Content, r.IsError = reply.Text, reply.Failed
	r.StopTurn = r.StopTurn || reply.HandBack
	return r, errors.Join(err, invalid)
}

func (w *watcher) call(id, tool, args string) waymark.ToolCall {
	return waymark.ToolCall{Place: waymark.Place{Step: w.step}, ID: id, Tool: tool, Args: args}
}

// prepare runs before each request. A call with invalid arguments, or of a tool that does
// not exist, is answered by fantasy and reaches no tool, so the guard hears of it here.
func (w *watcher) prepare(
	ctx context.Context, o fantasy.PrepareStepFunctionOptions,
) (context.Context, fantasy.PrepareStepResult, error) {
	var prepared fantasy.PrepareStepResult
	notices, err := w.observeRejected(o.Steps)
	if len(notices) > 0 {
		prepared.Messages = slices.Clone(o.Messages)
	}
	for _, notice := range notices {
		if notice.Delivery == guard.ToModel {
			prepared.Messages = append(prepared.Messages, fantasy.NewUserMessage(notice.Text))
		}
	}
	w.step++
	return ctx, prepared, err
}

// observeRejected reports the invalid calls of the last step. Call it once more when the
// agent has ended, since no request follows its last step.
func (w *watcher) observeRejected(steps []fantasy.StepResult) ([]guard.Notice, error) {
	if len(steps) == 0 {
		return nil, nil
	}
	var notices []guard.Notice
	for _, c := range steps[len(steps)-1].Content.ToolCalls() {
		if !c.Invalid {
			continue
		}
		if _, err := w.guard.Observe(w.call(c.ToolCallID, c.ToolName, c.Input)); err != nil {
			return nil, err
		}
		result := waymark.ToolResult{ID: c.ToolCallID, Outcome: waymark.Failure, Text: c.ValidationError.Error()}
		raised, err := w.guard.Observe(result)
		if err != nil {
			return nil, err
		}
		notices = append(notices, raised...)
	}
	return notices, nil
}
