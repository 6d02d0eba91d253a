package lesson

import (
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/shell"
)

// This file says what an invocation does.

func (v invocation) parsed() shell.Line { return shell.Parse(strings.Join(v.words[v.program:], " ")) }

// asksProgram matches the ending of a command that only asks a program about itself, whatever the program.
var asksProgram = containing(` (--?version|--help|list|info|doctor)$`)

func (v invocation) onlyReads() bool {
	effect := v.parsed().Effect
	return effect == shell.Inspects || effect == shell.Unknown && asksProgram(v.String())
}

// onlyBrowses reports whether the invocation reads, and gives no verdict that an option could change.
func (v invocation) onlyBrowses() bool {
	line := v.parsed()
	return line.Effect == shell.Inspects && line.Checks == nil
}

func (v invocation) checks(kind shell.CheckKind) bool {
	return slices.ContainsFunc(v.parsed().Checks, func(c shell.Check) bool { return c.Kind == kind })
}

// onlyChecks reports whether the invocation does nothing but build, check or read.
func (v invocation) onlyChecks() bool {
	line := v.parsed()
	return line.Effect == shell.Inspects || line.Checks != nil && line.Effect != shell.Changes
}
