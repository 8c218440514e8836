package shuffle

import (
	"hash/maphash"

	"streaming/streaming/record"
)

const (
	// lookAhead is how many records are fetched together, so that the processor waits for them all at once.
	lookAhead = 256

	shortSize = 24
	notShort  = 1 << 10

	golden = 0x9e3779b97f4a7c15
	silver = 0xc2b2ae3d27d4eb4f
	bronze = 0xd6e8feb86659fd93
)

var longKeySeed = maphash.MakeSeed()

// tally counts a record's repeats. It holds a short record itself, so that counting takes one cache line.
type tally struct {
	words   [shortSize / 8]uint64
	sizes   uint32 // key size<<5 | size, or notShort
	repeats uint32
}

// differs is 0 only for equal short records.
func (t *tally) differs(other *tally) uint64 {
	return (t.words[0] ^ other.words[0]) | (t.words[1] ^ other.words[1]) | (t.words[2] ^ other.words[2]) |
		uint64(t.sizes^other.sizes|t.sizes&notShort)
}

// lookAt fills c.next and c.keys from the records to come.
func (c *counter) lookAt(data []byte, spans []record.Span) {
	for i := c.lookAtShort(0, data, spans); i < len(spans); i = c.lookAtShort(i+1, data, spans) {
		key, value := data[spans[i].Key:spans[i].KeyEnd], data[spans[i].Value:spans[i].ValueEnd]
		if len(key) > shortSize {
			c.next[i].sizes, c.keys[i] = notShort, c.latest.hashed(maphash.Bytes(longKeySeed, key))
			continue
		}
		var padded window
		copy(padded[:], key)
		c.keys[i] = c.latest.hashed(hashWords(at(&padded, 0), at(&padded, 8), at(&padded, 16)))
		size := len(key) + min(len(value), 1) + len(value)
		if size > shortSize {
			c.next[i].sizes = notShort
			continue
		}
		if len(value) > 0 {
			padded[len(key)] = gap
			copy(padded[len(key)+1:], value)
		}
		c.next[i] = tally{words: [...]uint64{at(&padded, 0), at(&padded, 8), at(&padded, 16)}, sizes: uint32(len(key)<<5 | size)}
	}
}

// lookAtShort goes on from record i while they are short lines, and returns where it
// stopped. It makes no call, which keeps its variables in registers.
func (c *counter) lookAtShort(i int, data []byte, spans []record.Span) int {
	for ; uint(i) < uint(len(spans)); i++ {
		span, next := &spans[i], &c.next[uint8(i)]
		start, keySize, size := int(span.Key), span.KeyEnd-span.Key, span.ValueEnd-span.Key
		isLine := span.Value == span.KeyEnd+1 || span.Value == span.KeyEnd && size == keySize
		if !isLine || size > shortSize || keySize > shortSize || start+windowSize > len(data) {
			break
		}
		text, mask := (*window)(data[start:start+windowSize]), leading(size)
		x, y, z := at(text, 0)&at(mask, 0), at(text, 8)&at(mask, 8), at(text, 16)&at(mask, 16)
		next.words[0], next.words[1], next.words[2], next.sizes = x, y, z, keySize<<5|size
		mask = leading(keySize)
		c.keys[uint8(i)] = c.latest.hashed(hashWords(x&at(mask, 0), y&at(mask, 8), z&at(mask, 16)))
	}
	return i
}

func hashWords(x, y, z uint64) uint64 { return x*golden + y*silver + z*bronze }
