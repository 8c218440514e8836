package key

import (
	"fmt"

	"streaming/streaming/record"
)

// Binary is Hadoop's BinaryPartitioner: a hash of the key's bytes from Left through Right.
// A negative offset counts from the end, and one past the end wraps around.
type Binary struct{ Left, Right int }

func (p Binary) String() string {
	return fmt.Sprintf("hash of the key's bytes %d through %d", p.Left, p.Right)
}

// Partition implements Partitioner.
func (p Binary) Partition(b *record.Batch, n int, out []int32) error {
	if !isByteString(b.Schema.Key) {
		return fmt.Errorf("BinaryPartitioner needs keys of text or bytes, not %s", b.Schema.Key.Class())
	}
	for i := range b.Spans {
		key := b.Key(i)
		hashed, ok := p.choose(key)
		if !ok {
			return fmt.Errorf("the key %.80q is too short for BinaryPartitioner's offsets %d and %d", key, p.Left, p.Right)
		}
		out[i] = bucket(hashBytes(1, hashed), n)
	}
	return nil
}

func (p Binary) choose(key []byte) (chosen []byte, ok bool) {
	if len(key) == 0 {
		return nil, false
	}
	switch first, last := (p.Left+len(key))%len(key), (p.Right+len(key))%len(key); {
	case last < first:
		return nil, true
	case first < 0:
		return nil, false
	default:
		return key[first : last+1], true
	}
}
