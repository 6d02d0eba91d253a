// Command guard notices the loops of a coding agent. Run it with --help.
package main

import (
	"os"

	"github.com/waymark/waymark/internal/cmd/guardcmd"
	"github.com/waymark/waymark/internal/host/cli"
)

func main() { os.Exit(guardcmd.Run(cli.Process())) }
