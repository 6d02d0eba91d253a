// Command mcp runs an MCP server with Waymark's guard round its tools. Its client is a
// script in the same process, so it needs no key and no network. To serve a real client,
// call server.Run(ctx, &mcp.StdioTransport{}) in place of converse.
package main

import (
	"context"
	"fmt"
	"io/fs"
	"log"
	"strings"
	"testing/fstest"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/guard"
)

func main() {
	server, err := newServer()
	if err != nil {
		log.Fatal(err)
	}
	answers, err := converse(context.Background(), server, read("path", "config.yml"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(strings.Join(answers, "\n"))
}

func newServer() (*mcp.Server, error) {
	cfg := guard.DefaultConfig()
	// The server hears of no user's message, so to the guard the whole session is one
	// turn, which would get only one notice.
	cfg.Live.NoBudget = true
	g, err := guard.New(waymark.Header{Host: "mcp"}, guard.Warn, cfg)
	if err != nil {
		return nil, err
	}
	server := mcp.NewServer(&mcp.Implementation{Name: "files", Version: "1"}, nil)
	server.AddReceivingMiddleware(guarded(g))
	mcp.AddTool(server, &mcp.Tool{Name: "read", Description: "Read a file."}, readFile)
	return server, nil
}

var files = fstest.MapFS{"config.yaml": {Data: []byte("port: 8080")}}

type readInput struct {
	Path string `json:"path"`
}

func readFile(_ context.Context, _ *mcp.CallToolRequest, in readInput) (*mcp.CallToolResult, any, error) {
	data, err := fs.ReadFile(files, in.Path)
	if err != nil {
		return nil, nil, err
	}
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: string(data)}}}, nil, nil
}
