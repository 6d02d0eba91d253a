package sturdy

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/waymark/waymark"
)

// A script writes a neutral log.
type script struct {
	*json.Encoder
	calls int
}

func newScript(w io.Writer, cwd string) *script {
	s := &script{Encoder: json.NewEncoder(w)}
	s.SetEscapeHTML(false)
	s.add(waymark.Header{ID: "s", Cwd: cwd})
	return s
}

func logOf(cwd string, write func(*script)) []byte {
	var log bytes.Buffer
	write(newScript(&log, cwd))
	return log.Bytes()
}

func (s *script) add(line json.Marshaler) {
	if err := s.Encode(line); err != nil {
		panic(err)
	}
}

func (s *script) say(text string) { s.add(waymark.UserMessage{Text: text}) }

func (s *script) compact(summary string) { s.add(waymark.Compaction{Summary: summary}) }

func (s *script) call(tool, args string, outcome waymark.Outcome, output string) {
	s.calls++
	id := fmt.Sprint("c", s.calls)
	s.add(waymark.ToolCall{ID: id, Tool: tool, Args: args})
	s.add(waymark.ToolResult{ID: id, Outcome: outcome, Text: output})
}

func (s *script) shell(command string, outcome waymark.Outcome, output string) {
	s.call("bash", object("command", command), outcome, output)
}

func (s *script) read(path, content string) {
	s.call("read", object("file_path", path), waymark.Success, content)
}

func object(key, value string) string {
	text, _ := json.Marshal(map[string]string{key: value}) // strings always encode
	return string(text)
}

// word returns a different word for each number. Digits would pass for run-to-run noise.
func word(i int) string {
	letters := []byte("q")
	for ; i > 0; i /= 16 {
		letters = append(letters, "bcfghjklmnprtvwz"[i%16])
	}
	return string(letters) + "o"
}

// A shape is a session that grows in one way.
type shape struct {
	name  string
	write func(s *script, n int)
}

func each(step func(s *script, i int)) func(*script, int) {
	return func(s *script, n int) {
		for i := range n {
			step(s, i)
		}
	}
}

// longSessions make n calls.
var longSessions = []shape{
	{"distinct calls", each(func(s *script, i int) { s.shell("./run "+word(i), waymark.Success, "done "+word(i)) })},
	{"distinct failures", each(func(s *script, i int) { s.shell(word(i)+" build", waymark.Failure, word(i)+": command not found") })},
	{"distinct checks", each(func(s *script, i int) { s.shell("go test ./"+word(i), waymark.Success, "ok") })},
	{"endless loop", each(func(s *script, _ int) { s.shell("npm test", waymark.Failure, "Error: cannot find module 'left'") })},
	{"many loops", each(func(s *script, i int) { s.shell(word(i/4)+" build", waymark.Failure, "error: no "+word(i/4)) })},
	{"files read", each(func(s *script, i int) { s.read("src/"+word(i)+".go", "package "+word(i)) })},
	{"files reread", each(func(s *script, i int) { s.read("src/"+word(i/4)+".go", "package "+word(i/4)) })},
	{"lost constraints", each(func(s *script, i int) {
		if i%10 == 0 {
			s.say("Never edit the " + word(i) + " folder.")
			s.compact("The user wants the build fixed.")
		}
		s.shell("./run "+word(i), waymark.Success, "done")
	})},
	{"unverifiable constraints", each(func(s *script, i int) {
		if i%10 == 0 {
			s.say("Never edit the " + word(i) + " folder.")
			s.add(waymark.Compaction{Opaque: true})
		}
		s.shell("./run "+word(i), waymark.Success, "done")
	})},
	{"large arguments", each(func(s *script, i int) {
		s.call("deploy", object("plan", strings.Repeat("step "+word(i)+"; ", 200)), waymark.Failure, "error: rejected")
	})},
}

// manySessions returns logs of which each three have the same trouble.
func manySessions(n int) [][]byte {
	logs := make([][]byte, n)
	for i := range logs {
		log := logOf("/p", func(s *script) {
			s.say("Never edit the " + word(i/3) + " folder.")
			s.shell("python "+word(i/3)+".py", waymark.Failure, "bash: python: command not found")
			s.shell("python3 "+word(i/3)+".py", waymark.Success, "done")
			s.shell(word(i/3)+" build", waymark.Failure, "bash: "+word(i/3)+": command not found")
			s.shell("npx "+word(i/3)+" build", waymark.Success, "built")
		})
		logs[i] = bytes.Replace(log, []byte(`"id":"s"`), fmt.Appendf(nil, `"id":"s%d"`, i), 1)
	}
	return logs
}

// largeTexts hold n of something in one place.
func largeTexts() []shape {
	shapes := []shape{
		{"kept constraints", func(s *script, n int) {
			var summary strings.Builder
			for i := range n / 4 {
				rule := "Never edit the " + word(i) + " folder.\n"
				s.say(rule)
				summary.WriteString(rule)
			}
			s.compact(summary.String())
		}},
		{"pasted message", func(s *script, n int) {
			var paste strings.Builder
			for i := range n {
				fmt.Fprintf(&paste, "Do not touch %s, and always run the tests.\n    at %[1]s (main.js:%d)\n", word(i), i)
			}
			s.say("Never push to main.")
			s.say(paste.String())
			s.compact(paste.String())
		}},
	}
	for _, unit := range []string{"a", "never ", "do not edit it, ", "no. ", "`", "`a` ", `"`, `"a `, " 'a", "(", "[a](", "<a>", "a/", "a.", "- a\n", "\n", "```\n", "不要", "“", "a://", "token=", "-u ", "/home/", "aB", "\x1b]", "a|", "$(", "-a "} {
		shapes = append(shapes, shape{fmt.Sprintf("repeated %+q", unit), func(s *script, n int) { s.everywhere(strings.Repeat(unit, 4*n/len(unit))) }})
	}
	return shapes
}

// everywhere puts a text in each place of a session that a rule reads.
func (s *script) everywhere(text string) {
	s.say("Never edit " + text)
	s.say(text)
	s.add(waymark.AssistantMessage{Text: text})
	for range 3 {
		s.shell("make "+text, waymark.Failure, "error: "+text)
	}
	s.shell("make -k "+text, waymark.Success, text)
	for range 3 {
		s.read(text, text)
		s.call(text, object(text, text), waymark.Failure, text)
	}
	s.say("No, that is wrong: " + text)
	s.compact("Never edit " + text)
	s.compact(text)
}
