// Command eino runs an eino ReAct agent with Waymark's guard round its tools, and prints
// a retrospective at the end. Its model is a script, so it needs no key; any other
// model.ToolCallingChatModel can take its place.
package main

import (
	"context"
	"fmt"
	"io/fs"
	"log"
	"os"
	"testing/fstest"

	"github.com/cloudwego/eino/components/model"
	"github.com/cloudwego/eino/components/tool"
	"github.com/cloudwego/eino/components/tool/utils"
	"github.com/cloudwego/eino/flow/agent/react"
	"github.com/cloudwego/eino/schema"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/guard"
	"github.com/waymark/waymark/retro"
)

func main() {
	answer, report, err := run(context.Background(), &scripted{mistake: wrongFile, ignores: 1}, "Which port do we use?")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s\n\n", answer)
	if err := report.WriteText(os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, chat model.ToolCallingChatModel, prompt string) (string, *retro.Report, error) {
	session := waymark.Session{Header: waymark.Header{ID: "demo", Host: "eino"}}
	cfg := guard.DefaultConfig()
	cfg.Record = func(event waymark.Event) { session.Events = append(session.Events, event) }
	g, err := guard.New(session.Header, guard.Block, cfg)
	if err != nil {
		return "", nil, err
	}
	agent, err := newAgent(ctx, chat, g)
	if err != nil {
		return "", nil, err
	}
	if _, err := g.Observe(waymark.UserMessage{Text: prompt}); err != nil {
		return "", nil, err
	}
	answer, err := agent.Generate(ctx, []*schema.Message{schema.UserMessage(prompt)})
	if err != nil {
		return "", nil, err
	}
	report, err := retro.Analyze(session, retro.DefaultConfig())
	return answer.Content, report, err
}

func newAgent(ctx context.Context, chat model.ToolCallingChatModel, g *guard.Guard) (*react.Agent, error) {
	read, err := readTool(fstest.MapFS{"config.yaml": {Data: []byte("port: 8080")}})
	if err != nil {
		return nil, err
	}
	cfg := &react.AgentConfig{ToolCallingModel: chat, MaxStep: 20}
	cfg.ToolsConfig.Tools = []tool.BaseTool{read}
	w := &watcher{guard: g}
	w.attach(cfg)
	return react.NewAgent(ctx, cfg)
}

func readTool(files fs.FS) (tool.InvokableTool, error) {
	type input struct {
		Path string `json:"path"`
	}
	return utils.InferTool("read", "Read a file.", func(_ context.Context, in input) (string, error) {
		data, err := fs.ReadFile(files, in.Path)
		return string(data), err
	})
}
