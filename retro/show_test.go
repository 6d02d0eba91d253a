package retro_test

import (
	"errors"
	"fmt"
	"log"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/retro"
	rt "github.com/waymark/waymark/retro/retrotest"
)

func ExampleShow() {
	session := rt.Session(rt.Human("Build it."), rt.Shell("make").Fails("make: *** No targets.  Stop."))
	session.Header.ID = "s1"
	scene, err := retro.Show(session.Header, session.All(), retro.DefaultConfig(), retro.Focus{Seq: new(3)})
	if err != nil {
		log.Fatal(err)
	}
	if err := scene.WriteText(os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// Session s1
	//
	//   User · turn 1, seq 1
	//     │ Build it.
	//
	// ▶ bash · failure · 9 tokens · turn 1, seq 2→3
	//     > make
	//     │ make: *** No targets. Stop.
}

func show(t *testing.T, session waymark.Session, focus retro.Focus) (scene *retro.Scene, text string) {
	t.Helper()
	scene, err := retro.Show(session.Header, session.All(), retro.DefaultConfig(), focus)
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if err := errors.Join(scene.WriteText(&out), scene.WriteJSON(&out)); err != nil {
		t.Fatal(err)
	}
	return scene, out.String()
}

// outlineOf gives the subjects of the moments, with a star on those that are cited.
func outlineOf(scene *retro.Scene) string {
	var words []string
	for _, m := range scene.Moments {
		if m.Skipped > 0 {
			words = append(words, fmt.Sprint("+", m.Skipped))
		}
		if m.Cited {
			m.Subject += "*"
		}
		words = append(words, m.Subject)
	}
	return strings.Join(words, " ")
}

func TestShowFocus(t *testing.T) {
	// The seqs have gaps, as dsh's do: call i is at 10i, and its result at 10i+1.
	var session waymark.Session
	for i := 1; i <= 12; i++ {
		id := fmt.Sprint("c", i)
		action := waymark.Action{Kind: waymark.Shell, Command: string(rune('a' + i - 1))}
		session.Events = append(session.Events,
			waymark.ToolCall{Place: waymark.Place{Seq: 10 * i}, ID: id, Tool: "sh", Action: action},
			waymark.ToolResult{Place: waymark.Place{Seq: 10*i + 1}, ID: id, Outcome: waymark.Success})
	}
	finding := &retro.Finding{Evidence: []waymark.Evidence{{Seq: 21}, {Seq: 31}, {Seq: 101}}}
	for want, focus := range map[string]retro.Focus{
		"b c d e f* g h i j":  {Seq: new(60)},
		"c d e f g* h i j k":  {Seq: new(71)},
		"a b c d e f g h":     {Seq: new(35)},
		"h i j k l*":          {Call: "c12"},
		"a b* c* d +4 i j* k": {Finding: finding},
	} {
		if scene, _ := show(t, session, focus); outlineOf(scene) != want {
			t.Errorf("got %s, want %s", outlineOf(scene), want)
		}
	}
	for _, focus := range []retro.Focus{{Seq: new(122)}, {Call: "c13"}, {}} {
		_, err := retro.Show(session.Header, session.All(), retro.DefaultConfig(), focus)
		if !errors.Is(err, retro.ErrNotInSession) {
			t.Errorf("%+v: got %v", focus, err)
		}
	}
}

func TestShowIsBoundedAndKeepsTheError(t *testing.T) {
	filler := strings.Repeat("compiling a package\n", 150)
	session := rt.Session(rt.Times(300, rt.Shell("make").Fails(filler+"fatal: no space left on device\n"+filler)))
	scene, _ := show(t, session, retro.Focus{Finding: &analyze(t, session).Findings[0]})
	var text strings.Builder
	if err := scene.WriteText(&text); err != nil {
		t.Fatal(err)
	}
	if lines := strings.Count(text.String(), "\n"); lines > 260 || !strings.Contains(text.String(), "✕ fatal: no space left") {
		t.Errorf("%d lines:\n%s", lines, &text)
	}
	if scene.Omitted != len(scene.Finding.Evidence)-16 {
		t.Errorf("%d of %d are said to be left out", scene.Omitted, len(scene.Finding.Evidence))
	}
}

func TestShowMasksWhereverTheTextIsCut(t *testing.T) {
	secrets := "\x1b[31m/home/someone/x\npassword:\n  hunter2x\n" +
		"-----BEGIN PRIVATE KEY-----\nkeybody\n-----END PRIVATE KEY-----\nDB_PASSWORD=swordfish9\n"
	for padding := 3880; padding < 4010; padding++ {
		filler := strings.Repeat("x", padding%2) + strings.Repeat("y ", padding/2)
		text := filler + "\n" + secrets + strings.Repeat("middle\n", 100) + secrets + filler
		_, out := show(t, rt.Session(rt.Shell("cat .env").Fails(text), rt.Human(text)), retro.Focus{Seq: new(1)})
		for _, raw := range []string{"\x1b", "someone", "r2x", "ybody", "fish9"} {
			if strings.Contains(out, raw) {
				t.Fatalf("with %d bytes around it, %q shows", padding, raw)
			}
		}
	}
}

func TestMomentsNameWhatAScriptOrASubagentWasGiven(t *testing.T) {
	shell := waymark.Action{Kind: waymark.Shell, Command: "make db"}
	session := waymark.Session{Events: []waymark.Event{
		waymark.ToolCall{ID: "s", Tool: "exec", Args: "await run()", Action: waymark.Action{Kind: waymark.Script}},
		waymark.ToolCall{ID: "c", Tool: "sh", Script: "s", Action: shell},
		waymark.ToolResult{ID: "c", Outcome: waymark.Failure, Text: "error: no database"},
		waymark.ToolResult{ID: "s", Outcome: waymark.Success},
		waymark.ToolCall{ID: "t", Tool: "Task", Args: `{"prompt":"Find the\nparser"}`},
		waymark.ToolResult{ID: "t", Outcome: waymark.Success},
	}}
	moments := analyze(t, session, withTimeline).Timeline.Moments
	script, task := moments[len(moments)-2], moments[len(moments)-1]
	got := append([]string{script.Subject, string(script.Outcome), script.Error}, task.Input...)
	if diff := cmp.Diff([]string{"make db", "failure", "error: no database", "prompt: Find the", "parser"}, got); diff != "" {
		t.Error(diff)
	}
}
