// Command waymark is retro, guard and compaction in one program. Run it with --help.
package main

import (
	"os"

	"github.com/waymark/waymark/internal/cmd/waymarkcmd"
	"github.com/waymark/waymark/internal/host/cli"
)

func main() { os.Exit(waymarkcmd.Run(cli.Process())) }
