//go:build !unix

package private

import "io/fs"

func ownerOf(fs.FileInfo) owner { return owner{} }

func isHardLinked(fs.FileInfo) bool { return false }
