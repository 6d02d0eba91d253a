// Command retro reviews a saved session of a coding agent.
package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/pflag"

	"github.com/waymark/waymark/internal/host"
	"github.com/waymark/waymark/internal/host/sessions"
	"github.com/waymark/waymark/internal/inert"
	"github.com/waymark/waymark/retro"
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "retro:", inert.Line(err.Error()))
		os.Exit(2)
	}
}

func run() error {
	asJSON := pflag.Bool("json", false, "print the report as JSON")
	if pflag.Parse(); pflag.NArg() != 1 {
		return errors.New("name one log")
	}
	log, err := host.Open(pflag.Arg(0), sessions.Formats()...)
	if err != nil {
		return err
	}
	defer log.Close()
	report, err := retro.AnalyzeStream(log.Header, log.Events(), retro.DefaultConfig())
	if err != nil {
		return err
	}
	if *asJSON {
		return report.WriteJSON(os.Stdout)
	}
	return report.WriteText(os.Stdout)
}
