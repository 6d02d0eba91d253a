package sessions

import (
	"github.com/waymark/waymark/internal/host"
	"github.com/waymark/waymark/internal/host/claudecode"
	"github.com/waymark/waymark/internal/host/codex"
	"github.com/waymark/waymark/internal/host/dsh"
	"github.com/waymark/waymark/internal/host/neutral"
)

// Formats returns every format that the commands read.
func Formats() []host.Format {
	return []host.Format{neutral.Format{}, dsh.Format{}, claudecode.Format{}, codex.Format{}}
}
