package codex

import (
	"github.com/waymark/waymark/guard"
	"github.com/waymark/waymark/internal/host/hook"
	"github.com/waymark/waymark/internal/rawjson"
)

// Hooks is the host's hook protocol.
type Hooks struct{ Format }

var _ hook.Host = Hooks{}

func (Hooks) SettingsFile() string                    { return "hooks.json" }
func (Hooks) Events() []string                        { return nil }
func (Hooks) AfterInstall() (english, chinese string) { return "", "" }
func (Hooks) Sent(rawjson.Value) bool                 { return false }
func (Hooks) Channels(string) hook.Channels           { return hook.Channels{} }
func (Hooks) Translate(*hook.Call) guard.Decision     { return guard.Decision{} }
