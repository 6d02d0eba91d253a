//go:build unix

package instructions

import (
	"fmt"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/waymark/waymark/internal/host/cli"
)

func TestAFIFOIsNotOpened(t *testing.T) {
	root := t.TempDir()
	if err := syscall.Mkfifo(filepath.Join(root, "AGENTS.md"), 0o600); err != nil {
		t.Skip(err)
	}
	files, problems := Load(cli.Env{Cwd: root, Getenv: noVariables}, root)
	if len(files) != 1 || !files[0].ReadOnly || !strings.Contains(fmt.Sprint(problems), "AGENTS.md: it is not a plain file") {
		t.Errorf("got %+v, %v", files, problems)
	}
}
