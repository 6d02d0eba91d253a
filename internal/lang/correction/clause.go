package correction

import (
	"unicode/utf8"

	"github.com/waymark/waymark/internal/lang"
)

// positions is a set of places in a clause: bit i stands before word i. A
// pattern is thus tried at every place at once.
type positions uint64

const (
	maxWords   = 63 // of a clause, as positions allows
	maxClasses = 128
)

// A clause holds where the words of each class stand. It leaves out fillers,
// and conditions, which state nothing.
type clause struct {
	at            [maxClasses]positions
	classes       [maxWords]lang.Class // those present
	distinct      int
	starts, ends  positions
	opens, asking bool
	conditional   bool // it is a condition and no more
}

func (c *clause) read(g *grammar, text string, tokens []lang.Token) {
	for _, class := range c.classes[:c.distinct] {
		c.at[class] = 0
	}
	c.distinct, c.starts = 0, 1
	next, supposed := positions(1), false
	for i, t := range tokens {
		// Chinese is often typed with a space in place of a comma.
		if i > 0 && text[t.Start] >= utf8.RuneSelf && tokens[i-1].End < t.Start && text[tokens[i-1].End-1] >= utf8.RuneSelf {
			c.starts |= next
			supposed = false
		}
		supposed = supposed || t.Class == g.condition
		if supposed || t.Class == g.filler {
			continue
		}
		if c.at[t.Class] == 0 {
			c.classes[c.distinct] = t.Class
			c.distinct++
		}
		c.at[t.Class] |= next
		if next <<= 1; next == 1<<maxWords {
			break
		}
	}
	c.conditional = supposed && c.distinct == 0
	c.ends = c.starts&^1 | next
	c.ends |= c.ends >> 1 & c.at[g.aspect]
}

func (c *clause) matches(p pattern) bool {
	here := ^positions(0)
	for i := range p.steps {
		s := &p.steps[i]
		var listed, end positions
		for _, class := range s.classes {
			listed |= c.at[class]
		}
		if s.orEnd {
			end = c.ends
		}
		switch s.kind {
		case word:
			here = here&listed<<1 | here&end
		case notWord:
			here &^= listed | end
		case gap:
			for range s.gap {
				here |= here << 1
			}
		case clauseStart:
			here &= c.starts
		case messageStart:
			if here &= 1; !c.opens {
				return false
			}
		case question:
			return c.asking
		}
		if here == 0 {
			return false
		}
	}
	return true
}
