package shell

import (
	"sync"

	"mvdan.cc/sh/v3/syntax"

	"github.com/waymark/waymark/internal/digest"
)

// A parser remembers rememberedLines lines of up to maxRemembered bytes. An agent runs one
// command many times, and several rules ask about each run.
const (
	rememberedLines = 64
	maxRemembered   = 1024
)

// parsers are kept because a new one allocates more than most lines need.
var parsers = sync.Pool{New: func() any { return new(parser) }}

// A parser reuses its buffers from line to line.
type parser struct {
	bash   *syntax.Parser
	recent [rememberedLines]*parsed // by the hash of the text
}

// A parsed line is shared, and so never changed.
type parsed struct {
	text  string
	nodes []node
	line  Line
}

// Parse says what line does. A line that cannot be parsed gives the zero Line.
// The caller must not change the slices of the result. Parse is safe for concurrent use.
func Parse(line string) Line { return parse(line).line }

func parse(text string) *parsed {
	p, _ := parsers.Get().(*parser)
	defer parsers.Put(p)
	if len(text) > maxRemembered {
		return p.parse(text)
	}
	slot := &p.recent[digest.Of(text)%rememberedLines]
	if *slot == nil || (*slot).text != text {
		*slot = p.parse(text)
	}
	return *slot
}

func (p *parser) parse(text string) *parsed {
	nodes, ok := p.split(text, posix)
	if !ok {
		return &parsed{text: text}
	}
	return &parsed{text, nodes, p.analyze(nodes)}
}
