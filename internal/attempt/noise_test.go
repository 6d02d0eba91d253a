package attempt

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestNoiseIsIgnored(t *testing.T) {
	for _, pair := range [][2]string{
		{"Ran 1 test in 0.000s", "Ran 1 test in 12.401s"},
		{"took 950ms", "took 1.2s"},
		{"Finished in 59s.", "Finished in 1m 2s."},
		{"real 0m1.503s", "real 1m11.9s"},
		{"gave up after 3.1 seconds", "gave up after 12 seconds"},
		{"用时 3.2秒后失败", "用时 41秒后失败"},
		{"2026-03-09T14:07:00Z FATAL", "2026-03-10T09:17:07.123+08:00 FATAL"},
		{"2026/03/09 14:07:00 boom", "2026/03/09 14:08:31 boom"},
		{"[9:07:00] boom", "[14:08:31] boom"},
		{"logs/2026-03-09T14_07_00_123Z-debug-0.log", "logs/2026-03-09T14_09_11_870Z-debug-0.log"},
		{`{"at":1798886332255}`, `{"at":1798886339001}`},
		{"storectl[30112]: gone", "storectl[998]: gone"},
		{"(node:4411) Warning", "(node:4590) Warning"},
		{"pid 412 exited", "pid 70233 exited"},
		{"goroutine 7 [running]:", "goroutine 34 [running]:"},
		{"at 0xc000123456", "at 0xc0009ab000"},
		{"127.0.0.1:54321: reset", "127.0.0.1:40112: reset"},
		{"request b6589fc6-e182-4b71-a2d0-9a79be611e02", "request 356a192b-b7eb-4d02-a4cd-310b86e0b62b"},
		{`"request_id":"req_011CTx9a"`, `"request_id":"req_98ZZq1b"`},
		{"Trace ID: f3a91c", "Trace ID: 77b0e2"},
		{"duration_ms: 12.3", "duration_ms: 101.44"},
		{"/tmp/TestEvict1203948/001", "/tmp/TestEvict1975879/001"},
		{"open /tmp/tmp.AbCdEfGhIj: busy", "open /tmp/tmp.ZyXwVuTsRq: busy"},
		{"/tmp/pytest-of-u/pytest-12/t0", "/tmp/pytest-of-u/pytest-13/t0"},
		{`C:\AppData\Local\Temp\go-build11\a`, `C:\AppData\Local\Temp\go-build27\a`},
		{"boom\n", "boom"},
	} {
		if outputHash(pair[0], false) != outputHash(pair[1], false) {
			t.Errorf("%q and %q differ only in noise", pair[0], pair[1])
		}
	}
}

func TestCountsAndNamesAreKept(t *testing.T) {
	for _, pair := range [][2]string{
		{"3 failed, 1 passed in 0.2s", "2 failed, 1 passed in 0.2s"},
		{"3 skipped", "4 skipped"},
		{"main.go:12:34: undefined", "main.go:13:34: undefined"},
		{"main.ts:12 boom", "main.ts:13 boom"},
		{"src/app.ts(12,5): error", "src/app.ts(13,5): error"},
		{"TestCase1", "TestCase2"},
		{"HTTP 404", "HTTP 500"},
		{"localhost:3000 refused", "localhost:3001 refused"},
		{"could not process 3 files", "could not process 2 files"},
		{"user id 17 not found", "user id 18 not found"},
		{"no report for 2026-03-09", "no report for 2026-03-10"},
		{"2026-03-09,101.5", "2026-03-09,102.5"},
		{"HEAD is 4be19c2", "HEAD is 91ac03e"},
		{"/tmp/a.txt: missing", "/tmp/b.txt: missing"},
		{"/tmp/x1/a.txt: missing", "/tmp/x1/b.txt: missing"},
		{"items[12] is nil", "items[13] is nil"},
		{"copied 41%", "copied 42%"},
		{"got 0x1f", "got 0x2f"},
	} {
		if outputHash(pair[0], false) == outputHash(pair[1], false) {
			t.Errorf("%q and %q are different errors", pair[0], pair[1])
		}
	}
}

func TestNextDigit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := string(rapid.SliceOf(rapid.Byte()).Draw(t, "bytes"))
		want := strings.IndexAny(s+"0", "0123456789")
		if got := nextDigit(s, 0); got != want {
			t.Errorf("nextDigit(%q) = %d, want %d", s, got, want)
		}
	})
}

func FuzzOutputHash(f *testing.F) {
	f.Add("2026-03-09T14 pid 1 /tmp/x1/ 3秒 [12]: 0x123456")
	f.Fuzz(func(t *testing.T, text string) {
		if outputHash(text, false) != outputHash(" "+text+"\n", false) {
			t.Errorf("white space round %q changed its hash", text)
		}
	})
}
