// Package messages reads the conversations that the APIs of OpenAI and Anthropic take:
// chat messages, content blocks and the items of the Responses API.
package messages

import (
	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/format"
	"github.com/waymark/waymark/internal/format/dialog"
	"github.com/waymark/waymark/internal/rawjson"
)

// Format is a sequence of messages, or a record that holds an array of them.
type Format struct{}

// Name implements [format.Format].
func (Format) Name() string { return "messages" }

// Recognize implements [format.Format].
func (Format) Recognize(record rawjson.Value) (waymark.Header, format.Match, error) {
	if isMessage(record) {
		return waymark.Header{Created: timeOf(record)}, format.Begins, nil
	}
	if _, list := conversation(record); !list.Exists() {
		return waymark.Header{}, format.Foreign, nil
	}
	id := dialog.Field(record, "session_id", "conversation_id", "instance_id", "task_id", "custom_id", "id")
	return waymark.Header{ID: dialog.Text(id), Cwd: record.Get("cwd").Text(), Created: timeOf(record)}, format.Begins, nil
}

// NewReader implements [format.Format].
func (Format) NewReader(waymark.Header) format.Reader { return &reader{} }

// conversation returns the array of messages in a record, and the object that holds it.
func conversation(record rawjson.Value) (holder, list rawjson.Value) {
	for _, holder := range [...]rawjson.Value{record, dialog.Field(record, "body", "request", "params")} {
		for _, key := range [...]string{"messages", "input", "traj"} {
			for item := range holder.Get(key).Items() {
				if isMessage(item) {
					return holder, holder.Get(key)
				}
			}
		}
	}
	return rawjson.Value{}, rawjson.Value{}
}

// isMessage asks for more than a role, which the records of many other formats have too.
func isMessage(v rawjson.Value) bool {
	v = unwrap(v)
	switch string(v.Get("role").Word()) {
	case "system", "developer", "user", "assistant", "tool", "function":
		return v.Get("content").Kind() != rawjson.Missing || dialog.Field(v, "tool_calls", "function_call").Exists()
	}
	return v.Get("type").Is("function_call") && v.Get("call_id").Exists()
}

// unwrap returns the message in a chat completion, or else v.
func unwrap(v rawjson.Value) rawjson.Value {
	for choice := range v.Get("choices").Items() {
		return dialog.First(choice.Get("message"), v)
	}
	return v
}
