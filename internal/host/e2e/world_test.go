//go:build hosts

// Package e2e drives the real hosts against a scripted model server, and looks at
// the requests that it receives. WAYMARK_HOSTS names the folder that .ci/hosts
// filled. The tests run in a network namespace that has only a loopback device.
package e2e

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// These come from the environment of the isolated process.
var (
	hostsDir = os.Getenv("WAYMARK_HOSTS")
	builtDir = os.Getenv("WAYMARK_BUILT") // the commands in examples, by their names
)

const (
	// patience ends a wait for something that will never happen. A loaded machine must not reach it.
	patience  = 3 * time.Minute
	pollPause = 30 * time.Millisecond
)

func TestMain(m *testing.M) {
	if builtDir != "" {
		m.Run()
		return
	}
	if err := isolate(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// isolate builds the commands and runs the tests again with no network.
func isolate() error {
	if !filepath.IsAbs(hostsDir) {
		return fmt.Errorf("set WAYMARK_HOSTS to the folder that .ci/hosts filled, not %q", hostsDir)
	}
	built, err := os.MkdirTemp("", "waymark-e2e")
	if err != nil {
		return err
	}
	defer os.RemoveAll(built)
	tests := exec.Command("unshare", append([]string{"-n", "sh", "-c", `ip link set lo up && exec "$@"`, "sh"}, os.Args...)...)
	tests.Env = append(os.Environ(), "WAYMARK_BUILT="+built)
	for _, step := range []*exec.Cmd{exec.Command("go", "build", "-o", built, "../../../examples/..."), tests} {
		step.Stdout, step.Stderr = os.Stdout, os.Stderr
		if err := step.Run(); err != nil {
			return fmt.Errorf("%s: %w", step.Args[0], err)
		}
	}
	return nil
}

// A world is a user with a home and a project, and nothing of this machine's.
type world struct {
	*testing.T
	home, project string
	env           []string // the whole environment of what runs in it
}

func newWorld(t *testing.T) *world {
	w := &world{T: t, home: t.TempDir(), project: t.TempDir()}
	w.env = []string{"HOME=" + w.home, "TMPDIR=" + t.TempDir(), "LANG=C.UTF-8", "PATH=" + filepath.Join(hostsDir, "node", "bin") + ":/usr/bin:/bin"}
	return w
}

// command prepares a program in the project. It is killed if it outlasts patience.
func (w *world) command(program string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(w.Context(), patience)
	w.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = w.project, w.env, time.Second
	return cmd
}

// run returns all that a program prints, and ends the test if it fails.
func (w *world) run(program string, args ...string) string {
	w.Helper()
	out, err := w.command(program, args...).CombinedOutput()
	if err != nil {
		w.Fatalf("%s %v: %v\n%s", filepath.Base(program), args, err, out)
	}
	return string(out)
}

func (w *world) guard(args ...string) string {
	w.Helper()
	return w.run(filepath.Join(builtDir, "guard"), args...)
}

func (w *world) write(path, text string) {
	w.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		w.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		w.Fatal(err)
	}
}

// read returns a file of the project, or "" if there is none.
func (w *world) read(name string) string {
	data, _ := os.ReadFile(filepath.Join(w.project, name))
	return string(data)
}

// A response is what the scripted model does next.
type response struct {
	commands    []string // shell commands, issued together
	tool, input string   // a call of another tool, in Claude Code
	text        string
	full        bool   // report a context so large that the host compacts
	before      func() // runs once the request has arrived
}

// A model plays a script, and keeps the requests.
type model struct {
	url     string
	summary string // the answer to a request for one

	mu     sync.Mutex
	script []response
	all    []string // every request
	steps  []string // those that took a response of the script

	summaries []string // those that asked for a summary
}

// A wire answers one request in a host's protocol. It calls next only for a step of
// the agent, and not for a title, a count or a summary.
type wire func(m *model, out http.ResponseWriter, in *http.Request, body []byte, next func() response)

func (w *world) serve(answer wire, script ...response) *model {
	m := &model{script: script}
	server := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, in *http.Request) {
		body, _ := io.ReadAll(in.Body)
		m.mu.Lock()
		defer m.mu.Unlock()
		m.all = append(m.all, string(body))
		in.Body = io.NopCloser(bytes.NewReader(body))
		answer(m, out, in, body, func() response {
			if m.steps = append(m.steps, string(body)); len(m.steps) > len(m.script) {
				return response{text: "Done."}
			}
			r := m.script[len(m.steps)-1]
			if r.before != nil {
				r.before()
			}
			return r
		})
	}))
	w.Cleanup(server.Close)
	m.url = server.URL
	return m
}

// rewind gives the model a new script, and the project a check that fails.
func (m *model) rewind(w *world, script ...response) {
	w.write(filepath.Join(w.project, "check.sh"), "echo run >> runs; echo broken; exit 1\n")
	w.write(filepath.Join(w.project, "runs"), "")
	m.mu.Lock()
	defer m.mu.Unlock()
	m.script, m.steps, m.all, m.summaries = script, nil, nil, nil
}

// mentions returns how often each step's request holds text.
func (m *model) mentions(text string) (counts []int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, request := range m.steps {
		counts = append(counts, strings.Count(request, text))
	}
	return counts
}

// received reports whether any request at all holds text.
func (m *model) received(text string) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.ContainsFunc(m.all, func(request string) bool { return strings.Contains(request, text) })
}
