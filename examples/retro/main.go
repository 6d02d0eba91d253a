// Command retro reviews a saved session of a coding agent. Run it with --help.
package main

import (
	"os"

	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/host/retrocmd"
)

func main() {
	cli.TuneMemory()
	os.Exit(retrocmd.Run(cli.Process()))
}
