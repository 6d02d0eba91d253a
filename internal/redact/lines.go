package redact

import "strings"

// maxIndent bounds the indentation that a line keeps.
const maxIndent = 16

// Lines is [Project.Excerpt] for a text that keeps its lines and their indentation. Each
// line is cut to n characters, and blank ones are left out. Whatever would be masked if
// the text were one line is masked here too, since a value may stand below its name.
func (p Project) Lines(s string, n int) []string {
	var lines []string
	for line := range strings.Lines(s) {
		if text := Line(line); text != "" {
			lines = append(lines, indentOf(line)+text)
		}
	}
	if lines == nil {
		return nil
	}
	text := strings.Join(lines, "\n")
	secrets := append(findSecrets(text), findSecrets(strings.Join(lines, " "))...)
	lines = strings.Split(without(text, secrets), "\n")
	for i, line := range lines {
		lines[i] = indentOf(line) + p.Excerpt(line, n)
	}
	return lines
}

func indentOf(line string) string {
	indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	return strings.Repeat(" ", min(len(indent)+strings.Count(indent, "\t"), maxIndent))
}
