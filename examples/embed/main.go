// Command embed runs a fantasy agent with Waymark's guard round its tools, and
// prints a retrospective at the end. Its model is a script, so it needs no key;
// any other fantasy.LanguageModel can take its place.
package main

import (
	"context"
	"fmt"
	"io/fs"
	"log"
	"os"
	"testing/fstest"

	"charm.land/fantasy"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/guard"
	"github.com/waymark/waymark/retro"
)

func main() {
	answer, report, err := run(context.Background(), &scripted{ignores: 1}, guard.Block, "Which port do we use?")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s\n\n", answer)
	if err := report.WriteText(os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, model fantasy.LanguageModel, mode guard.Mode, prompt string) (string, *retro.Report, error) {
	session := waymark.Session{Header: waymark.Header{ID: "demo", Host: "fantasy"}}
	cfg := guard.DefaultConfig()
	cfg.Record = func(event waymark.Event) { session.Events = append(session.Events, event) }
	g, err := guard.New(session.Header, mode, cfg)
	if err != nil {
		return "", nil, err
	}

	w := &watcher{guard: g}
	files := fstest.MapFS{"config.yaml": {Data: []byte("port: 8080")}}
	agent := fantasy.NewAgent(model,
		fantasy.WithTools(guarded{readTool(files), w}),
		fantasy.WithPrepareStep(w.prepare),
		fantasy.WithStopConditions(fantasy.StepCountIs(10)))
	if _, err := g.Observe(waymark.UserMessage{Text: prompt}); err != nil {
		return "", nil, err
	}
	result, err := agent.Generate(ctx, fantasy.AgentCall{Prompt: prompt})
	if err != nil {
		return "", nil, err
	}
	if _, err := w.observeRejected(result.Steps); err != nil {
		return "", nil, err
	}
	report, err := retro.Analyze(session, retro.DefaultConfig())
	return result.Response.Content.Text(), report, err
}

func readTool(files fs.FS) fantasy.AgentTool {
	type input struct {
		Path string `json:"path"`
	}
	return fantasy.NewParallelAgentTool("read", "Read a file.", func(_ context.Context, in input, _ fantasy.ToolCall) (fantasy.ToolResponse, error) {
		data, err := fs.ReadFile(files, in.Path)
		if err != nil {
			return fantasy.NewTextErrorResponse(err.Error()), nil
		}
		return fantasy.NewTextResponse(string(data)), nil
	})
}
