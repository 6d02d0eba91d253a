package retrocmd

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/waymark/waymark/retro"
)

func withSample(t *testing.T) *scratch {
	data, err := os.ReadFile("testdata/loops.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	s := newScratch(t)
	s.stdin = string(data)
	s.write(s.cwd, "log.jsonl", s.stdin)
	return s
}

func (s *scratch) finds(want string, args ...string) retro.Report {
	s.Helper()
	report := decoded[retro.Report](s, args...)
	var rules []string
	for _, finding := range report.Findings {
		rules = append(rules, finding.Rule)
	}
	if slices.Sort(rules); strings.Join(rules, " ") != want {
		s.Errorf("%q found %v, want %s", args, rules, want)
	}
	return report
}

func TestOutputs(t *testing.T) {
	s := withSample(t)
	s.finds("R1 R2 R4 R7", "log.jsonl")
	s.finds("R1 R2 R4 R7", "-")
	s.ok("log.jsonl", "--export", "a.md")
	page, _ := os.ReadFile(filepath.Join(s.cwd, ".waymark", "reports", "a.md"))
	if diff := cmp.Diff(s.ok("--markdown", "-"), string(page)); diff != "" {
		t.Error(diff)
	}
	s.fails("already exists", "-", "--export", "a.md")
	english := s.ok("-")
	s.vars["LANG"] = "zh_CN.UTF-8"
	if s.ok("-") == english || s.ok("-", "--lang", "en") != english {
		t.Error("the language does not follow the locale and --lang")
	}
	if !strings.Contains(s.ok("--help"), "示例") || !strings.Contains(s.ok("-h", "--lang=en"), "Examples") {
		t.Error("the help has no examples")
	}
}

func TestMistakes(t *testing.T) {
	s := withSample(t)
	for line, want := range map[string]string{
		"- --json --markdown": "exclude each other", "- --export a.md --json": "exclude each other",
		"- --export ../a.md": "plain name", "- --export=": "needs a value", "list --markdown": "only text or --json",
		"--jsno": "unknown flag", "a b": "one session", "- --lang fr": "en or zh", "- --config no.yaml": "no.yaml",
		".": "is a folder", "no.jsonl": "no such file", "\x1b[2Jabc": "no such file or session id", "last": "give a session id",
	} {
		s.fails(want, strings.Split(line, " ")...)
	}
}

func TestConfigFile(t *testing.T) {
	s := withSample(t)
	s.write(s.cwd, ".waymark/config.yaml", "failLoopMin: 4\n")
	s.finds("R2 R4 R7", "-")
	s.write(s.cwd, "other.yaml", "correctionKeywords: []\n")
	s.finds("R1 R2 R7", "-", "--config", "other.yaml")
	s.write(s.cwd, ".waymark/config.yaml", "topN: 0\n")
	s.fails("config.yaml: topN must be", "-")
}

func TestSpellingsChangeNothing(t *testing.T) {
	s := withSample(t)
	plain, want := s.stdin, s.ok("-", "--json")
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)
	for _, s.stdin = range []string{"\ufeff" + plain, strings.ReplaceAll(plain, "\n", "\r\n"), plain + "\n \n", wide} {
		if diff := cmp.Diff(want, s.ok("-", "--json")); diff != "" {
			t.Error(diff)
		}
	}
	s.stdin = strings.ReplaceAll(plain, "\n", "\n\n")
	if issues := s.finds("R1 R2 R4 R7", "-").Issues; len(issues) > 0 {
		t.Error(issues)
	}
}

func TestBadLinesAreListed(t *testing.T) {
	s := withSample(t)
	header, rest, _ := strings.Cut(s.stdin, "\n")
	for _, c := range []struct {
		second, tail, want string
		line               int
	}{
		{"", `{"type":"user","te`, "cut off", strings.Count(rest, "\n") + 3},
		{"oops", "", "skipped", 2},
		{`{"type":"user","text":"` + strings.Repeat("x", 64<<20) + `"}`, "", "64 MiB", 2},
		{`{"type":"user","x":` + strings.Repeat("[", 10001) + strings.Repeat("]", 10001) + "}", "", "nest", 2},
	} {
		s.stdin = header + "\n" + c.second + "\n" + rest + c.tail
		if issues := s.finds("R1 R2 R4 R7", "-").Issues; len(issues) != 1 || issues[0].Line != c.line || !strings.Contains(issues[0].Message, c.want) {
			t.Errorf("want %q at line %d, got %v", c.want, c.line, issues)
		}
	}
}

func TestBadFilesAreRefused(t *testing.T) {
	s := newScratch(t)
	for text, want := range map[string]string{
		"": "the file is empty", "hello\n": "not a session log", `{"type":"session","waymark":2}`: "line 1: ",
	} {
		s.stdin = text
		s.fails("bad.jsonl: "+want, s.write(s.cwd, "bad.jsonl", text))
		s.fails("standard input: "+want, "-")
	}
}
