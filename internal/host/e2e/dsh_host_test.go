//go:build hosts

package e2e

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// object is JSON that is only sent.
type object = map[string]any

var dshPackage = sync.OnceValues(func() (string, error) {
	path := filepath.Join(builtDir, "waymark-dsh.tgz")
	if out, err := exec.Command(filepath.Join(builtDir, "dsh"), "--out", path).CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w: %s", err, out)
	}
	return path, nil
})

// A dshProfile has a model of its own.
type dshProfile struct {
	*world
	*model
	name, program string
	url, console  string // of the web server, and the file that it prints to
	workspace     string
}

func dshProgram() string { return filepath.Join(hostsDir, "dsh/node_modules/.bin/dsh") }

// newDshProfile returns one that has no plugin yet.
func newDshProfile(w *world, profile string) *dshProfile {
	d := &dshProfile{world: w, model: w.serve(chatWire), name: profile, program: dshProgram()}
	w.env = append(w.env, "DSH_TELEMETRY_DISABLED=1", "DEEPSEEK_API_KEY=dummy", "DEEPSEEK_BASE_URL="+d.model.url)
	return d
}

func installDsh(w *world, profile string) *dshProfile {
	packed, err := dshPackage()
	if err != nil {
		w.Fatal(err)
	}
	d := newDshProfile(w, profile)
	w.env = append(w.env, "PATH="+filepath.Dir(d.program)+":"+filepath.Join(hostsDir, "node", "bin")+":/usr/bin:/bin")
	w.run(d.program, "plugin", "--profile", profile, "add", "-w", packed)
	return d
}

func (d *dshProfile) path(name string) string {
	return filepath.Join(d.home, ".dsh", "profiles", d.name, name)
}

func (d *dshProfile) configure(row string) {
	d.write(d.path("cordis.patch.yml"), "- id: waymark\n  config: "+row+"\n")
}

func (d *dshProfile) rewind(script ...response) {
	d.model.rewind(d.world, script...)
	d.mu.Lock()
	defer d.mu.Unlock()
	d.summary = "The build is being fixed. Always run the tests before committing."
}

// chatWire takes a command that starts with "@" as a tool's name and arguments.
func chatWire(m *model, out http.ResponseWriter, in *http.Request, body []byte, next func() response) {
	r := response{text: "A title"}
	if in.Header.Get("x-deepseek-harness-compact") != "" {
		r.text = m.summary
		m.summaries = append(m.summaries, string(body))
	} else if bytes.Contains(body, []byte(`"tools":[`)) {
		r = next()
	}
	if r.full {
		http.Error(out, `{"error":{"message":"This model's maximum context length is 65536 tokens."}}`, http.StatusBadRequest)
		return
	}
	delta, finish := object{"content": r.text}, "stop"
	var calls []object
	for i, command := range r.commands {
		tool, args := "bash", fmt.Sprintf(`{"command":%q,"description":"Run it"}`, command)
		if rest, named := strings.CutPrefix(command, "@"); named {
			tool, args, _ = strings.Cut(rest, " ")
		}
		calls = append(calls, object{"index": i, "id": rand.Text(), "type": "function", "function": object{"name": tool, "arguments": args}})
		delta, finish = object{"tool_calls": calls}, "tool_calls"
	}
	out.Header().Set("Content-Type", "text/event-stream")
	for _, choice := range []object{{"index": 0, "delta": delta}, {"index": 0, "delta": object{}, "finish_reason": finish}} {
		chunk, _ := json.Marshal(object{"choices": []object{choice}})
		fmt.Fprintf(out, "data: %s\n\n", chunk)
	}
	fmt.Fprint(out, "data: [DONE]\n\n")
}

// startWeb serves the web profile until the test ends or stop is called.
func (d *dshProfile) startWeb() (stop func()) {
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		d.Fatal(err)
	}
	port := strconv.Itoa(free.Addr().(*net.TCPAddr).Port)
	free.Close()
	d.url, d.console = "http://127.0.0.1:"+port, filepath.Join(d.home, "console")
	console, err := os.Create(d.console)
	if err != nil {
		d.Fatal(err)
	}
	defer console.Close()
	cmd := exec.Command(d.program, "--profile", "web", "--no-open", "--port", port)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = d.project, d.env, console, console
	if err := cmd.Start(); err != nil {
		d.Fatal(err)
	}
	stop = sync.OnceFunc(func() { _, _ = cmd.Process.Signal(os.Interrupt), cmd.Wait() })
	d.Cleanup(stop)
	var created struct{ Workspace struct{ WorkspaceID string } }
	d.await("the web server", func() bool { return d.post("workspace.create", object{"path": d.project}, &created) == nil })
	d.workspace = created.Workspace.WorkspaceID
	return stop
}

func (d *dshProfile) printed() string {
	text, _ := os.ReadFile(d.console)
	return string(text)
}

func (d *dshProfile) await(what string, done func() bool) {
	d.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(pollPause) {
		if time.Now().After(deadline) {
			d.Fatalf("gave up waiting for %s\n%s", what, d.printed())
		}
	}
}

func (d *dshProfile) awaitPrinted(text string) {
	d.Helper()
	d.await(text, func() bool { return strings.Contains(d.printed(), text) })
}

func (d *dshProfile) post(method string, payload object, value any) error {
	body, _ := json.Marshal(object{"type": "client-request", "rpcId": rand.Text(), "method": method, "payload": payload})
	resp, err := http.Post(d.url+"/api/"+method, "application/json", bytes.NewReader(body))
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	var answer struct {
		Result struct {
			OK           bool
			Value, Error json.RawMessage
		}
	}
	if err := json.NewDecoder(resp.Body).Decode(&answer); err != nil || !answer.Result.OK {
		return fmt.Errorf("%s: %s %s", method, resp.Status, answer.Result.Error)
	}
	return json.Unmarshal(answer.Result.Value, value)
}

// call returns the session that the answer names, if any.
func (d *dshProfile) call(method string, payload object) string {
	d.Helper()
	var value struct{ SessionID string }
	if err := d.post(method, payload, &value); err != nil {
		d.Fatal(err)
	}
	return value.SessionID
}

func (d *dshProfile) newSession(mode string) string {
	id := d.call("session.create", object{"workspaceId": d.workspace})
	d.expect(id, "/waymark guard mode "+mode, "success: Mode: "+mode)
	return id
}

// expect runs a slash command, whose kind and text must hold want.
func (d *dshProfile) expect(session, line, want string) {
	d.Helper()
	var value struct{ Result struct{ Kind, Text string } }
	err := d.post("commands/execute", object{"args": object{"agentId": session, "line": line, "images": []string{}}}, &value)
	if got := value.Result.Kind + ": " + value.Result.Text; err != nil || !strings.Contains(got, want) {
		d.Errorf("%s answered %q (%v), want %q", line, got, err, want)
	}
}

// turn plays a script to its end.
func (d *dshProfile) turn(session, prompt string, script ...response) {
	d.Helper()
	d.rewind(script...)
	d.call("session.prompt", object{"sessionId": session, "mode": "queue", "content": []object{{"type": "text", "text": prompt}}})
	d.await("the end of the turn", func() bool { return len(d.mentions(prompt)) > 0 && d.isIdle() })
}

func (d *dshProfile) isIdle() bool {
	type item struct{ Running bool }
	var list struct{ Items []item }
	return d.post("session.list", object{}, &list) == nil && len(list.Items) > 0 && !slices.Contains(list.Items, item{true})
}
