package lesson

import (
	"cmp"
	"iter"
	"strings"

	"github.com/waymark/waymark/internal/anyof"
	"github.com/waymark/waymark/internal/ascii"
	"github.com/waymark/waymark/internal/redact"
)

// How much of an output is read: the cause is near its start or its end.
const (
	headBytes  = 6 << 10
	tailBytes  = 4 << 10
	maxLine    = 400
	maxTelling = 3
	// briefLines is the most that a command prints when it could not even start.
	briefLines = 6
	briefBytes = 400
)

// A cause is a line of output that may say why a call failed.
type cause struct {
	line  string
	class class
	at    int // where its telling phrase starts, or -1
}

// A diagnosis is what an output says about itself.
type diagnosis struct {
	telling, errors []cause // of each, the first ones and the last
	seen            class
	lines           int
	first           string // of the lines that are not noise
}

// ends yields the lines at both ends of an output, without their colours.
func ends(output string, head, tail int) iter.Seq[string] {
	return func(yield func(string) bool) {
		parts := [2]string{output}
		if len(output) > head+tail {
			parts[0] = output[:head]
			_, parts[1], _ = strings.Cut(output[len(output)-tail:], "\n")
		}
		for _, part := range parts {
			for line := range strings.Lines(part) {
				if !yieldPieces(line, yield) {
					return
				}
			}
		}
	}
}

// yieldPieces splits a long line at each written \n, since a host may quote a whole output in one message.
func yieldPieces(line string, yield func(string) bool) bool {
	if strings.IndexByte(line, 0x1B) >= 0 {
		line = redact.Line(line)
	}
	isQuotation := len(line) > maxLine
	for line != "" {
		piece, rest := line, ""
		if isQuotation {
			piece, rest, _ = strings.Cut(line, `\n`)
			piece = strings.Trim(piece[strings.LastIndex(piece, `\"`)+1:], `"\`)
		}
		piece, line = strings.TrimSpace(piece), rest
		if piece != "" && !yield(piece) {
			return false
		}
	}
	return true
}

func diagnose(output string) diagnosis { return diagnoseEnds(output, headBytes, tailBytes) }

func diagnoseEnds(output string, head, tail int) (d diagnosis) {
	for line := range ends(output, head, tail) {
		d.lines++
		if line[0] == '{' { // a message may follow a JSON answer with no new line
			line = cmp.Or(line[strings.LastIndexByte(line, '}')+1:], line)
		}
		if isTestResult(line) {
			d.seen |= verdict | testsRan // the tests ran, so what follows is their verdict
		} else if len(line) <= maxLine && !isAside(line) {
			d.add(line)
		}
	}
	return d
}

func (d *diagnosis) add(line string) {
	found, at := classify(line)
	isAboutCode := isPlace(line)
	isTally := found&anError != 0 && countsFailures(line)
	if (isAboutCode || isTally) && found&(machine|unformatted) == 0 {
		d.seen |= verdict
		return
	}
	d.seen |= found
	c := cause{line, found, at}
	switch {
	case found&machine != 0, found&setup != 0 && found&passing == 0:
		d.telling = append(d.telling[:min(len(d.telling), maxTelling-1)], c)
	case found&(noise|passing) != 0:
		return
	case found&fault != 0 && found&verdict == 0:
		d.errors = append(d.errors[:min(len(d.errors), 1)], c)
	}
	d.first = cmp.Or(d.first, line)
}

// isTestResult reports whether a line is a runner's mark and the name of one test.
func isTestResult(line string) bool {
	return anyof.In(line, "(pass) ", "(fail) ", "--- PASS", " PASSED", "... ok")
}

// isAside reports whether a line tells of no failure, whatever words it has: it shows
// source, is marked as a success or a warning, or comes from a file that the shell reads
// before every command.
func isAside(line string) bool {
	file, _, _ := strings.Cut(line, ":")
	return isSource(line) || isStartupFile(file) || anyof.In(line, "✓", "✔", "⚠")
}

func isStartupFile(file string) bool {
	return strings.Contains(file, "/.") &&
		anyof.In(file, "/shell-snapshots/", "/shell_snapshots/", "/.bash", "/.zsh", "/.zprofile", "/.profile")
}

// countsFailures reports whether a line sums up a build or a test run, as "3 passed, 1 failed" does.
func countsFailures(line string) bool {
	before := ""
	for word := range strings.FieldsSeq(line) {
		if strings.HasPrefix(word, "fail") && ascii.IsNumber(before) {
			return true
		}
		before = word
	}
	return false
}

// isSource reports whether a line shows code or data.
func isSource(line string) bool {
	rest := strings.TrimLeft(line, "0123456789 ")
	isNumbered := strings.HasPrefix(rest, "|") || strings.HasPrefix(rest, "│") || strings.HasPrefix(rest, "\t")
	isCode := strings.IndexByte(`{}"+>$#`, line[0]) >= 0
	return isNumbered || isCode || strings.HasPrefix(line, "at ") || strings.HasPrefix(line, "//")
}

// isPlace reports whether a line starts like file.go:12 or file.ts(12,3).
func isPlace(line string) bool {
	place, _, _ := strings.Cut(line, " ")
	dot := strings.LastIndexByte(place, '.')
	if dot <= 0 || strings.Contains(place, "://") {
		return false
	}
	ending := place[dot+1:]
	i := strings.IndexAny(ending, ":(")
	return i > 0 && ascii.IsLetter(ending[0]) && i+1 < len(ending) && ascii.IsDigit(ending[i+1])
}
