package sessions

import (
	"slices"

	"github.com/waymark/waymark/internal/format"
	"github.com/waymark/waymark/internal/format/known"
	"github.com/waymark/waymark/internal/host"
	"github.com/waymark/waymark/internal/host/claudecode"
	"github.com/waymark/waymark/internal/host/codex"
	"github.com/waymark/waymark/internal/host/dsh"
)

// Formats returns the known formats, each with its host's store if it has one.
func Formats() []format.Format {
	formats := known.Formats()
	for _, store := range []host.Store{dsh.Format{}, claudecode.Format{}, codex.Format{}} {
		i := slices.IndexFunc(formats, func(f format.Format) bool { return f.Name() == store.Name() })
		formats[i] = store
	}
	return formats
}
