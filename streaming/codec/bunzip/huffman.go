package bunzip

const (
	maxSymbols  = 258
	maxCodeBits = 20
	quickBits   = 10
	groupSize   = 50 // symbols between changes of code

	lengthBits = 5
)

// code is a canonical Huffman code.
type code struct {
	// quick has symbol<<lengthBits | length for what starts with a short code, or else 0.
	quick [1 << quickBits]uint16
	// By length: the first value of maxCodeBits that is past its codes, and where they start in symbols.
	ends, starts [maxCodeBits + 1]uint32
	symbols      [maxSymbols]uint16
}

// read takes the code's lengths, each as steps from the one before.
func (c *code) read(in *bitReader, count int) error {
	var lengths [maxSymbols]uint32
	length := in.take(lengthBits)
	for symbol := range count {
		for length-1 < maxCodeBits && in.take(1) == 1 {
			length += 1 - 2*in.take(1)
		}
		if length-1 >= maxCodeBits {
			return errCorrupt
		}
		lengths[symbol] = length
	}
	return c.build(lengths[:count])
}

func (c *code) build(lengths []uint32) error {
	const dropped = maxCodeBits - quickBits
	clear(c.quick[:])
	var next, listed uint32
	for length := uint32(1); length <= maxCodeBits; length++ {
		c.starts[length] = listed
		for symbol := range lengths {
			if lengths[symbol] != length {
				continue
			}
			first := next
			if next += 1 << (maxCodeBits - length); next > 1<<maxCodeBits {
				return errCorrupt
			}
			for i := first >> dropped; length <= quickBits && i < next>>dropped; i++ {
				c.quick[i] = uint16(symbol<<lengthBits) | uint16(length)
			}
			c.symbols[listed] = uint16(symbol)
			listed++
		}
		c.ends[length] = next
	}
	return nil
}

// decodeGroup fills group, or stops after the end symbol. It returns nil for bits that are no code.
func (c *code) decodeGroup(in *bitReader, group []uint16, end uint16) []uint16 {
	in.refill()
	at := in.at
	for i := range group {
		ahead := in.peek(at)
		found := c.quick[ahead>>(64-quickBits)]
		if found == 0 {
			if found = c.findLong(uint32(ahead >> (64 - maxCodeBits))); found == 0 {
				in.at = at + maxCodeBits
				return nil
			}
		}
		at += uint(found % (1 << lengthBits))
		if group[i] = found >> lengthBits; group[i] == end {
			group = group[:i+1]
			break
		}
	}
	in.at = at
	return group
}

func (c *code) findLong(ahead uint32) uint16 {
	for length := quickBits + 1; length <= maxCodeBits; length++ {
		if ahead < c.ends[length] {
			return c.symbols[c.starts[length]+(ahead-c.ends[length-1])>>(maxCodeBits-length)]<<lengthBits | uint16(length)
		}
	}
	return 0
}
