package retro

import (
	"iter"
	"strings"
	"time"

	"github.com/waymark/waymark/internal/lesson"
	"github.com/waymark/waymark/internal/redact"
)

// This file reads instruction files line by line.

// A fileLine is a line of an instruction file, without its line end.
type fileLine struct {
	lesson.FileLine
	file   *Instructions
	number int
}

// linesOf leaves out empty lines, fences and what is commented out.
func linesOf(files []Instructions) iter.Seq[fileLine] {
	return func(yield func(fileLine) bool) {
		for i := range files {
			line, inComment, isCode := fileLine{file: &files[i]}, false, false
			for text := range strings.Lines(strings.TrimPrefix(files[i].Text, byteOrderMark)) {
				line.number++
				switch trimmed := strings.TrimSpace(text); {
				case inComment || strings.HasPrefix(trimmed, "<!--") && !isCode:
					inComment = !strings.Contains(trimmed, "-->")
				case strings.HasPrefix(trimmed, "```") || strings.HasPrefix(trimmed, "~~~"):
					isCode = !isCode
				case trimmed != "" && len(text) <= maxLineBytes:
					line.FileLine = line.Next(strings.TrimRight(text, "\r\n"), isCode)
					if !yield(line) {
						return
					}
				}
			}
		}
	}
}

// added returns when the line was added by the file's history, or else when the file changed.
func (f fileLine) added() (when time.Time, isExact bool) {
	if f.file.Added != nil {
		when = f.file.Added(f.number)
	}
	if when.IsZero() {
		return f.file.Changed, false
	}
	return when, true
}

func (f fileLine) shown(mask redact.Project) InstructionLine {
	return InstructionLine{File: mask.Text(f.file.Name), Line: f.number, Text: mask.Excerpt(f.Text, 200)}
}
