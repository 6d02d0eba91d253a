package main

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"charm.land/fantasy"
)

// scripted is a model that keeps reading the wrong file until it has been told
// so often enough.
type scripted struct {
	fantasy.LanguageModel      // only Generate is called
	ignores               int  // how many of Waymark's messages it disregards
	batch                 int  // how many copies of each call it adds to a response
	misnames              bool // it gets the name of the argument wrong, and not the file
	calls                 int
}

func (*scripted) Provider() string { return "example" }
func (*scripted) Model() string    { return "scripted" }

func (m *scripted) Generate(_ context.Context, call fantasy.Call) (*fantasy.Response, error) {
	prompt, err := json.Marshal(call.Prompt)
	if err != nil {
		return nil, err
	}
	if strings.Contains(string(prompt), "port: 8080") {
		return &fantasy.Response{Content: fantasy.ResponseContent{fantasy.TextContent{Text: "Port 8080."}}, FinishReason: fantasy.FinishReasonStop}, nil
	}
	input := `{"path":"config.yml"}`
	if m.misnames {
		input = `{"file":"config.yaml"}`
	}
	if strings.Count(string(prompt), "Waymark") > m.ignores {
		input = `{"path":"config.yaml"}`
	}
	response := &fantasy.Response{FinishReason: fantasy.FinishReasonToolCalls}
	for range m.batch + 1 {
		m.calls++
		response.Content = append(response.Content,
			fantasy.ToolCallContent{ToolCallID: fmt.Sprint(m.calls), ToolName: "read", Input: input})
	}
	return response, nil
}
