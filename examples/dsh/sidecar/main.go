// Command sidecar is the process that the dsh plugin starts and talks to.
package main

import (
	"os"
	"os/signal"

	"github.com/waymark/waymark/internal/cmd/sidecar"
	"github.com/waymark/waymark/internal/host/cli"
)

func main() {
	signal.Ignore(os.Interrupt) // Ctrl-C is for dsh, which then closes the input
	sidecar.Serve(cli.Process())
}
