package main

import (
	"context"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const maxCalls = 10

func read(key, path string) *mcp.CallToolParams {
	return &mcp.CallToolParams{Name: "read", Arguments: map[string]string{key: path}}
}

// converse plays a model that repeats a mistake until Waymark tells it so. It returns
// the server's answers.
func converse(ctx context.Context, server *mcp.Server, mistake *mcp.CallToolParams) ([]string, error) {
	serverEnd, clientEnd := mcp.NewInMemoryTransports()
	if _, err := server.Connect(ctx, serverEnd, nil); err != nil {
		return nil, err
	}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "scripted", Version: "1"}, nil).Connect(ctx, clientEnd, nil)
	if err != nil {
		return nil, err
	}
	defer session.Close()

	var answers []string
	call := mistake
	for range maxCalls {
		answer := textOf(session.CallTool(ctx, call))
		answers = append(answers, answer)
		if strings.Contains(answer, "port: 8080") {
			break
		}
		if strings.Contains(answer, "Waymark") {
			call = read("path", "config.yaml")
		}
	}
	return answers, nil
}

func textOf(result *mcp.CallToolResult, err error) string {
	if err != nil {
		return err.Error()
	}
	var blocks []string
	for _, content := range result.Content {
		if text, ok := content.(*mcp.TextContent); ok {
			blocks = append(blocks, text.Text)
		}
	}
	return strings.Join(blocks, "\n")
}
