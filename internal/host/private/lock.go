package private

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/gofrs/flock"
)

// OpenLocked opens or creates a plain file to read and write, with any further
// flags, once no other process has it open this way. release closes it.
func (d *Dir) OpenLocked(ctx context.Context, name string, flags int) (file *os.File, release func(), err error) {
	if err := d.checkPlain(name); err != nil {
		return nil, nil, err
	}
	file, err = d.root.OpenFile(name, os.O_RDWR|os.O_CREATE|flags, 0o600)
	if err != nil {
		return nil, nil, err
	}
	// On Windows a lock keeps even this process's other handles from the file.
	path := filepath.Join(d.path, name)
	if runtime.GOOS == "windows" {
		path += ".lock"
	}
	lock := flock.New(path)
	if _, err := lock.TryLockContext(ctx, time.Millisecond); err != nil {
		file.Close()
		return nil, nil, fmt.Errorf("cannot lock it: %w", err)
	}
	return file, func() {
		file.Close()
		lock.Close()
	}, nil
}
