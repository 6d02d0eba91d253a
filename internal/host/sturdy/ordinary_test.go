package sturdy

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/retro"
)

// everyFormat returns a small log in each format, with times and usage.
func everyFormat(tb testing.TB) map[string][]byte {
	logs := recorded(tb)
	logs["neutral"] = []byte(`{"type":"session","waymark":1,"created":"2026-05-01T10:00:00Z"}
{"type":"assistant","text":"The test.","time":"2026-05-01T10:00:01Z","usage":{"input":900,"output":12}}
{"type":"call","id":"c","tool":"bash","args":{"command":"make"},"step":1,"time":"2026-05-01T10:00:01.500Z"}
{"type":"result","id":"c","exitCode":1,"text":"stopped","time":"2026-05-01T10:00:09Z"}
`)
	logs["messages"] = []byte(`{"role":"user","content":"The test.","timestamp":"2026-05-01T10:00:00Z"}
{"role":"assistant","usage":{"prompt_tokens":900},"tool_calls":[{"id":"c","function":{"name":"bash"}}]}
{"role":"tool","tool_call_id":"c","content":"stopped","exit_code":1,"timestamp":"2026-05-01T10:00:09Z"}
`)
	logs["atif"] = []byte(`{"schema_version":"ATIF-v1.4","session_id":"s","agent":{"name":"a"},"steps":[` +
		`{"step_id":1,"source":"agent","message":"The test.","timestamp":"2026-05-01T10:00:00Z",` +
		`"metrics":{"prompt_tokens":900},"tool_calls":[{"tool_call_id":"c","function_name":"bash"}],` +
		`"observation":{"results":[{"source_call_id":"c","content":"stopped","extra":{"exit_code":1}}]}}]}` + "\n")
	return logs
}

var (
	integers   = regexp.MustCompile(`(":\d+)([,}])`)
	times      = regexp.MustCompile(`"20\d\d-\d\d-\d\dT[\d:.]+Z"|\b17\d{11}\b`)
	inputCount = regexp.MustCompile(`("(?:input|input_tokens|inputTokens|prompt_tokens)":)\d+`)
)

// withTimes respells each time in a log.
func withTimes(spell func(time.Time) string) func([]byte) []byte {
	return func(log []byte) []byte {
		return times.ReplaceAllFunc(log, func(text []byte) []byte {
			var at time.Time
			if at.UnmarshalJSON(text) != nil {
				ms, _ := strconv.ParseInt(string(text), 10, 64)
				at = time.UnixMilli(ms).UTC()
			}
			return []byte(spell(at))
		})
	}
}

func asIndentedArray(log []byte) []byte {
	var out bytes.Buffer
	array := slices.Concat([]byte("["), bytes.ReplaceAll(bytes.TrimSpace(log), []byte("\n"), []byte(",")), []byte("]"))
	if err := json.Indent(&out, array, "", "  "); err != nil {
		panic(err)
	}
	return out.Bytes()
}

func TestOtherSpellingsGiveTheSameReport(t *testing.T) {
	spellings := map[string]func([]byte) []byte{
		"1.0":          func(log []byte) []byte { return integers.ReplaceAll(log, []byte("$1.0$2")) },
		"array":        asIndentedArray,
		"milliseconds": withTimes(func(at time.Time) string { return fmt.Sprint(at.UnixMilli()) }),
		"seconds":      withTimes(func(at time.Time) string { return fmt.Sprintf("%.3f", float64(at.UnixMilli())/1000) }),
		"no zone":      withTimes(func(at time.Time) string { return at.Format(`"2006-01-02 15:04:05.000"`) }),
		"quoted exit code": func(log []byte) []byte {
			return bytes.ReplaceAll(log, []byte(`"exit_code":1`), []byte(`"exit_code":"1"`))
		},
	}
	essence := func(log []byte) []any {
		r, err := analyze(bytes.NewReader(log), retro.DefaultConfig())
		must(t, err)
		return []any{r.Session, r.Counts, r.Usage, r.Cost, r.Content, len(r.Issues)}
	}
	for format, log := range everyFormat(t) {
		for name, respell := range spellings {
			if diff := cmp.Diff(essence(log), essence(respell(log))); diff != "" {
				t.Errorf("%s, %s (-plain +respelled):\n%s", format, name, diff)
			}
		}
	}
}

func TestWhatCannotBeReadIsNamed(t *testing.T) {
	for format, log := range everyFormat(t) {
		damages := map[string][]byte{"UTF-8": bytes.ReplaceAll(log, []byte("test"), []byte("t\xe9st"))}
		if format == "dsh" {
			damages["UTF-8"] = bytes.ReplaceAll(log, []byte("Check"), []byte("Ch\xe9ck"))
		}
		damages["usage"] = inputCount.ReplaceAll(log, []byte(`$1"n/a"`))
		for cause, damaged := range damages {
			report, err := analyze(bytes.NewReader(damaged), retro.DefaultConfig())
			must(t, err)
			named := slices.DeleteFunc(slices.Clone(report.Issues), func(issue waymark.Issue) bool {
				return !strings.Contains(issue.Message, cause)
			})
			if len(named) != 1 || named[0].Line == 0 || report.Counts.ToolCalls == 0 {
				t.Errorf("%s with bad %s has %d calls and the issues %v", format, cause, report.Counts.ToolCalls, report.Issues)
			}
		}
		for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
			wide, err := unicode.UTF16(order, unicode.IgnoreBOM).NewEncoder().Bytes(log)
			must(t, err)
			if _, err := open(bytes.NewReader(wide)); err == nil || !strings.Contains(err.Error(), "not UTF-8") {
				t.Errorf("%s in UTF-16 with no mark: %v", format, err)
			}
		}
	}
}

func TestReadLogReadsAnArray(t *testing.T) {
	_, events, err := waymark.ReadLog(bytes.NewReader(asIndentedArray(everyFormat(t)["neutral"])))
	must(t, err)
	var got [][2]int
	for event, err := range events {
		must(t, err)
		got = append(got, [2]int{event.Where().Seq, event.Where().Line})
	}
	if diff := cmp.Diff([][2]int{{2, 7}, {3, 16}, {4, 26}}, got); diff != "" {
		t.Errorf("seqs and lines (-want +got):\n%s", diff)
	}
}
