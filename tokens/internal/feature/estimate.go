package feature

// maxTokenBytes is about the length of the longest tokens, which are runs of
// spaces.
const maxTokenBytes = 128

// Estimate adds up the weights that text selects from table. The result is at
// most one token a byte, and at least one for every 128 bytes or part of them.
func Estimate(table, text string) int {
	// Constant lengths let the compiler drop the bounds checks.
	shapes, hashes := table[:2*Shapes], table[2*Shapes:][:2*(Count-Shapes)]
	var sum int64
	weigh := func(shape uint, word uint32) {
		sum += weight(shapes, int(shape&(Shapes-1))) + weight(hashes, int(hashOf(word)))
	}
	var c Context
	for i := range min(2, len(text)) {
		c = c.Next(text[i])
		weigh(c.shape, c.triple)
	}
	if len(text) > 2 {
		// One load holds six triples. Only the shape carries over from byte to
		// byte, so the processor overlaps the rest. The first two bytes of s are
		// already weighed.
		shape, s := c.shape, text
		const bytesPerLoad, triplesPerLoad = 8, 6
		for ; len(s) > bytesPerLoad; s = s[triplesPerLoad:] {
			word := load(s)
			shape = nextShape(shape, byte(word>>16))
			weigh(shape, uint32(word))
			word >>= 8
			shape = nextShape(shape, byte(word>>16))
			weigh(shape, uint32(word))
			word >>= 8
			shape = nextShape(shape, byte(word>>16))
			weigh(shape, uint32(word))
			word >>= 8
			shape = nextShape(shape, byte(word>>16))
			weigh(shape, uint32(word))
			word >>= 8
			shape = nextShape(shape, byte(word>>16))
			weigh(shape, uint32(word))
			word >>= 8
			shape = nextShape(shape, byte(word>>16))
			weigh(shape, uint32(word))
		}
		c = Context{shape, uint32(s[0])<<8 | uint32(s[1])<<16}
		for _, b := range []byte(s[2:]) {
			c = c.Next(b)
			weigh(c.shape, c.triple)
		}
	}
	size := int64(len(text))
	return int(min(size, max((sum+Scale/2)/Scale, (size+maxTokenBytes-1)/maxTokenBytes)))
}

// load reads eight bytes in little-endian order.
func load(s string) uint64 {
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

func weight(table string, index int) int64 {
	return int64(int16(uint16(table[2*index]) | uint16(table[2*index+1])<<8))
}
