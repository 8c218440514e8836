package shuffle

import (
	"encoding/binary"
	"sort"
	"unsafe"
)

// run is a sequence of records in order of partition and sort key, held in
// memory or on disk. It is cut into blocks, each within one partition and one
// page, or else a single record that is larger than a page:
//
//	stem  record...  offset of each record (2 bytes)  count (2)  CRC-32C (4, on disk only)
//
// The stem is what all the block's sort keys start with. A record is three varints
// (key size, value size, the sorter's extra) and then its bytes as a sorter holds
// them, less the stem.
type run struct {
	blocks []block
	// signposts lead into the run by key, where it is read by key range.
	signposts []signpost
	largest   int
	records   int64
	held      int64 // bytes in memory, the index included

	pages   [][]byte
	file    *spillFile
	backlog *backlog // in place of blocks
}

type block struct {
	at        int64 // in the file, or page<<16 | offset in the page
	size      uint32
	partition int32
}

// signpost holds the start of a block's first sort key.
type signpost struct {
	key   string
	block int
}

const (
	offsetSize   = 2
	trailerSize  = 6
	maxHeader    = 3 * binary.MaxVarintLen32
	runOverhead  = int64(unsafe.Sizeof(run{}))
	blockCost    = int64(unsafe.Sizeof(block{}))
	signpostCost = int(unsafe.Sizeof(signpost{}))
)

// blocksOf returns the range of a partition's blocks.
func (r *run) blocksOf(partition int32) (first, end int) {
	first = sort.Search(len(r.blocks), func(i int) bool { return r.blocks[i].partition >= partition })
	end = sort.Search(len(r.blocks), func(i int) bool { return r.blocks[i].partition > partition })
	return first, end
}

// blockBefore returns a block before which all keys are lower than key.
func (r *run) blockBefore(key string) int {
	after := sort.Search(len(r.signposts), func(i int) bool { return r.signposts[i].key >= key })
	return r.signposts[max(after-1, 0)].block
}

func (r *run) inMemory(b block) []byte { return r.pages[b.at>>16][b.at&0xffff:][:b.size] }

func (s *Store) free(r *run) {
	for _, page := range r.pages {
		s.pages.recycle(page)
	}
	if r.file == nil {
		s.held.Add(-r.held)
		return
	}
	s.indexed.Add(-r.held)
	if len(r.blocks) > 0 {
		first, last := r.blocks[0], r.blocks[len(r.blocks)-1]
		freeDiskSpace(r.file.File, first.at, last.at+int64(last.size)-first.at)
	}
}

func appendHeader(dst []byte, keySize, valueSize, extra uint32) []byte {
	dst = binary.AppendUvarint(dst, uint64(keySize))
	dst = binary.AppendUvarint(dst, uint64(valueSize))
	return binary.AppendUvarint(dst, uint64(extra))
}

// header decodes the record at data[at:] and returns where its bytes start.
func header(data []byte, at uint32) (keySize, valueSize, extra, body uint32) {
	if h := data[at : at+3]; h[0]|h[1]|h[2] < 0x80 {
		return uint32(h[0]), uint32(h[1]), uint32(h[2]), at + 3
	}
	var fields [3]uint32
	for i := range fields {
		value, size := binary.Uvarint(data[at:])
		fields[i], at = uint32(value), at+uint32(size)
	}
	return fields[0], fields[1], fields[2], at
}
