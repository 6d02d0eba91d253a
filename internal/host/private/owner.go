package private

import (
	"io/fs"
	"os"
)

// An owner is the user and group of a file, on a system that has them.
type owner struct {
	known       bool
	user, group int
}

// SameOwner reports whether two folders are one user's. One that anybody may add to,
// as /tmp, is nobody's.
func SameOwner(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA != nil || errB != nil || infoA.Mode()&fs.ModeSticky != 0 {
		return false
	}
	return ownerOf(infoA).user == ownerOf(infoB).user
}

// give hands a file to o, if it is another's.
func (o owner) give(path string) error {
	info, err := os.Lstat(path)
	if err != nil || ownerOf(info) == o || !o.known {
		return err
	}
	return os.Lchown(path, o.user, o.group)
}
