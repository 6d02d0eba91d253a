// Command retro reviews a saved session of a coding agent. Run it with --help.
package main

import (
	"os"

	"github.com/waymark/waymark/internal/cmd/retrocmd"
	"github.com/waymark/waymark/internal/host/cli"
)

func main() {
	cli.TuneMemory()
	os.Exit(retrocmd.Run(cli.Process()))
}
