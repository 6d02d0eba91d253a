package main

import (
	"context"
	"strconv"
	"strings"

	"github.com/cloudwego/eino/components/model"
	"github.com/cloudwego/eino/schema"
)

var (
	wrongFile = schema.FunctionCall{Name: "read", Arguments: `{"path":"config.yml"}`}
	rightFile = schema.FunctionCall{Name: "read", Arguments: `{"path":"config.yaml"}`}
)

// scripted is a model that repeats a mistake until it has been told so often enough.
type scripted struct {
	model.ToolCallingChatModel // Stream is never called

	mistake schema.FunctionCall
	ignores int // how many of Waymark's messages it disregards
	batch   int // how many copies of each call it adds to a response
	calls   int
}

func (m *scripted) WithTools([]*schema.ToolInfo) (model.ToolCallingChatModel, error) { return m, nil }

func (m *scripted) Generate(_ context.Context, messages []*schema.Message, _ ...model.Option) (*schema.Message, error) {
	told := 0
	for _, message := range messages {
		if strings.Contains(message.Content, "port: 8080") {
			return schema.AssistantMessage("Port 8080.", nil), nil
		}
		told += strings.Count(message.Content, "Waymark")
	}
	function := m.mistake
	if told > m.ignores {
		function = rightFile
	}
	var calls []schema.ToolCall
	for range m.batch + 1 {
		m.calls++
		calls = append(calls, schema.ToolCall{ID: strconv.Itoa(m.calls), Function: function})
	}
	return schema.AssistantMessage("", calls), nil
}
