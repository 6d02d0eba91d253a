// Command dsh builds the package that `dsh plugin add` installs, for one platform. Run it in a checkout:
//
//	go run ./examples/dsh [--os GOOS] [--arch GOARCH] [--out FILE.tgz]
package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/spf13/pflag"
)

const mainPackage = "github.com/waymark/waymark/examples/waymark"

//go:embed package.json cordis.patch.yml index.js sidecar.js
var sources embed.FS

type file struct {
	name     string
	contents []byte
}

func main() {
	goos := pflag.String("os", runtime.GOOS, "the GOOS of the machine that runs dsh")
	goarch := pflag.String("arch", runtime.GOARCH, "its GOARCH")
	out := pflag.String("out", "waymark-dsh.tgz", "the file to write")
	pflag.Parse()
	if err := run(*goos, *goarch, *out); err != nil {
		fmt.Fprintln(os.Stderr, "dsh:", err)
		os.Exit(2)
	}
	fmt.Printf("Wrote %s. Once it is added, leave it there: dsh reads it again whenever you add a plugin.\n", *out)
}

func run(goos, goarch, out string) error {
	if pflag.NArg() > 0 {
		return fmt.Errorf("unexpected argument %q (see --help)", pflag.Arg(0))
	}
	program, err := build(goos, goarch)
	if err != nil {
		return err
	}
	files, err := withSources(program)
	if err != nil {
		return err
	}
	packed, err := pack(files)
	if err != nil {
		return err
	}
	return os.WriteFile(out, packed, 0o600)
}

func build(goos, goarch string) (file, error) {
	dir, err := os.MkdirTemp("", "waymark-dsh")
	if err != nil {
		return file{}, err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "waymark")
	cmd := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w", "-o", path, mainPackage)
	cmd.Env = append(os.Environ(), "GOOS="+goos, "GOARCH="+goarch, "CGO_ENABLED=0")
	cmd.Stderr = os.Stderr
	if err := cmd.Run(); err != nil {
		return file{}, fmt.Errorf("go build: %w", err)
	}
	program := file{name: "bin/waymark"}
	if goos == "windows" {
		program.name += ".exe"
	}
	program.contents, err = os.ReadFile(path)
	return program, err
}

// withSources returns the files of the package. Its version is a hash of them, as dsh
// keeps the old files when a tarball is added again with the same version.
func withSources(program file) ([]file, error) {
	names, err := fs.Glob(sources, "*")
	if err != nil {
		return nil, err
	}
	files := []file{program}
	for _, name := range names {
		contents, err := sources.ReadFile(name)
		if err != nil {
			return nil, err
		}
		files = append(files, file{name, contents})
	}
	hash := sha256.New()
	for _, f := range files {
		hash.Write(f.contents)
	}
	version := fmt.Appendf(nil, `"0.0.0-h%.6x"`, hash.Sum(nil))
	for i, f := range files {
		if f.name == "package.json" {
			files[i].contents = bytes.Replace(f.contents, []byte(`"0.0.0"`), version, 1)
		}
	}
	return files, nil
}

func pack(files []file) ([]byte, error) {
	var packed bytes.Buffer
	zipped := gzip.NewWriter(&packed)
	archive := tar.NewWriter(zipped)
	for _, f := range files {
		header := &tar.Header{Name: "package/" + f.name, Mode: 0o644, Size: int64(len(f.contents))}
		if strings.HasPrefix(f.name, "bin/") {
			header.Mode = 0o755
		}
		if err := archive.WriteHeader(header); err != nil {
			return nil, err
		}
		if _, err := archive.Write(f.contents); err != nil {
			return nil, err
		}
	}
	err := errors.Join(archive.Close(), zipped.Close())
	return packed.Bytes(), err
}
