package lang

import (
	"strings"
	"unicode/utf8"

	"github.com/waymark/waymark/internal/anyof"
)

// A block is the pasted passage that a line may be inside.
type block struct {
	closer string // the fence or tag that ends it
	diff   bool
}

// pasted takes the next line of a message and reports whether all of it is pasted.
func (b *block) pasted(line string) bool {
	text := strings.TrimLeft(line, " \t\u00a0")
	if b.closer != "" {
		if strings.HasPrefix(text, b.closer) || strings.HasSuffix(strings.TrimSpace(text), b.closer) {
			b.closer = ""
		}
		return true
	}
	if text == "" {
		return false
	}
	b.diff = startsDiff(line) || b.diff && continuesDiff(line)
	if b.diff {
		return true
	}
	if fence := openFence(text); fence != "" {
		b.closer = fence
		return true
	}
	if closer := closingTag(text); closer != "" {
		if !strings.Contains(text, closer) {
			b.closer = closer
		}
		return true
	}
	return isMachineLine(text)
}

func startsDiff(line string) bool { return anyof.Starts(line, "@@ ", "diff --git ") }

func continuesDiff(line string) bool { return anyof.Starts(line, "+", "-", " ", `\`, "index ") }

// openFence returns the fence that a line starts with and does not close, or "".
func openFence(text string) string {
	if !anyof.Starts(text, "```", "~~~", `"""`) {
		return ""
	}
	fence := leadingRun(text)
	if strings.Contains(text[len(fence):], fence) {
		return ""
	}
	return fence
}

// closingTags end the passages that hosts and editors add to a user's message.
var closingTags = [...]string{
	"</system-reminder>", "</bash-stdout>", "</bash-stderr>", "</local-command-stdout>",
	"</ide_selection>", "</ide_opened_file>", "</example>", "</skill>", "</file>",
}

// closingTag returns the one of closingTags whose opening tag starts a line, or "".
func closingTag(text string) string {
	name, isTag := strings.CutPrefix(text, "<")
	if !isTag {
		return ""
	}
	for _, closer := range closingTags {
		if strings.HasPrefix(name, closer[len("</"):]) {
			return closer
		}
	}
	return ""
}

// isMachineLine reports whether a line is quoted, or has the shape of output or code.
// The line is not empty and has no indent.
func isMachineLine(text string) bool {
	if strings.HasPrefix(text, "+ ") {
		// One space makes a list item. More are the indent of a line that a diff adds.
		return strings.HasPrefix(text, "+  ")
	}
	return hasMachinePrefix(text) || looksLikeCode(text) || startsWithSeverity(text) || startsWithStamp(text) ||
		isNumberedCode(text)
}

// isNumberedCode reports whether a line is of a listing or a diff with line numbers, as hosts show
// them. Its indent or its comment mark tells it from an item such as "1 - never push".
func isNumberedCode(text string) bool {
	if !startsWithDigit(text) {
		return false
	}
	rest := strings.TrimLeft(text, digits+": ")
	rest, isChange := strings.CutPrefix(rest, "+")
	if !isChange {
		rest, isChange = strings.CutPrefix(rest, "-")
	}
	return isChange && strings.HasPrefix(rest, "   ") || anyof.Starts(strings.TrimLeft(rest, " "), "//", "/*")
}

// hasMachinePrefix reports whether a line starts as a quotation, a table, a prompt,
// a comment or a program's report does.
func hasMachinePrefix(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	drawsBox := first >= '─' && first <= '╿'
	if drawsBox || strings.ContainsRune(">|{}❯⏺⎿✗✖⚠➜›", first) {
		return true
	}
	return anyof.Starts(text, "$ ", "//", "/*", "<!--", "+\t", "--- ", "+++ ", "=== ",
		`(use "git `, `File "`, "Traceback ", "npm ERR", "npm WARN", "npm warn", "E   ")
}

func looksLikeCode(text string) bool {
	end := text[len(text)-1]
	isStatement := end == '{' || end == ';' && strings.ContainsAny(text, "(=") || strings.Contains(text, " := ")
	isStackFrame := end == ')' && strings.HasPrefix(text, "at ")
	isJSONMember := text[0] == '"' && strings.Contains(text, `": `)
	return isStatement || isStackFrame || isJSONMember
}

// startsWithSeverity reports whether the first word of a line names an error or a level of logging.
func startsWithSeverity(text string) bool {
	word, _, _ := strings.Cut(text, " ")
	switch word {
	case "error:", "warning:", "fatal:", "panic:", "hint:", "remote:", "ERROR:", "WARN:":
		return true
	}
	switch strings.Trim(word, "[]") {
	case "ERROR", "WARN", "INFO", "DEBUG", "FATAL", "FAIL", "FAILED":
		return true
	}
	return strings.HasPrefix(word, "error[") || strings.HasSuffix(word, "Error:") || strings.HasSuffix(word, "Exception:")
}

// startsWithStamp reports whether a line starts with a time or a position in a file.
func startsWithStamp(text string) bool {
	first, rest, _ := strings.Cut(text, " ")
	second, rest, _ := strings.Cut(strings.TrimLeft(rest, " "), " ") // a day of one digit is padded
	third, _, _ := strings.Cut(rest, " ")
	bare, isBracketed := strings.CutPrefix(first, "[")

	isSyslog := len(first) == len("Feb") && startsWithDigit(second) && isStamp(third)    // Feb 3 10:04:05
	isChat := isBracketed && startsWithDigit(bare) && strings.Contains(bare, ":")        // [10:04]
	isDated := len(first) >= len("27-02-03") && startsWithDigit(bare) && isStamp(second) // 2027-02-03 10:04:05
	return isStamp(first) || isSyslog || isChat || isDated
}

// isStamp reports whether word is a time of day or a position such as a.go:3:14.
func isStamp(word string) bool {
	_, rest, ok := strings.Cut(word, ":")
	return ok && startsWithDigit(rest) && strings.HasPrefix(strings.TrimLeft(rest, digits), ":")
}
