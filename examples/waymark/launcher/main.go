// Command launcher is bin/waymark.exe in the plugins: it runs the build of waymark for this
// machine, as the script bin/waymark does elsewhere. It cannot be a batch file, because
// the hosts start it without a shell.
package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
)

func main() {
	// Ctrl-C reaches the program too, which decides whether to stop.
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	launcher, err := os.Executable()
	if err == nil {
		program := exec.Command(programFor(launcher, os.Getenv("PROCESSOR_IDENTIFIER")), os.Args[1:]...)
		program.Stdin, program.Stdout, program.Stderr = os.Stdin, os.Stdout, os.Stderr
		err = program.Run()
	}
	os.Exit(exitCode(err, os.Args[1:]))
}

// programFor goes by the processor's description, as under emulation
// PROCESSOR_ARCHITECTURE names the launcher's own architecture.
func programFor(launcher, processor string) string {
	platform := "windows-amd64"
	if strings.HasPrefix(processor, "ARM") {
		platform = "windows-arm64"
	}
	return filepath.Join(filepath.Dir(launcher), "..", "libexec", platform, "waymark.exe")
}

func exitCode(err error, args []string) int {
	exit, ran := errors.AsType[*exec.ExitError](err)
	isHook := len(args) >= 2 && args[0] == "guard" && args[1] == "hook"
	switch {
	case err == nil:
		return 0
	case !ran:
		fmt.Fprintln(os.Stderr, "waymark:", err)
		return 1
	case isHook: // a crash of the Go runtime exits with 2, which would deny the agent's call
		return 1
	}
	return exit.ExitCode()
}
