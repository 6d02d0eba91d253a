// Command dsh builds the package that `dsh plugin add` installs. Run it in a checkout:
//
//	go run ./examples/dsh [--os GOOS] [--arch GOARCH] [--out FILE.tgz]
package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"github.com/spf13/pflag"
)

//go:embed package.json cordis.patch.yml index.js sidecar.js
var plugin embed.FS

func main() {
	goos := pflag.String("os", runtime.GOOS, "the GOOS of the machine that runs dsh")
	goarch := pflag.String("arch", runtime.GOARCH, "its GOARCH")
	out := pflag.String("out", "waymark-dsh.tgz", "the file to write")
	pflag.Parse()
	if err := pack(*goos, *goarch, *out); err != nil {
		fmt.Fprintln(os.Stderr, "dsh:", err)
		os.Exit(2)
	}
	fmt.Println("Wrote", *out)
}

func pack(goos, goarch, out string) error {
	if pflag.NArg() > 0 {
		return fmt.Errorf("unexpected argument %q (see --help)", pflag.Arg(0))
	}
	program, err := build(goos, goarch)
	if err != nil {
		return err
	}
	var packed bytes.Buffer
	zipped := gzip.NewWriter(&packed)
	archive := tar.NewWriter(zipped)
	add := func(name string, mode int64, data []byte) error {
		if err := archive.WriteHeader(&tar.Header{Name: "package/" + name, Mode: mode, Size: int64(len(data))}); err != nil {
			return err
		}
		_, err := archive.Write(data)
		return err
	}
	err = fs.WalkDir(plugin, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := plugin.ReadFile(name)
		return errors.Join(err, add(name, 0o644, data))
	})
	name := "bin/waymark-sidecar"
	if goos == "windows" {
		name += ".exe"
	}
	if err := errors.Join(err, add(name, 0o755, program), archive.Close(), zipped.Close()); err != nil {
		return err
	}
	return os.WriteFile(out, packed.Bytes(), 0o600)
}

func build(goos, goarch string) ([]byte, error) {
	dir, err := os.MkdirTemp("", "waymark-dsh")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "sidecar")
	cmd := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w", "-o", path, "github.com/waymark/waymark/examples/dsh/sidecar")
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS="+goos, "GOARCH="+goarch, "CGO_ENABLED=0"), os.Stderr
	if err := cmd.Run(); err != nil {
		return nil, fmt.Errorf("go build: %w", err)
	}
	return os.ReadFile(path)
}
