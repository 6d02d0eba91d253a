// Command compaction shows which of the user's instructions each compaction of a
// session kept or lost. Run it with --help.
package main

import (
	"os"

	"github.com/waymark/waymark/internal/cmd/compactioncmd"
	"github.com/waymark/waymark/internal/host/cli"
)

func main() {
	cli.TuneMemory()
	os.Exit(compactioncmd.Run(cli.Process()))
}
