package main

import (
	"context"
	"crypto/sha256"
	"fmt"
	"strconv"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/guard"
)

// guarded puts the guard round every tool of a server. This file is all of the wiring.
// A guard follows one agent, so make a server and a guard for each client.
//
// A server sees neither the user's messages nor the client's other tools, after which
// a retry may be right. So use guard.Warn here, and not guard.Block.
func guarded(g *guard.Guard) mcp.Middleware {
	var calls atomic.Int64
	return func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
			c, ok := request.(*mcp.CallToolRequest)
			if !ok || c.Params == nil {
				return next(ctx, method, request)
			}
			id := strconv.FormatInt(calls.Add(1), 10)
			call := waymark.ToolCall{ID: id, Tool: c.Params.Name, Args: string(c.Params.Arguments)}
			var result mcp.Result
			var err error
			// The guard's only error is for a call with no name, which the server refuses too.
			reply, _ := g.RunResult(call, func() waymark.ToolResult {
				result, err = next(ctx, method, request)
				return describe(result, err)
			})
			return withNotices(result, err, reply)
		}
	}
}

func describe(result mcp.Result, err error) waymark.ToolResult {
	if err != nil {
		return waymark.ToolResult{Outcome: waymark.Failure, Text: err.Error()}
	}
	answer, ok := result.(*mcp.CallToolResult)
	if !ok {
		return waymark.ToolResult{Outcome: waymark.Unknown}
	}
	described := waymark.ToolResult{Outcome: waymark.Success}
	if answer.IsError {
		described.Outcome = waymark.Failure
	}
	for _, content := range answer.Content {
		switch content := content.(type) {
		case *mcp.TextContent:
			described.Text += content.Text
		case *mcp.ImageContent:
			described.Images = append(described.Images, fmt.Sprintf("%x", sha256.Sum256(content.Data)))
		}
	}
	return described
}

// withNotices gives each notice a block of its own, and leaves the tool's output as it is.
func withNotices(result mcp.Result, err error, reply guard.Reply) (mcp.Result, error) {
	if result == nil && err == nil { // it was denied
		return &mcp.CallToolResult{IsError: true, Content: []mcp.Content{&mcp.TextContent{Text: reply.Output}}}, nil
	}
	for _, notice := range reply.Notices {
		if notice.Delivery != guard.ToModel {
			continue
		}
		if err != nil {
			err = fmt.Errorf("%w\n\n%s", err, notice.Text)
		} else if answer, ok := result.(*mcp.CallToolResult); ok {
			answer.Content = append(answer.Content, &mcp.TextContent{Text: notice.Text})
		}
	}
	return result, err
}
