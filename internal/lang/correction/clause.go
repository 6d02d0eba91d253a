package correction

import "github.com/waymark/waymark/internal/lang"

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
	classes       [maxClasses]lang.Class // those present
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
		if i > 0 && spaceIsComma(text, tokens[i-1], t) {
			c.starts |= next
			supposed = false
		}
		supposed = supposed || t.Class == g.condition
		if supposed || t.Class == g.filler {
			continue
		}
		for _, class := range g.Sets[t.Set] {
			c.add(class, next)
		}
		next <<= 1
		if next == 1<<maxWords {
			break
		}
	}
	c.conditional = supposed && c.distinct == 0
	c.ends = c.starts&^1 | next
	c.ends |= c.ends >> 1 & c.at[g.aspect]
}

func (c *clause) add(class lang.Class, at positions) {
	if c.at[class] == 0 {
		c.classes[c.distinct] = class
		c.distinct++
	}
	c.at[class] |= at
}

// spaceIsComma reports whether two Chinese words stand apart, as people type for a comma.
func spaceIsComma(text string, before, after lang.Token) bool {
	return after.Gap&lang.Space != 0 && isChinese(text, before) && isChinese(text, after)
}

func isChinese(text string, t lang.Token) bool {
	first, _ := lang.RuneAt(text, t.Start)
	return lang.IsIdeograph(first)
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
			here &= 1
			if !c.opens {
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
