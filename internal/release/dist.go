package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
)

// A dist is what GoReleaser has built.
type dist struct {
	version string
	// programs are the files on disk, by their names in the plugin.
	programs map[string]string
}

// An artifact is an item of GoReleaser's artifacts.json.
type artifact struct {
	Type, Name, Path string
	Goos, Goarch     string
	Extra            struct{ ID string }
}

func readDist(folder string) (dist, error) {
	var metadata struct{ Version string }
	if err := readJSON(filepath.Join(folder, "metadata.json"), &metadata); err != nil {
		return dist{}, err
	}
	var artifacts []artifact
	if err := readJSON(filepath.Join(folder, "artifacts.json"), &artifacts); err != nil {
		return dist{}, err
	}
	d := dist{version: metadata.Version, programs: map[string]string{}}
	for _, a := range artifacts {
		switch {
		case a.Type != "Binary":
		case a.Extra.ID == "launcher":
			d.programs["bin/waymark.exe"] = a.Path
		default:
			d.programs[programName(a.Goos, a.Goarch, a.Name)] = a.Path
		}
	}
	return d, nil
}

// programName is where the launchers look for a platform's program.
func programName(goos, goarch, file string) string {
	return path.Join("libexec", goos+"-"+goarch, file)
}

// hooks asks the program itself for a host's hooks, so that they are listed in one place.
func (d dist) hooks(host string) ([]byte, error) {
	program, ok := d.programs[programName(runtime.GOOS, runtime.GOARCH, "waymark")]
	if !ok {
		return nil, fmt.Errorf("this step needs Linux or macOS, and a build for %s/%s", runtime.GOOS, runtime.GOARCH)
	}
	cmd := exec.Command(program, "guard", "install", host, "--print", "--plugin")
	cmd.Stderr = os.Stderr
	hooks, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("the hooks of %s: %w", host, err)
	}
	return hooks, nil
}

func readJSON(file string, value any) error {
	data, err := os.ReadFile(file)
	if err != nil {
		return fmt.Errorf("run goreleaser first: %w", err)
	}
	if err := json.Unmarshal(data, value); err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	return nil
}
