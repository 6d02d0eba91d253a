// Package known lists the formats that the commands and package transcript read.
package known

import (
	"github.com/waymark/waymark/internal/format"
	"github.com/waymark/waymark/internal/format/atif"
	"github.com/waymark/waymark/internal/format/claudecode"
	"github.com/waymark/waymark/internal/format/codex"
	"github.com/waymark/waymark/internal/format/dsh"
	"github.com/waymark/waymark/internal/format/messages"
	"github.com/waymark/waymark/internal/format/neutral"
)

// Formats returns every format, in the order in which they are shown a record.
func Formats() []format.Format {
	return []format.Format{
		neutral.Format{}, dsh.Format{}, claudecode.Format{}, codex.Format{},
		atif.Format{}, messages.Format{}, // last, as a host's own records may hold messages
	}
}
