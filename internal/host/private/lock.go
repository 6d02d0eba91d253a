package private

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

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
	if err := acquire(ctx, lock); err != nil {
		file.Close()
		return nil, nil, fmt.Errorf("cannot lock it: %w", err)
	}
	return file, func() {
		file.Close()
		lock.Close()
	}, nil
}

// acquire sleeps until the lock is free. Hundreds of processes that polled for it would
// take the processor from the one that holds it.
func acquire(ctx context.Context, lock *flock.Flock) error {
	if locked, err := lock.TryLock(); locked || err != nil {
		return err
	}
	acquired := make(chan error)
	go func() {
		select {
		case acquired <- lock.Lock():
		case <-ctx.Done():
			lock.Close()
		}
	}()
	select {
	case err := <-acquired:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
