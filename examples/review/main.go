// Command review prints the retrospective of a log on standard input: one of Claude Code,
// Codex or dsh, a message array, an ATIF trajectory or a neutral log. It uses the public
// API alone.
package main

import (
	"io"
	"log"
	"os"

	"github.com/waymark/waymark/retro"
	"github.com/waymark/waymark/retro/transcript"
)

func main() {
	if err := review(os.Stdin, os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func review(in io.Reader, out io.Writer) error {
	header, events, err := transcript.Read(in)
	if err != nil {
		return err
	}
	report, err := retro.AnalyzeStream(header, events, retro.DefaultConfig())
	if err != nil {
		return err
	}
	return report.WriteText(out)
}
