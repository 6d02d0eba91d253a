package attempt

import (
	"strconv"
	"strings"

	"github.com/waymark/waymark/internal/ascii"
	"github.com/waymark/waymark/internal/linecut"
	"github.com/waymark/waymark/internal/rawjson"
)

const (
	// maxCodeLine is the longest line that is taken to state an exit code.
	maxCodeLine = 80
	// maxFrameLines is how many lines a harness may put above or below a command's output.
	maxFrameLines = 5
)

// statedExitCode finds the exit code that a harness has put into the output of a command:
//
//  1. In a JSON object round the output.
//  2. In the first or the last line.
//  3. Among the lines such as "Wall time: 2 s" that open or close the text.
//
// If the command onlyShows a file or a log, the text may speak of other commands' codes,
// so the code must stand beside a field for the output, or in a line that says nothing else.
func statedExitCode(text string, onlyShows bool) (code int, ok bool) {
	if strings.HasPrefix(text, "{") {
		if object, err := new(rawjson.Parser).Parse([]byte(text)); err == nil {
			return codeInObject(object, onlyShows)
		}
	}
	if code, ok := codeInFrame(text, onlyShows, linecut.First); ok {
		return code, true
	}
	return codeInFrame(text, onlyShows, linecut.Last)
}

// codeInObject reads {"stdout":"...","exit_code":1}. The code may be one level down.
func codeInObject(object rawjson.Value, needsOutput bool) (code int, ok bool) {
	hasOutput := object.Get("stdout").Exists() || object.Get("stderr").Exists() || object.Get("output").Exists()
	if needsOutput && !hasOutput {
		return 0, false
	}
	if code, ok := codeField(object); ok {
		return code, true
	}
	for _, member := range object.Fields() {
		if code, ok := codeField(member); ok && hasOutput {
			return code, true
		}
	}
	return 0, false
}

func codeField(object rawjson.Value) (code int, ok bool) {
	for key, value := range object.Fields() {
		switch strings.ReplaceAll(strings.ToLower(key.Text()), "_", "") {
		case "exitcode", "exitstatus", "returncode":
			code, err := strconv.Atoi(strings.Trim(value.Raw(), `"`))
			return code, err == nil
		}
	}
	return 0, false
}

// codeInFrame reads lines from one end of a text for as long as they may be a harness's.
func codeInFrame(text string, onlyShows bool, cut func(string) (line, rest string)) (code int, ok bool) {
	for i := range maxFrameLines {
		line, rest := cut(text)
		code, isAlone, ok := codeInLine(line)
		if ok && (isAlone || i == 0 && !onlyShows) {
			return code, true
		}
		if !isField(line) {
			break
		}
		text = rest
	}
	return 0, false
}

// isField reports whether a line starts with a capitalised label, as "Wall time: 2 s" does.
func isField(line string) bool {
	label, _, found := strings.Cut(line, ":")
	isWords := span(label, 0, func(c byte) bool { return ascii.IsLetter(c) || c == ' ' }) == len(label)
	return found && isWords && ascii.IsUpper(at(label, 0))
}

// codeInLine reads a line such as "Exit code: 1", "[exit 1]" or "<returncode>0</returncode>".
// isAlone reports whether the line says nothing else.
func codeInLine(line string) (code int, isAlone, ok bool) {
	if len(line) > maxCodeLine {
		return 0, false, false
	}
	isAlone = true
	isAnnounced := false // the words so far lead up to a code
	isBareExit := false  // by "exit" alone, which is also a line of many scripts
	previous := ""
	for word := range strings.FieldsFuncSeq(strings.ToLower(line), endsStatusWord) {
		if n, err := strconv.Atoi(word); err == nil && isAnnounced && !ok {
			code, ok = n, true
			isBareExit = previous == "exit"
			continue
		}
		switch word {
		case "exit", "exited", "exitcode", "returncode":
			isAnnounced = true
		case "code", "status", "with":
			isAnnounced = isAnnounced || previous == "return" && word == "code"
		case "the", "command", "process", "return", "failed", "finished", "completed", "error":
			isAnnounced = false
		default:
			isAnnounced, isAlone = false, false
		}
		previous = word
	}
	if isBareExit && (!isAlone || !strings.ContainsAny(line, "[(:=")) {
		return 0, false, false
	}
	return code, isAlone, ok
}

func endsStatusWord(r rune) bool { return endsWord(r) || r == '_' || r == '.' || r == '/' }
