// Package cli is what the commands share: their surroundings as a value, so that
// tests and the dsh sidecar run them in-process, and the way that they end.
package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"syscall"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/redact"
)

// Env is everything that a command takes from its process.
type Env struct {
	Args           []string // without the name of the program
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Getenv         func(string) string
	Cwd            string // absolute, or empty if there is none
	Home           string // the user's, or empty if there is none
	// Admit is set by a host that serves the command, and says which sessions it may read.
	Admit func(waymark.Header) error
	// Session is the ID of the session that runs the command. Left empty, it
	// comes from the hosts' environment variables.
	Session string
	// Prefix is what the user types before "retro", "guard" or "compaction": "waymark ",
	// "/waymark " in a chat, or nothing where each is a program of its own.
	Prefix string
	// Program is the name by which the process was started.
	Program string
}

// Process returns the surroundings of this process.
func Process() Env {
	// Either may be missing, which matters only to the commands that need it.
	cwd, _ := os.Getwd()
	home, _ := os.UserHomeDir()
	return Env{
		Program: os.Args[0], Args: os.Args[1:], Getenv: os.Getenv, Cwd: cwd, Home: home,
		Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr,
	}
}

// A Detailed error has lines to show under its message.
type Detailed interface {
	error
	Details() []string
}

// Warn prints err as plain text on standard error.
func (e Env) Warn(command string, err error) {
	fmt.Fprintf(e.Stderr, "%s: %s\n", command, redact.Secrets(redact.Line(err.Error())))
	if detailed, ok := errors.AsType[Detailed](err); ok {
		for _, line := range detailed.Details() {
			fmt.Fprintf(e.Stderr, "  %s\n", redact.Secrets(redact.Line(line)))
		}
	}
}

// Exit prints err and returns the exit code. A reader that has seen enough and
// closed the pipe is not an error.
func (e Env) Exit(command string, err error) int {
	if err == nil || errors.Is(err, syscall.EPIPE) {
		return 0
	}
	e.Warn(command, err)
	return 2
}

// Sessions returns the ID of the session that runs the command, or several if one host runs inside another.
func (e Env) Sessions() (ids []string) {
	if e.Session != "" {
		return []string{e.Session}
	}
	for _, name := range [...]string{"DSH_SESSION_ID", "CLAUDE_CODE_SESSION_ID", "CODEX_THREAD_ID"} {
		if id := e.Getenv(name); id != "" {
			ids = append(ids, id)
		}
	}
	return ids
}

// IsTerminal reports whether a standard stream is a terminal or another device.
func IsTerminal(stream any) bool {
	file, ok := stream.(fs.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&fs.ModeCharDevice != 0
}
