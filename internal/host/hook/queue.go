package hook

import (
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/rawjson"
)

// A prompt may give a constraint or lift one, so it is not dropped when a run cannot save
// the state: it waits in the agent's queue for the next run. If that fails too, an empty
// file marks the gap. The session then forgets its constraints, any of which may have ended.

const (
	queueSuffix = ".queue"
	// maxQueued is the size of the largest payload that may wait. One that took too long
	// for its own run would hold up every later one.
	maxQueued = 1 << 20
)

// A prompt is a payload that the state of an agent is yet to take.
type prompt struct {
	id      agentID
	at      time.Time
	payload []byte // nil if it cannot be kept
}

func newPrompt(id agentID, payload rawjson.Value, isCut bool) *prompt {
	p := &prompt{id: id, at: time.Now()}
	if !isCut && len(payload.Bytes()) <= maxQueued {
		p.payload = payload.Bytes()
	}
	return p
}

// gapPaths are where a gap is marked. The second is for when the cache is the trouble.
func gapPaths(env cli.Env, id agentID) [2]string {
	name := id.file() + ".gap"
	return [2]string{statePath(env, name), filepath.Join(temporaryFolder(env), "waymark-"+name)}
}

func (p *prompt) postpone(env cli.Env) {
	if p.payload != nil && p.enqueue(env) == nil {
		return
	}
	for _, path := range gapPaths(env, p.id) {
		mark, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
		if err == nil {
			mark.Close()
			return
		}
	}
}

func (p *prompt) enqueue(env cli.Env) error {
	queue, err := openState(env, p.id.file()+queueSuffix)
	if err != nil {
		return err
	}
	defer queue.Close()
	return queue.ReplaceCache(fmt.Sprintf("%020d-%d.json", p.at.UnixNano(), os.Getpid()), p.payload)
}

// drain gives an agent the prompts that wait, the oldest first, and reports a gap.
func (r *run) drain(a *agent) (hasGap bool) {
	queue := statePath(r.env, r.id.file()+queueSuffix)
	entries, _ := os.ReadDir(queue) // there is seldom one
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".json" {
			continue // it is still being written
		}
		path := filepath.Join(queue, entry.Name())
		a.taken = append(a.taken, path)
		data, _ := os.ReadFile(path) // what cannot be read does not parse
		payload, err := new(rawjson.Parser).Parse(data)
		if err != nil {
			hasGap = true
			continue
		}
		call := r.call(a, payload)
		r.host.Translate(call)
		a.memory = call.Memory
	}
	for _, path := range gapPaths(r.env, r.id) {
		if _, err := os.Lstat(path); err == nil {
			hasGap, a.taken = true, append(a.taken, path)
		}
	}
	if hasGap {
		a.LoseTrack()
	}
	return hasGap
}
