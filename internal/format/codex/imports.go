package codex

import (
	"bytes"

	"github.com/waymark/waymark/internal/rawjson"
)

// importedTurn starts the id of each turn that was copied.
const importedTurn = "external-import-turn-"

// IsImported reports whether Codex copied a turn from another host.
func IsImported(turnID rawjson.Value) bool {
	return bytes.HasPrefix(turnID.Word(), []byte(importedTurn))
}

// importedTurns are inherited, as a fork's are, while the original is there to count them.
type importedTurns struct{ inherited, sought, hasOriginal bool }

func (t *importedTurns) follow(r *reader, turnID rawjson.Value) {
	imported := IsImported(turnID)
	if imported && !t.sought && len(r.chain) > 0 {
		t.sought = true
		t.hasOriginal = r.chain[len(r.chain)-1].HasOriginal(r.thread)
	}
	t.inherited = imported && t.hasOriginal
}
