package shuffle

import (
	"bytes"
	"encoding/binary"
	"sort"
)

// keyRange is the part of the runs that one reducer reads: a partition, and
// within it the sort keys from low up to high. A nil bound is open.
type keyRange struct {
	partition int32
	low, high []byte
}

// cursor walks one run's share of a key range, a block at a time.
type cursor struct {
	merge  *merge
	run    *run
	rank   int // the run's place in input order
	blocks []block
	buffer []byte
	unread []byte // the blocks in buffer after the current one

	data    []byte // the current block's stem and records
	stem    []byte
	offsets []byte
	count   int
	// Records before copied have been handed over, those before due belong to the
	// chunk being cut, and those before offered are bid for it with offeredKey.
	copied, due, offered int
	offeredKey, joined   []byte
}

func newCursor(m *merge, r *run, rank int) *cursor {
	first, end := r.blocksOf(m.partition)
	if first == end {
		return nil
	}
	if m.low != nil && r.signposts != nil {
		first = r.blockBefore(string(m.low))
	}
	return &cursor{merge: m, run: r, rank: rank, blocks: r.blocks[first:end]}
}

// nextBlock moves to the next block that has records in range, if there is one.
func (c *cursor) nextBlock() (bool, error) {
	for len(c.blocks) > 0 {
		whole, err := c.fetch()
		if err != nil {
			return false, err
		}
		c.blocks = c.blocks[1:]
		table := len(whole) - trailerSize
		c.count = int(binary.LittleEndian.Uint16(whole[table:]))
		c.data, c.offsets = whole[:table-c.count*offsetSize], whole[table-c.count*offsetSize:table]
		c.stem, c.copied = c.data[:c.offset(0)], 0
		if low := c.merge.low; low != nil {
			c.copied = c.search(0, c.count, low, 0)
		}
		if high := c.merge.high; high != nil {
			if end := c.search(c.copied, c.count, high, 0); end < c.count {
				c.data, c.count, c.blocks = c.data[:c.offset(end)], end, nil
			}
		}
		c.due, c.offered = c.copied, c.copied
		if c.copied < c.count {
			return true, nil
		}
	}
	c.close()
	return false, nil
}

// fetch returns the first of the blocks that are left.
func (c *cursor) fetch() ([]byte, error) {
	b := c.blocks[0]
	if c.run.file == nil {
		return c.run.inMemory(b), nil
	}
	if len(c.unread) == 0 {
		if err := c.readAhead(); err != nil {
			return nil, err
		}
	}
	whole := c.unread[:b.size]
	c.unread = c.unread[b.size:]
	return whole, c.merge.store.disk.verify(whole)
}

// readAhead reads as many blocks as fill a page.
func (c *cursor) readAhead() (err error) {
	store, size := c.merge.store, int(c.blocks[0].size)
	for _, b := range c.blocks[1:] {
		if size+int(b.size) > store.pages.size {
			break
		}
		size += int(b.size)
	}
	if cap(c.buffer) < size {
		c.close()
		if c.buffer, err = store.pages.takeAtLeast(size); err != nil {
			return err
		}
	}
	c.unread = c.buffer[:size]
	return store.disk.read(c.run.file, c.unread, c.blocks[0].at)
}

func (c *cursor) close() {
	c.merge.store.pages.recycle(c.buffer)
	c.buffer = nil
}

// offset returns where record i starts; the end of the last for i == count.
func (c *cursor) offset(i int) int {
	if i == c.count {
		return len(c.data)
	}
	return int(binary.LittleEndian.Uint16(c.offsets[i*offsetSize:]))
}

// afterStem returns the rest of record i's sort key.
func (c *cursor) afterStem(i int) []byte {
	size, _, extra, body := header(c.data, uint32(c.offset(i)))
	if c.merge.compiled {
		size = extra
	}
	return c.data[body : body+size-uint32(len(c.stem))]
}

// search returns the first record from first up to end whose sort key compares
// to key as at least sign: 0 finds the first equal key, 1 the first greater.
func (c *cursor) search(first, end int, key []byte, sign int) int {
	rest, within := bytes.CutPrefix(key, c.stem)
	switch {
	case within:
		return first + sort.Search(end-first, func(i int) bool { return bytes.Compare(c.afterStem(first+i), rest) >= sign })
	case bytes.Compare(c.stem, key) > 0:
		return first
	default:
		return end
	}
}

// weight is the memory that records from first up to end take in a sorter.
func (c *cursor) weight(first, end int) int {
	return c.offset(end) - c.offset(first) + (end-first)*(recordCost+len(c.stem))
}

// offer bids the next records of the block, of about the given weight.
func (c *cursor) offer(weight int) {
	c.offered = c.due + 1 + sort.Search(c.count-c.due-1, func(i int) bool { return c.weight(c.due, c.due+1+i) >= weight })
	if c.offeredKey = c.afterStem(c.offered - 1); len(c.stem) > 0 {
		c.joined = append(append(c.joined[:0], c.stem...), c.offeredKey...)
		c.offeredKey = c.joined
	}
}

// handOver copies the records that are due into a sorter.
func (c *cursor) handOver(s *sorter) {
	if c.copied == c.due {
		return
	}
	start := uint32(len(s.Data))
	s.Data = append(append(s.Data, c.stem...), c.data[c.offset(c.copied):c.offset(c.due)]...)
	s.pieces = append(s.pieces, piece{rank: c.rank, start: start, records: start + uint32(len(c.stem)), end: uint32(len(s.Data))})
	c.copied = c.due
}

// cursorHeap has the cursor with the lowest offer on top.
type cursorHeap []*cursor

func (h cursorHeap) Len() int      { return len(h) }
func (h cursorHeap) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (h *cursorHeap) Push(c any)   { *h = append(*h, c.(*cursor)) }

func (h cursorHeap) Less(i, j int) bool {
	order := bytes.Compare(h[i].offeredKey, h[j].offeredKey)
	return order < 0 || order == 0 && h[i].rank < h[j].rank
}

func (h *cursorHeap) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
