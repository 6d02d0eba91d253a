package sturdy

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/waymark/waymark"
)

func TestHostileLogs(t *testing.T) {
	binary := build(t)
	head := logOf("/p", func(s *script) { s.say("Fix it.") })
	tail := []byte("\n" + `{"type":"call","id":"z","tool":"survivor"}` + "\n" + `{"type":"result","id":"z","text":"here"}` + "\n")
	check := func(name string, log []byte, capMiB float64, code int, wants ...string) {
		t.Run(name, func(t *testing.T) {
			got := runRetro(t, binary, log, "--json")
			t.Logf("%d KiB in, %.0f MiB at the peak", len(log)>>10, got.peakMiB)
			if got.code != code || got.peakMiB > capMiB || len(got.output) > 64<<10 || slices.ContainsFunc(wants, func(want string) bool { return !strings.Contains(got.output, want) }) {
				t.Errorf("exit %d at %.0f MiB; want %d, at most %.0f MiB and %q in:\n%.3000s", got.code, got.peakMiB, code, capMiB, wants, got.output)
			}
		})
	}
	check("long header", logOf(strings.Repeat("token:", 1<<20), func(*script) {}), 100, 0, "token:token:")
	for packing, pack := range packings {
		// Both formats let packed pieces follow each other.
		bomb := func(unit string, mib int) []byte {
			return bytes.Repeat(pack(bytes.Repeat([]byte(unit), 1<<20/len(unit))), mib)
		}
		inLog := func(middle []byte) []byte { return slices.Concat(pack(head), middle, pack(tail)) }
		check(packing+" zeros", bomb("\x00", 256), 100, 2, "longer than 64 MiB")
		check(packing+" zeros in a log", inLog(bomb("\x00", 256)), 100, 0, "longer than 64 MiB", "survivor")
		check(packing+" blank lines", bomb("\n", 256), 50, 2, "no record in")
		check(packing+" blank lines in a log", inLog(bomb("\n", 256)), 50, 0, "no record in")
		check(packing+" endless line in a log", inLog(bomb("\x00", 600)), 100, 0, "no record in")
		check(packing+" bad lines", bomb("x\n", 256), 50, 2, "not a session log")
		check(packing+" bad lines in a log", inLog(pack(bytes.Repeat([]byte("x\n"), 50_000))), 50, 0, "more issues", "survivor")
	}
	// A frame that asks for a window of 2 GiB, and holds one byte.
	check("huge window", []byte{0x28, 0xB5, 0x2F, 0xFD, 0, 21 << 3, 9, 0, 0, '{'}, 50, 2, "window")

	nested := func(depth int) string { return strings.Repeat(`{"a":[`, depth/2) + "1" + strings.Repeat("]}", depth/2) }
	check("deep line", slices.Concat(head, []byte(nested(1_000_000)), tail), 50, 0, "skipped", "survivor")
	for name, args := range map[string]string{
		"arguments":               nested(9000),
		"arguments in a string":   nested(1_000_000)[:2_000_000],
		"command substitutions":   object("command", strings.Repeat("$(", 200_000)+"ls"+strings.Repeat(")", 200_000)),
		"command groups":          object("command", strings.Repeat("{ ( ", 200_000)+"ls"+strings.Repeat(" ); }", 200_000)),
		"command wrappers":        object("command", strings.Repeat("sudo env eval ", 100_000)+"ls"),
		"pipeline":                object("command", strings.Repeat("a|", 60_000)+"ls"),
		"pipeline over the limit": object("command", strings.Repeat("cat a | ", 600_000)+"ls"),
	} {
		log := logOf("/p", func(s *script) {
			for range 3 {
				s.call("bash", args, waymark.Failure, "error: no")
			}
		})
		check("deep "+name, append(log, tail...), 128, 0, `"R1"`, "survivor")
	}
}
