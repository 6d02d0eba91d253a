package main

import (
	"context"
	"errors"

	"github.com/cloudwego/eino/compose"
	"github.com/cloudwego/eino/flow/agent/react"
	"github.com/cloudwego/eino/schema"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/guard"
)

// A watcher joins a guard to one eino agent. This file is all of the wiring.
type watcher struct {
	guard *guard.Guard
	step  int // numbers the model's responses, so that a batch is not taken for retries
}

// attach puts the guard round the invokable tools of an agent. It takes the place of the
// config's MessageModifier and UnknownToolsHandler.
func (w *watcher) attach(cfg *react.AgentConfig) {
	cfg.MessageModifier = func(_ context.Context, messages []*schema.Message) []*schema.Message {
		w.step++
		return messages
	}
	tools := &cfg.ToolsConfig
	tools.ToolCallMiddlewares = append(tools.ToolCallMiddlewares, compose.ToolMiddleware{Invokable: w.wrap})
	// A call of a tool that does not exist goes through no middleware.
	tools.UnknownToolsHandler = func(ctx context.Context, name, args string) (string, error) {
		return w.run(ctx, compose.GetToolCallID(ctx), name, args, func() (string, bool) {
			return "there is no tool named " + name, true
		})
	}
}

// wrap gives a tool's error to the model, where eino would end the run with it.
func (w *watcher) wrap(next compose.InvokableToolEndpoint) compose.InvokableToolEndpoint {
	return func(ctx context.Context, in *compose.ToolInput) (*compose.ToolOutput, error) {
		var interruption error
		text, err := w.run(ctx, in.CallID, in.Name, in.Arguments, func() (string, bool) {
			out, err := next(ctx, in)
			if _, pauses := compose.IsInterruptRerunError(err); pauses {
				interruption = err
				return "", false
			}
			if err != nil {
				return err.Error(), true
			}
			return out.Result, false
		})
		if interruption != nil {
			return nil, interruption
		}
		return &compose.ToolOutput{Result: text}, err
	}
}

func (w *watcher) run(ctx context.Context, id, name, args string, tool func() (string, bool)) (string, error) {
	call := waymark.ToolCall{Place: waymark.Place{Step: w.step}, ID: id, Tool: name, Args: args}
	reply, err := w.guard.Run(call, tool)
	if reply.HandBack {
		err = errors.Join(err, react.SetReturnDirectly(ctx))
	}
	return reply.Text, err
}
