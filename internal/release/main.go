// Command release lays out the tree from which the hosts install Waymark, from what
// GoReleaser has built. Run it at the top of a checkout:
//
//	go run ./internal/release dist FOLDER
//
// The one tree is the marketplace and the plugin of both Claude Code and Codex, and the
// package of dsh, so that each platform's program is stored once.
package main

import (
	"errors"
	"fmt"
	"os"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(2)
	}
}

func run(args []string) error {
	if len(args) != 2 {
		return errors.New("expected GoReleaser's dist folder, and an empty folder for the tree")
	}
	built, err := readDist(args[0])
	if err != nil {
		return err
	}
	files, err := layOut(os.DirFS("."), built)
	if err != nil {
		return err
	}
	if err := files.write(args[1]); err != nil {
		return err
	}
	fmt.Printf("Wrote the plugins of version %s to %s\n", built.version, args[1])
	return nil
}
