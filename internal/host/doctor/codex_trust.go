package doctor

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"runtime"
	"strings"

	"github.com/waymark/waymark/internal/host/hook"
)

// Codex stores the hashes of what the user has approved, and an approval holds while they
// are the same. It does not document them, so a test compares ours with those of the host.

// A trust is what Codex stores for one hook.
type trust struct {
	Enabled  *bool
	Hook     string `toml:"trusted_hash"`
	Contents string `toml:"trusted_content_hash"`
}

// codexWait is the timeout of a hook that gives none, in seconds.
const codexWait = 600

func trustKey(source string, entry hook.Entry) string {
	return fmt.Sprintf("%s:%s:%d:%d", source, snakeCase(entry.Event), entry.Group, entry.Index)
}

func snakeCase(event string) string {
	return strings.ToLower(regexp.MustCompile(`\B[A-Z]`).ReplaceAllString(event, "_$0"))
}

// entryHash is that of the hook's JSON, with its keys sorted and its defaults filled in.
func entryHash(entry hook.Entry) string {
	handler := map[string]any{"async": false, "timeout": codexWait}
	_ = json.Unmarshal(entry.Hook.Bytes(), &handler) // it is an object, as it has a command
	if command, ok := handler["commandWindows"]; ok && runtime.GOOS == "windows" {
		handler["command"] = command
	}
	delete(handler, "commandWindows")
	group := map[string]any{"event_name": snakeCase(entry.Event), "hooks": []any{handler}}
	takesMatcher := entry.Event != "UserPromptSubmit" && entry.Event != "Stop"
	if entry.Matcher != "" && takesMatcher {
		group["matcher"] = entry.Matcher
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(group) // it came from JSON
	return fmt.Sprintf("sha256:%x", sha256.Sum256(bytes.TrimSpace(text.Bytes())))
}

// folderHash is that of the names and the contents in a plugin's folder.
func folderHash(root string) string {
	hash := sha256.New()
	write := func(label string, data []byte) {
		hash.Write(binary.LittleEndian.AppendUint64([]byte(label), uint64(len(data))))
		hash.Write(data)
	}
	_, _ = io.WriteString(hash, "codex-plugin-bundle-v1")
	folder := os.DirFS(root)
	// What cannot be read gives another hash, and Codex runs no such plugin either.
	_ = fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if name == "." {
			name = ""
		}
		write("", []byte(name))
		if entry.IsDir() {
			_, err = io.WriteString(hash, "directory")
			return err
		}
		data, err := fs.ReadFile(folder, name)
		write("file", data)
		return err
	})
	return fmt.Sprintf("sha256:%x", hash.Sum(nil))
}
