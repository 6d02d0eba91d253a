package loop

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/waymark/waymark"
)

func termsOf(args string) *termSet {
	var open questions
	open.add(waymark.ToolCall{Args: args})
	return &open[0].terms
}

func TestUnwrap(t *testing.T) {
	long := strings.Repeat("a", maxEnvelope)
	for answer, want := range map[string]string{
		`{"step":3,"output":"a\n\"b\""}`:           "a\n\"b\"\n" + `{"step":3,"output":""}`,
		`[{"type":"text","text":"a"}]`:             "a\n" + `[{"type":"text","text":""}]`,
		`{"content":[{"text": "a"}]}`:              "a\n" + `{"content":[{"text": ""}]}`,
		"<result>\n<output>a\\n</output></result>": "a\\n\n<result><output></output></result>",
		// These stay as they are.
		`{"name":"a"}`:                       "",
		`{"text":"cut off`:                   "",
		`{"text":"a","more":"` + long + `"}`: "",
		`{"text":"` + strings.Repeat("a", longestUnwrapped) + `"}`: "",
		"<b>a</b>":         "",
		"<output>a":        "",
		`say {"text":"a"}`: "",
	} {
		if want == "" {
			want = answer
		}
		if got := unwrap(answer); got != want {
			t.Errorf("unwrap(%.60q) = %.60q, want %.60q", answer, got, want)
		}
	}
}

func TestFrame(t *testing.T) {
	long := strings.Repeat("a", longestFrameLine+1)
	for name, test := range map[string]struct {
		learned    []string // in each, @ stands for a word of its own
		text, want string
	}{
		"both ends":           {[]string{"Step 1\n@\n$", "Step 2\n@\n$", "Step 3\n@\n$"}, "Step 9\na\nb\n$", "a\nb"},
		"two answers":         {[]string{"@\n$", "@\n$"}, "a\n$", "a\n$"},
		"not in a row":        {[]string{"@\n$", "@\n$", "@", "@\n$"}, "a\n$", "a\n$"},
		"another line":        {[]string{"@\n$", "@\n$", "@\n$"}, " a\nb\n", " a\nb\n"},
		"nothing inside":      {[]string{"@\n$", "@\n$", "@\n$"}, "\n$", ""},
		"a number is no rule": {[]string{"@\n--", "@\n--", "@\n--"}, "a\n42", "a\n42"},
		"the call's words":    {[]string{"Ran ls\n@", "Ran cat\n@", "Ran ls\n@"}, "Ran pwd\na", "a"},
		"only those":          {[]string{"ls\n@", "cat\n@", "ls\n@"}, "pwd\na", "pwd\na"},
		"a long line":         {[]string{long + "\n@", long + "\n@", long + "\n@"}, long + "\na", long + "\na"},
		"a line with more":    {[]string{"a\n@", "a\n@", "a\n@"}, "a" + strings.Repeat(" 1", 100) + "\nb", "a" + strings.Repeat(" 1", 100) + "\nb"},
		"late":                {append(strings.Fields(strings.Repeat("@ ", maxUnframed-3)), "@\n$", "@\n$", "@\n$"), "a\n$", "a"},
		"a frame that changes": {
			append(slices.Repeat([]string{"@\n$"}, maxUnframed), "@\n%", "@\n%", "@\n%"), "a\n%", "a"},
		"all of an answer": {[]string{"ok 1", "ok 2", "ok 3"}, "ok 4", "ok 4"},
		"rows of a table":  {[]string{"a 1\na 2\n@", "a 3\na 4\n@", "a 5\na 6\n@"}, "a 7\nb", "a 7\nb"},
		"too late":         {append(strings.Fields(strings.Repeat("@ ", maxUnframed-2)), "@\n$", "@\n$", "@\n$"), "a\n$", "a\n$"},
	} {
		var f frame
		asked := termsOf("ls cat pwd")
		for i, text := range test.learned {
			f.learn(strings.ReplaceAll(text, "@", strings.Repeat("x", i+1)), asked)
		}
		if got := f.strip(test.text, asked); got != test.want {
			t.Errorf("%s: got %.40q, want %.40q", name, got, test.want)
		}
	}
}

func TestWording(t *testing.T) {
	for _, test := range []struct {
		a, b string
		same bool
	}{
		{"line 12: bad id a7f", "line 130: bad id 9c", true},
		{"import a, a, a", "import a", true},
		{"done ██", "done █", true},
		{`a\nb\tc`, "a b c", true},
		{`a\b`, "a", false},
		{`a\`, "a", true},
		{"a b", "b a", false},
		{"找到 3 个", "找到 4 个", true},
		{"找到", "找不到", false},
		{"é", "è", false},
		{"done █", "done", true},
		{"a no", "a to", false},
	} {
		if got := wordingOf(test.a) == wordingOf(test.b); got != test.same {
			t.Errorf("%q and %q: the same is %t", test.a, test.b, got)
		}
	}
}

func TestDenies(t *testing.T) {
	for text, want := range map[string]bool{
		"No such page": true, "[(0,)]": true, "{}": true, `{"hits":[]}`: true, "没有": true,
		"Nothing in v2": true, `{"hits":[],"total":0,"limit":20}`: true, `{"errors":[],"hits":[]}`: true,
		"Nothing in v3": false, `{"stock":7,"holds":[]}`: false, `{"errors":[]}`: false, "Found it": false, "7": false,
	} {
		if got := denies(text, termsOf("v2")); got != want {
			t.Errorf("denies(%q) = %t", text, got)
		}
	}
}

func TestMeasuresProgress(t *testing.T) {
	for line, want := range map[string]bool{
		"3/10": true, "40%": true, "3 of 10": true, "500 rows remaining": true, "failed: 3": true, "v3 -> v4": true,
		"a -> b": false,
		"10/10":  false, "100%": false, "a/10": false, "3/b": false, "/3": false, "some%": false, "one of them": false,
		"line 3: the job failed": false, "failed": false, "3/10" + strings.Repeat(" a", 100): false,
	} {
		if got := measuresProgress(line); got != want {
			t.Errorf("measuresProgress(%.30q) = %t", line, got)
		}
	}
}

func TestWords(t *testing.T) {
	if got := strings.Join(slices.Collect(words("Run2 é 没，有")), " "); got != "run 2 没 有" {
		t.Errorf("got %q", got)
	}
}

func TestCountsTries(t *testing.T) {
	for line, want := range map[string]bool{
		"12 steps left": true, "Sent, 12 steps left": true, "3 of 9, 512 tokens": false,
		"12 steps left" + strings.Repeat(" a", 100): false,
	} {
		if got := countsTries(line, true); got != want {
			t.Errorf("countsTries(%.30q) = %t", line, got)
		}
	}
	if !countsTries("Upload failed: 503, retry 3", false) {
		t.Error("a failure has measured progress")
	}
}

func TestWithoutLineNumber(t *testing.T) {
	for line, want := range map[string]string{"  12\ta": "a", "3:a": "a", "3 a": "3 a", "| a": "| a"} {
		if got := withoutLineNumber(line); got != want {
			t.Errorf("withoutLineNumber(%q) = %q", line, got)
		}
	}
}

func TestIsPrinted(t *testing.T) {
	a := &waymark.Attempt{Subject: `make && echo "built"`}
	a.Call.Action.Kind = waymark.Shell
	isPrinted := func(line string) bool {
		a.Result.Text = line
		return new(lineMemory).readAnswer(a, nil, false).lines == 0
	}
	for line, want := range map[string]bool{
		a.Subject: true, "me$ " + a.Subject: true, "# " + a.Subject: true, "built": true,
		"ran " + a.Subject: false, "make": false, "failed": false,
	} {
		if got := isPrinted(line); got != want {
			t.Errorf("isPrinted(%q) = %t", line, got)
		}
	}
	a.Call.Action.Kind = waymark.Inspect
	if isPrinted(a.Subject) {
		t.Error("a search that finds its query has printed a command")
	}
}

func TestGist(t *testing.T) {
	for name, test := range map[string]struct {
		kind      waymark.ActionKind
		result    waymark.ToolResult
		isReceipt bool
	}{
		"a receipt": {waymark.Other, waymark.ToolResult{Text: "sent 1"}, true},
		"a command": {waymark.Shell, waymark.ToolResult{Text: "sent 1"}, false},
		"an image":  {waymark.Other, waymark.ToolResult{Text: "sent 1", Images: []string{"a"}}, false},
		"a text":    {waymark.Other, waymark.ToolResult{Text: strings.Repeat("a", briefBytes+1)}, false},
	} {
		a := &waymark.Attempt{Result: test.result}
		a.Call.Action.Kind, a.Output = test.kind, 1
		if got := Gist(a) != a.Output; got != test.isReceipt {
			t.Errorf("%s: taken for a receipt: %t", name, got)
		}
	}
}

func TestTheEndsOfAnAnswerAreBounded(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var text strings.Builder
		for range 3 {
			line := strings.Repeat("a", rapid.IntRange(0, 6000).Draw(t, "length")) + "\n"
			text.WriteString(strings.Repeat(line, rapid.IntRange(0, 150).Draw(t, "lines")))
		}
		head, middle, tail := splitEnds(text.String())
		ends := head + tail
		if head+middle+tail != text.String() || len(ends) > 2*endBytes || strings.Count(ends, "\n") > 2*endLines {
			t.Errorf("cut into %d, %d and %d bytes", len(head), len(middle), len(tail))
		}
	})
}

func FuzzAnswers(f *testing.F) {
	f.Add(`{"text":"a\`, "v1 \xc3")
	f.Add("</output><output>\n\\", "9999999999999999999999")
	f.Fuzz(func(t *testing.T, text, args string) {
		var learned frame
		asked, text := termsOf(args), unwrap(text)
		for range votesForFrame {
			learned.learn(text, asked)
		}
		if body := learned.strip(text, asked); !strings.Contains(text, body) {
			t.Errorf("%q is no part of %q", body, text)
		}
	})
}
