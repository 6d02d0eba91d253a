// Package corpus locates the evaluation data for tests. The data is not
// redistributable, so it lives in a folder named shared beside the checkout.
package corpus

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// Path returns the path of name inside the data folder, and skips the test if
// it is not there.
func Path(tb testing.TB, name string) string {
	tb.Helper()
	_, file, _, _ := runtime.Caller(0)
	path := filepath.Join(filepath.Dir(file), "..", "..", "..", "shared", filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		tb.Skipf("no evaluation data: %v", err)
	}
	return path
}

// Glob returns the files inside the folder dir of the data that match pattern.
// It skips the test without the folder, and fails it if nothing matches.
func Glob(tb testing.TB, dir, pattern string) []string {
	tb.Helper()
	paths, err := filepath.Glob(filepath.Join(Path(tb, dir), filepath.FromSlash(pattern)))
	if err != nil || len(paths) == 0 {
		tb.Fatalf("no %s in %s (%v)", pattern, dir, err)
	}
	return paths
}

// Unpack returns the content of a gzip file.
func Unpack(tb testing.TB, path string) []byte {
	tb.Helper()
	packed, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	r, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		tb.Fatal(err)
	}
	data, err := io.ReadAll(r)
	if err != nil {
		tb.Fatal(err)
	}
	return data
}
