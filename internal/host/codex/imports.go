package codex

import (
	"encoding/json"
	"path/filepath"
	"strings"

	"github.com/waymark/waymark/internal/format/codex"
	"github.com/waymark/waymark/internal/host"
	"github.com/waymark/waymark/internal/jsonl"
)

// importsFile, in Codex's home, pairs the sessions of other hosts with their copies.
const importsFile = "external_agent_session_imports.json"

// imports returns the path of each original, by the thread that is its copy.
func imports(home string) map[string]string {
	var file struct {
		Records []struct {
			Source string `json:"source_path"`
			Thread string `json:"imported_thread_id"`
		}
	}
	// If the file cannot be read, each copy counts as a session of its own.
	text, _, err := host.OpenRegular(filepath.Join(home, importsFile))
	if err != nil {
		return nil
	}
	defer text.Close()
	if json.NewDecoder(text).Decode(&file) != nil {
		return nil
	}
	sources := map[string]string{}
	for _, record := range file.Records {
		sources[record.Thread] = record.Source
	}
	return sources
}

// Copies implements [host.Importer]. A copy in which the user has gone on is a session of its own.
func (Format) Copies(home string) map[string][]string {
	sources := imports(home)
	if len(sources) == 0 {
		return nil
	}
	copies := map[string][]string{}
	// The search for logs reports a folder that cannot be read.
	_ = walk(filepath.Join(home, liveFolder), dateDepth, func(file rollout) {
		if source, ok := sources[file.thread]; ok && endsInImportedTurn(file.path) {
			original := strings.TrimSuffix(source[strings.LastIndexAny(source, `/\`)+1:], ".jsonl")
			copies[original] = append(copies[original], file.thread)
		}
	})
	return copies
}

func endsInImportedTurn(path string) (imported bool) {
	file, _, err := host.OpenRegular(path)
	if err != nil {
		return false
	}
	defer file.Close()
	for record := range jsonl.NewScanner(file).All() {
		if payload := record.Get("payload"); payload.Get("type").Is("task_started") {
			imported = codex.IsImported(payload.Get("turn_id"))
		}
	}
	return imported
}
