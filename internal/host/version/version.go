// Package version tells which build of Waymark is running.
package version

import (
	"runtime/debug"
	"strings"
)

// Version is set in a release, with -ldflags "-X .../internal/host/version.Version=1.2.3".
var Version string

// String returns the version of a release, or else that which Go recorded in the program.
func String() string {
	if Version != "" {
		return Version
	}
	info, ok := debug.ReadBuildInfo()
	if !ok || !strings.HasPrefix(info.Main.Version, "v") {
		return "devel"
	}
	return strings.TrimPrefix(info.Main.Version, "v")
}
