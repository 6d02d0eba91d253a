// Package claudecode finds and reads the session logs of Claude Code.
package claudecode

import (
	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/host"
	"github.com/waymark/waymark/internal/rawjson"
)

// agentPrefix starts the ID and the file name of a subagent.
const agentPrefix = "agent-"

// Format is the log of Claude Code, in any release.
type Format struct{}

var _ host.Store = Format{}

// Name implements [host.Format].
func (Format) Name() string { return "claude-code" }

// Recognize implements [host.Format]. The log has no header and no format
// version, so the first record of the conversation stands for the header.
func (f Format) Recognize(value rawjson.Value) (waymark.Header, host.Match, error) {
	rec := index(value)
	hasSession := rec.session.Kind() == rawjson.String
	preamble := false
	switch string(value.Get("type").Word()) {
	case "user", "assistant", "system", "attachment":
		hasBody := rec.message.Get("content").Exists() || rec.attachment.Exists() || rec.subtype.Is("compact_boundary")
		if hasSession && rec.sidechain.Exists() || hasBody && (hasSession || rec.uuid.Exists()) {
			return f.header(&rec), host.Begins, nil
		}
	case "summary":
		preamble = value.Get("leafUuid").Exists()
	case "file-history-snapshot", "file-history-delta":
		preamble = value.Get("messageId").Exists()
	case "progress", "queue-operation", "last-prompt", "mode", "permission-mode", "ai-title", "custom-title",
		"agent-name", "pr-link", "bridge-session", "atis-latch", "tools-used", "cost-state",
		"api-request", "api-request-route", "api-request-shape", "api-request-blob":
		preamble = hasSession
	}
	if preamble {
		return waymark.Header{Created: host.Time(rec.timestamp)}, host.Preamble, nil
	}
	return waymark.Header{}, host.Foreign, nil
}

func (f Format) header(first *record) waymark.Header {
	header := waymark.Header{
		ID:      first.session.Text(),
		Host:    f.Name(),
		Cwd:     first.Get("cwd").Text(),
		Created: host.Time(first.timestamp),
	}
	if agent := first.Get("agentId").Text(); agent != "" && first.sidechain.True() {
		header.ID, header.Parent, header.Subagent = agentPrefix+agent, header.ID, true
	} else if parent := first.Get("forkedFrom").Get("sessionId").Text(); parent != "" {
		header.Parent, header.Fork = parent, true
	}
	return header
}

// Admit implements [host.Format]. Claude Code has no archive.
func (Format) Admit(string, waymark.Header) error { return nil }

// NewReader implements [host.Format].
func (Format) NewReader(path string, header waymark.Header) host.Reader {
	return &reader{header: header, history: history{path: path, start: header.Created}}
}
