// Package bunzip decodes bzip2, with the "randomised" blocks that Go's libraries
// refuse. The bzip2 tool has not written those since 1999, but Hadoop still does
// for repetitive data, such as a job's sorted output.
package bunzip

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"math/bits"
)

const (
	streamMagic = 'B'<<16 | 'Z'<<8 | 'h'
	blockMagic  = 0x314159265359
	endMagic    = 0x177245385090

	levelBytes = 100_000
	// After this many equal bytes comes a count of further ones.
	runStart = 4
)

var (
	errNotBzip2 = errors.New("it is not in that format")
	errCorrupt  = errors.New("a block is damaged")
	errChecksum = errors.New("a checksum is wrong")
)

// Reader decodes any number of streams in a row; like Hadoop, none too.
// The zero value needs a Reset.
type Reader struct {
	bits    bitReader
	symbols symbolDecoder
	sorted  unsorter

	begun      bool
	blockLimit int // 0 between streams
	streamSum  uint32

	inBlock            bool
	unread             []byte
	blockSum, wantSum  uint32
	last               byte
	sameBytes, repeats int
}

// Reset starts on another source, and keeps the buffers.
func (r *Reader) Reset(source io.Reader) {
	r.bits.reset(source)
	r.begun, r.blockLimit, r.inBlock, r.unread, r.repeats = false, 0, false, nil, 0
}

func (r *Reader) Read(p []byte) (int, error) {
	for len(r.unread) == 0 && r.repeats == 0 {
		if r.inBlock && bits.Reverse32(r.blockSum) != r.wantSum {
			return 0, errChecksum
		}
		r.inBlock = false
		err := r.advance()
		if r.bits.failure() != nil { // what was read past the end means nothing
			err = r.bits.failure()
		}
		if err != nil {
			return 0, err
		}
	}
	n := r.expandRuns(p)
	r.blockSum = checksum(r.blockSum, p[:n])
	return n, nil
}

// advance reads a stream's start, a block or a stream's end.
func (r *Reader) advance() error {
	if r.blockLimit == 0 {
		return r.startStream()
	}
	switch magic, sum := uint64(r.bits.take(24))<<24|uint64(r.bits.take(24)), r.bits.take(32); {
	case magic == blockMagic:
		r.inBlock, r.blockSum, r.wantSum, r.sameBytes = true, 0, sum, 0
		r.streamSum = bits.RotateLeft32(r.streamSum, 1) ^ sum
		return r.decodeBlock()
	case magic != endMagic:
		return errCorrupt
	case sum != r.streamSum:
		return errChecksum
	default:
		r.blockLimit = 0
		return nil
	}
}

// startStream passes over padding after a stream, as Hadoop does, but not over a stream that has lost its start.
func (r *Reader) startStream() error {
	for ; r.bits.nextByte(); r.bits.take(8) {
		ahead := r.bits.peek(r.bits.at)
		level := int(byte(ahead>>32)) - '0'
		if starts := ahead>>40 == streamMagic && level >= 1 && level <= 9; starts || !r.begun {
			if r.bits.take(32); !starts {
				return errNotBzip2
			}
			r.begun, r.blockLimit, r.streamSum = true, level*levelBytes, 0
			return nil
		}
		if startsWithMagic(ahead) || r.bits.failure() != nil {
			return errCorrupt
		}
	}
	return io.EOF
}

// startsWithMagic looks for the mark of a block or an end, at any bit of the first byte.
func startsWithMagic(ahead uint64) bool {
	for shift := range 8 {
		if magic := ahead << shift >> 16; magic == blockMagic || magic == endMagic {
			return true
		}
	}
	return false
}

func (r *Reader) decodeBlock() error {
	randomised, origin := r.bits.take(1) == 1, r.bits.take(24)
	block, err := r.symbols.decode(&r.bits, r.blockLimit)
	if err != nil {
		return err
	}
	if int(origin) >= len(block) {
		return errCorrupt
	}
	r.sorted.unsort(block, origin)
	if r.unread = block; randomised {
		derandomise(block)
	}
	return nil
}

func (r *Reader) expandRuns(p []byte) int {
	unread, last, same, n := r.unread, r.last, r.sameBytes, 0
	for n < len(p) && (len(unread) > 0 || r.repeats > 0) {
		for ; r.repeats > 0 && n < len(p); n++ {
			p[n] = last
			r.repeats--
		}
		plain, limit := 0, min(len(unread), len(p)-n)
		for ; plain < limit && same < runStart; plain++ {
			if same++; unread[plain] != last {
				same = 1
			}
			last = unread[plain]
		}
		n += copy(p[n:], unread[:plain])
		if unread = unread[plain:]; same == runStart && len(unread) > 0 {
			r.repeats, same, unread = int(unread[0]), 0, unread[1:]
		}
	}
	r.unread, r.last, r.sameBytes = unread, last, same
	return n
}

// checksum is bzip2's CRC with its bits reversed. That is the usual CRC, which
// processors can compute, of the bytes with their bits reversed.
func checksum(sum uint32, data []byte) uint32 {
	mirror := func() {
		rest := data
		for ; len(rest) >= 8; rest = rest[8:] {
			binary.BigEndian.PutUint64(rest, bits.Reverse64(binary.LittleEndian.Uint64(rest)))
		}
		for i, b := range rest {
			rest[i] = bits.Reverse8(b)
		}
	}
	mirror()
	defer mirror()
	return crc32.Update(sum, crc32.IEEETable, data)
}
