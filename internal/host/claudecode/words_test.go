package claudecode

import (
	"slices"
	"strings"
)

// The host's own words and names, as its logs have them.
const (
	summaryOpening = "This session is being continued"
	rejection      = "The user doesn't want to proceed with this tool use."
	interruptMark  = "[Request interrupted"
	askUser        = "AskUserQuestion"
)

func hasAnyPrefix(s string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(s, prefix) })
}
