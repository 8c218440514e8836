package bunzip

import (
	"encoding/binary"
	"io"
)

const (
	inputSize = 32 << 10
	// reserve holds a group of the longest codes, and the word that is loaded at its end.
	reserve = groupSize*maxCodeBits/8 + 16
)

// bitReader gives zeros past the end of its source, so that its callers can check for that seldom.
type bitReader struct {
	source io.Reader
	err    error
	buffer [inputSize + 2*reserve]byte
	filled int  // bytes
	at     uint // bits
}

func (b *bitReader) reset(source io.Reader) { b.source, b.err, b.filled, b.at = source, nil, 0, 0 }

// refill makes sure of reserve bytes.
func (b *bitReader) refill() {
	if used := int(b.at / 8); b.filled-used < reserve && b.err == nil {
		b.filled, b.at = copy(b.buffer[:], b.buffer[used:b.filled]), b.at%8
		for b.filled < reserve && b.err == nil {
			var n int
			n, b.err = b.source.Read(b.buffer[b.filled:inputSize])
			b.filled += n
		}
		clear(b.buffer[b.filled:][:2*reserve])
	}
	b.at = min(b.at, uint(b.filled)*8+1)
}

// peek has at least 57 bits from a position on, the first one highest.
func (b *bitReader) peek(at uint) uint64 { return binary.BigEndian.Uint64(b.buffer[at/8:]) << (at % 8) }

func (b *bitReader) take(count uint) uint32 {
	b.refill()
	value := uint32(b.peek(b.at) >> (64 - count))
	b.at += count
	return value
}

// nextByte moves to the start of a byte, and reports whether there is one.
func (b *bitReader) nextByte() bool {
	b.at = (b.at + 7) &^ 7
	b.refill()
	return int(b.at/8) < b.filled || b.err != io.EOF
}

// failure says why bits that were taken did not exist, if so.
func (b *bitReader) failure() error {
	switch {
	case b.at <= uint(b.filled)*8:
		return nil
	case b.err == io.EOF:
		return io.ErrUnexpectedEOF
	default:
		return b.err
	}
}
