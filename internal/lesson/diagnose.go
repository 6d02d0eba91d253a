package lesson

import (
	"cmp"
	"iter"
	"slices"
	"strings"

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
	telling, errors []cause // the first telling lines; the first and the last other error
	seen            class
	lines           int
	first, last     string // of the lines that are not noise
}

// ends yields the lines at both ends of an output, without their colours.
func ends(output string, head, tail int) iter.Seq[string] {
	return func(yield func(string) bool) {
		parts := [2]string{output}
		if len(output) > head+tail {
			parts[0] = output[:head]
			_, parts[1], _ = strings.Cut(output[len(output)-tail:], "\n")
		}
		escaped := false
		for _, part := range parts {
			for line := range strings.Lines(part) {
				if strings.IndexByte(line, 0x1B) >= 0 {
					line = redact.Line(line)
				}
				for more := true; more; {
					piece := line
					if more = false; len(line) > maxLine || escaped { // output quoted inside a message
						piece, line, more = strings.Cut(line, `\n`)
						piece = strings.TrimRight(piece[strings.LastIndex(piece, `\"`)+1:], `\`)
						piece = strings.TrimPrefix(piece, `"`)
					}
					if escaped, piece = more, strings.TrimSpace(piece); piece != "" && !yield(piece) {
						return
					}
				}
			}
		}
	}
}

func diagnose(output string) (d diagnosis) {
	var lower [maxLine]byte
	for line := range ends(output, headBytes, tailBytes) {
		if d.lines++; line[0] == '{' { // a message may follow a JSON answer with no new line
			line = cmp.Or(line[strings.LastIndexByte(line, '}')+1:], line)
		}
		if isTestResult(line) {
			d.seen |= verdict | passing // the tests ran, so what follows is their verdict
			continue
		}
		if len(line) > maxLine || isSource(line) || reportsNoFailure(line) || isFromStartup(line) {
			continue
		}
		for i := range len(line) {
			if lower[i] = line[i]; line[i]-'A' < 26 {
				lower[i] |= 0x20
			}
		}
		found, at := classify(string(lower[:len(line)]))
		isAboutCode := isPlace(line) && !strings.Contains(line, "find module")
		if found&(machine|unformatted) == 0 && (isAboutCode || found&anError != 0 && countsFailures(line)) {
			d.seen |= verdict
			continue
		}
		c := cause{line, found, at}
		switch d.seen |= found; {
		case found&(noise|passing) != 0 && found&machine == 0 && (found&setup == 0 || found&passing != 0):
			continue
		case found&telling != 0:
			if len(d.telling) < maxTelling && !slices.ContainsFunc(d.telling, func(other cause) bool { return general(other.core()) == general(c.core()) }) {
				d.telling = append(d.telling, c)
			}
		case found&(anError|missing|directory|tooLarge) != 0 && found&verdict == 0 && len(line) > 10:
			d.errors = append(d.errors[:min(len(d.errors), 1)], c)
		}
		d.first, d.last = cmp.Or(d.first, line), line
	}
	return d
}

// isTestResult reports whether a line is a runner's mark and the name of one test.
func isTestResult(line string) bool {
	marks := []string{"(pass) ", "(fail) ", "--- PASS", " PASSED", "... ok"}
	return slices.ContainsFunc(marks, func(mark string) bool { return strings.Contains(line, mark) })
}

// reportsNoFailure reports whether a line is marked as a success or a warning,
// whatever words follow the mark.
func reportsNoFailure(line string) bool { return strings.ContainsAny(line, "✓✔⚠") }

// isFromStartup reports whether a line comes from a file that the shell reads before
// every command, whether that then fails or not.
func isFromStartup(line string) bool {
	file, _, _ := strings.Cut(line, ":")
	marks := []string{"/shell-snapshots/", "/shell_snapshots/", "/.bashrc", "/.bash_profile", "/.zsh", "/.zprofile", "/.profile"}
	return slices.ContainsFunc(marks, func(mark string) bool { return strings.Contains(file, mark) })
}

// countsFailures matches the summary of a build or a test run.
var countsFailures = containing(`\b\d+ (succeeded|passed), \d+ failed`, `\b\d+ failed, \d+ (succeeded|passed)`)

// isSource reports whether a line shows code or data.
func isSource(line string) bool {
	switch digits := len(line) - len(strings.TrimLeft(line, "0123456789 ")); {
	case digits > 0 && (strings.HasPrefix(line[digits:], "|") || strings.HasPrefix(line[digits:], "│") || strings.HasPrefix(line[digits:], "\t")),
		strings.IndexByte(`{}"+>$#`, line[0]) >= 0, strings.HasPrefix(line, "at "), strings.HasPrefix(line, "//"):
		return true
	}
	return false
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
	return i > 0 && isLetter(ending[0]) && i+1 < len(ending) && ending[i+1]-'0' < 10
}

// core returns the part of a cause that is the same each time: a telling phrase with
// what it is about, and none of the prefixes of shells, runners and callers.
func (c cause) core() string {
	line := c.line
	if c.at >= 0 {
		// "open X: not permitted" is about what comes before, "not found: X" what follows.
		from := strings.LastIndex(line[:c.at], ": ") + 1
		if to := strings.Index(line[c.at:], ": "); to >= 0 {
			rest, _, _ := strings.Cut(line[c.at+to+2:], ": ")
			line = line[from : c.at+to+2+len(rest)]
		} else if from > 0 && c.at <= from+1 {
			line = line[strings.LastIndex(line[:from-1], ": ")+1:]
		} else {
			line = line[from:]
		}
		line, _, _ = strings.Cut(line, " [")
	}
	for {
		line = strings.TrimLeft(line, " ×✖✗")
		speaker, rest, ok := strings.Cut(line, ": ")
		speaker = strings.ToLower(strings.TrimRight(speaker, ":0123456789 "))
		switch speaker[strings.LastIndexByte(speaker, '/')+1:] {
		case "error", "fatal", "panic", "bash", "zsh", "sh", "(eval)", "line", "行", "":
			if ok {
				line = rest
				continue
			}
		}
		return strings.TrimPrefix(strings.TrimPrefix(strings.TrimSuffix(line, "."), "/usr"), "/bin/")
	}
}

// general returns a line with * for each part that varies from one time to the next:
// a number, a hash, the value of a flag, and a quoted 'owner/name'.
func general(line string) string {
	words := strings.Fields(line)
	for i, word := range words {
		if flag, _, ok := strings.Cut(word, "="); ok && word[0] == '-' {
			words[i] = flag + "=*"
			continue
		}
		parts := strings.Split(word, "/")
		if len(parts) == 2 && len(word) > 2 && word[0] == '\'' && isLetter(word[1]) && !strings.Contains(strings.TrimRight(word, "."), ".") {
			words[i] = "'*/*'"
			continue
		}
		for k, part := range parts {
			bare := strings.TrimRight(part, `:,.)'"`)
			if varies(bare) && (i == 0 || !strings.HasSuffix(words[i-1], "HTTP")) {
				parts[k] = "*" + part[len(bare):]
			} else if k+1 < len(parts) && len(part) == 2 && varies(parts[k+1]) { // a folder named for the start of a hash
				parts[k] = "*"
			}
		}
		words[i] = strings.Join(parts, "/")
	}
	return strings.Join(words, " ")
}

func varies(word string) bool {
	digits := 0
	for i := range len(word) {
		if word[i]-'0' < 10 {
			digits++
		}
	}
	return digits > 3 || digits > 0 && digits*2 > len(word)
}
