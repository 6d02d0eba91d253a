// Package claudecode reads the session logs of Claude Code.
package claudecode

import (
	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/format"
	"github.com/waymark/waymark/internal/rawjson"
)

// AgentPrefix starts the ID and the file name of a subagent.
const AgentPrefix = "agent-"

// Format is the log of Claude Code, in any release.
type Format struct {
	Files Files // nil for a stream
}

// Files is what the folder of a log shows.
type Files interface {
	// NamedFor returns the ID of the session for which the log's file is named.
	NamedFor() string
	// HasLog reports whether the log of a session lies beside this one.
	HasLog(session string) bool
}

// Name implements [format.Format].
func (Format) Name() string { return "claude-code" }

// Recognize implements [format.Format]. The log has no header and no format
// version, so the first record of the conversation stands for the header.
func (f Format) Recognize(value rawjson.Value) (waymark.Header, format.Match, error) {
	rec := index(value)
	hasSession := rec.session.Kind() == rawjson.String
	preamble := false
	switch string(value.Get("type").Word()) {
	case "user", "assistant", "system", "attachment":
		hasBody := rec.message.Get("content").Exists() || rec.attachment.Exists() || rec.subtype.Is("compact_boundary")
		hasID := hasSession || rec.uuid.Exists()
		if hasSession && rec.sidechain.Exists() || hasBody && hasID {
			return f.header(&rec), format.Begins, nil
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
		return waymark.Header{Created: format.Time(rec.timestamp)}, format.Preamble, nil
	}
	return waymark.Header{}, format.Foreign, nil
}

func (f Format) header(first *record) waymark.Header {
	header := waymark.Header{
		ID:      first.session.Text(),
		Host:    f.Name(),
		Cwd:     first.Get("cwd").Text(),
		Created: format.Time(first.timestamp),
	}
	if agent := first.Get("agentId").Text(); agent != "" && first.sidechain.True() {
		header.ID, header.Parent, header.Subagent = AgentPrefix+agent, header.ID, true
	} else if parent := first.Get("forkedFrom").Get("sessionId").Text(); parent != "" {
		header.Parent, header.Fork = parent, true
	}
	return header
}

// NewReader implements [format.Format].
func (f Format) NewReader(header waymark.Header) format.Reader {
	return &reader{header: header, history: history{files: f.Files, start: header.Created}}
}
