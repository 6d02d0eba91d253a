package guardcmd

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/waymark/waymark/guard"
	"github.com/waymark/waymark/internal/host/hosttest"
)

const header = `{"type":"session","waymark":1,"id":"s"}` + "\n"

func failure(agent string) string {
	return fmt.Sprintf(`{"type":"call","agent":%[1]q,"id":"c","tool":"bash","args":{"command":"make"}}
{"type":"result","agent":%[1]q,"id":"c","outcome":"failure","text":"no rule"}
`, agent)
}

func TestReplay(t *testing.T) {
	loop := header + failure("") + failure("")
	for _, test := range []struct {
		args, stdin, stdout, stderr string
		code                        int
	}{
		{"replay -", loop, "turn 1, line 5: Waymark R1: `make` failed 2 times", "", 0},
		{"replay - --lang zh", loop, "连续失败 2 次", "", 0},
		{"replay -", header + failure("a") + failure("b"), "No notices.", "", 0},
		{"replay -", header + failure("") + `{"type":"call"}` + "\n" + failure(""), "failed 2 times", "line 4: skipped: a call needs", 0},
		{"replay -", header + "{\n", "No notices in what could be read.", "line 2", 0},
		{"replay -", header + failure("") + `{"type":"user","text":"caf` + "\xe9\"}\n", "No notices.", "UTF-8", 0},
		{"replay -", "hello\n", "", "not a session log", 2},
		{"rewind", "", "", "unknown command", 2},
		{"--help", "", "guard replay", "", 0},
	} {
		var stdout, stderr strings.Builder
		env := hosttest.Env(t)
		env.Args = strings.Fields(test.args)
		env.Stdin, env.Stdout, env.Stderr = strings.NewReader(test.stdin), &stdout, &stderr
		if code := Run(env); code != test.code || !strings.Contains(stdout.String(), test.stdout) || !strings.Contains(stderr.String(), test.stderr) {
			t.Errorf("%+v: exit %d\n%s%s", test, code, &stdout, &stderr)
		}
	}
}

func TestReplayAnswersAsEventsArrive(t *testing.T) {
	stdin, events := io.Pipe()
	answers, stdout := io.Pipe()
	env := hosttest.Env(t)
	env.Args = []string{"replay", "-", "--json"}
	env.Stdin, env.Stdout = stdin, stdout
	exit := make(chan int)
	go func() { exit <- Run(env) }()
	if _, err := io.WriteString(events, header+failure("")+failure("")); err != nil {
		t.Fatal(err)
	}
	var notice guard.Notice
	if err := json.NewDecoder(answers).Decode(&notice); err != nil || notice.Rule != "R1" || notice.Seq != 5 || len(notice.Evidence) != 2 {
		t.Errorf("got %+v, %v", notice, err)
	}
	if events.Close(); <-exit != 0 {
		t.Error("the command failed")
	}
}
