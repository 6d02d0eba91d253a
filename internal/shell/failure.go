package shell

import (
	_ "embed"
	"strings"
	"sync"

	"github.com/waymark/waymark/internal/anyof"
	"github.com/waymark/waymark/internal/ascii"
)

//go:embed failures.txt
var failuresText string

// failurePhrases holds the phrases of failures.txt by where they stand.
type failurePhrases struct{ starts, contains, counted, passes []string }

var phrases = sync.OnceValue(func() (p failurePhrases) {
	for line := range strings.Lines(failuresText) {
		kind, phrase, _ := strings.Cut(strings.TrimSpace(line), " ")
		phrase = strings.Trim(phrase, `"`)
		switch kind {
		case "starts":
			p.starts = append(p.starts, phrase)
		case "contains":
			p.contains = append(p.contains, phrase)
		case "counted":
			p.counted = append(p.counted, phrase)
		case "passes":
			p.passes = append(p.passes, phrase)
		}
	}
	return p
})

// ReportsFailure reports whether the output of a Check says, in a runner's own
// words, that it failed.
func ReportsFailure(output string) bool {
	p := phrases()
	verbose := false // inside go test -v, where tests log what they like
	for line := range strings.Lines(output) {
		line = withoutColor(line)
		indented := line != "" && (line[0] == ' ' || line[0] == '\t')
		line = strings.TrimSpace(line)
		switch {
		case line == "":
		case strings.HasPrefix(line, "=== RUN"):
			verbose = true
		case line == "PASS" || strings.HasPrefix(line, "ok  "):
			verbose = false
		case line == "FAIL" || anyof.Starts(line, "--- FAIL", "FAIL\t", "panic: "):
			return true
		case verbose || anyof.Starts(line, p.passes...) || strings.HasSuffix(line, " 0 remaining)."):
		case p.match(line) || !indented && isGoDiagnostic(line):
			return true
		}
	}
	return false
}

func (p *failurePhrases) match(line string) bool {
	for _, phrase := range p.contains {
		if strings.Contains(line, phrase) {
			return true
		}
	}
	return anyof.Starts(line, p.starts...) || p.countsFailures(line)
}

// countsFailures reports whether line is a summary with a count above zero, as
// in "2 failed, 5 passed" or "Failures: 1".
func (p *failurePhrases) countsFailures(line string) bool {
	for i := 0; i < len(line); i++ {
		if line[i] < '1' || line[i] > '9' {
			continue
		}
		if startsWord := i == 0 || line[i-1] == ' ' || line[i-1] == '('; !startsWord {
			continue
		}
		before := strings.TrimRight(line[:i], " ")
		for i < len(line) && ascii.IsDigit(line[i]) {
			i++
		}
		for _, label := range [...]string{"Failures:", "Failed:", ", Errors:", "# fail", "ℹ fail"} {
			if strings.HasSuffix(before, label) && (i == len(line) || line[i] == ',' || line[i] == '.') {
				return true
			}
		}
		// In prose, such as "retries after 3 failures", a word leads up to the count.
		if before != "" && ascii.IsLetter(before[len(before)-1]) && !isSummaryLabel(before) {
			continue
		}
		for _, noun := range p.counted {
			if rest, ok := strings.CutPrefix(line[i:], noun); ok && endsCount(rest) {
				return true
			}
		}
	}
	return false
}

func isSummaryLabel(s string) bool {
	switch s {
	case "Tests", "Test Files", "Found", "Errors":
		return true
	}
	return strings.HasSuffix(s, "tests, with")
}

func endsCount(rest string) bool {
	rest = strings.TrimPrefix(rest, "s")
	if rest == "" || rest[0] != ' ' {
		return rest == "" || strings.IndexByte(",.;:)", rest[0]) >= 0
	}
	return !ascii.IsLetter(rest[1]) || anyof.Starts(rest, " in ", " out of ", " generated")
}

// isGoDiagnostic reports whether line starts like a.go:3:7: as the compiler,
// vet and the linters print it.
func isGoDiagnostic(line string) bool {
	place, _, ok := strings.Cut(line, ": ")
	if !ok {
		return false
	}
	file, position, _ := strings.Cut(place, ".go:")
	row, column, _ := strings.Cut(position, ":")
	_, isRow := number(row)
	_, isColumn := number(column)
	return isRow && isColumn && !strings.Contains(file, " ")
}

func withoutColor(line string) string {
	var text pieces
	for {
		before, rest, ok := strings.Cut(line, "\x1b[")
		text.add(before)
		if !ok {
			return text.String()
		}
		line = strings.TrimLeft(rest, "0123456789;?")
		line = line[min(1, len(line)):]
	}
}

// Stopped reports whether an exit status is that of a command that was ended from
// outside: by timeout(1), SIGINT, SIGKILL or SIGTERM. Other statuses above 128 are a
// program's own, as git's 129 is, or its crash.
func Stopped(status int) bool {
	return status == 124 || status == 130 || status == 137 || status == 143
}
