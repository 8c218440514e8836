package shuffle

import (
	"bytes"
	"context"
	"sync/atomic"

	"streaming/streaming/record"
)

// Partition is one reading of a reducer's sorted input.
type Partition struct {
	shuffle *Shuffle
	within  keyRange
	workers int

	// Records and Groups count what was delivered. A group is a sequence of equal keys.
	Records, Groups int64
	// Bytes is the size of the keys and values delivered, and may be read at any time.
	Bytes   atomic.Int64
	lastKey []byte
}

// Partition prepares to read partition i on up to that many cores.
func (sh *Shuffle) Partition(i, workers int) *Partition {
	within := keyRange{partition: int32(i)}
	if sh.TotalOrder {
		within = keyRange{low: sh.splitters[i], high: sh.splitters[i+1]}
	}
	return &Partition{shuffle: sh, within: within, workers: workers}
}

// Empty reports whether the partition has no record. A backlog need not be read, as it always follows sorted records.
func (p *Partition) Empty() (bool, error) {
	m := p.shuffle.newMerge(p.within)
	defer m.close()
	for i := 0; i < len(p.shuffle.runs) && len(m.cursors) == 0; i++ {
		if err := m.open(p.shuffle.runs[i : i+1]); err != nil {
			return false, err
		}
	}
	return len(m.cursors) == 0, nil
}

// WriteRecords passes the records to w in order.
func (p *Partition) WriteRecords(ctx context.Context, w record.Writer) error {
	return p.deliver(ctx, nil, func(s *sorter) error { return w.Write(&s.ordered) })
}

// WriteEncoded passes the records to write in order, encoded on all the partition's cores.
func (p *Partition) WriteEncoded(ctx context.Context, encoder record.Encoder, write func([]byte) error) error {
	return p.deliver(ctx, encoder, func(s *sorter) error { return write(s.encoded) })
}

func (p *Partition) deliver(ctx context.Context, encoder record.Encoder, write func(*sorter) error) error {
	sh := p.shuffle
	return sh.mergeRuns(ctx, sh.runs, p.within, p.workers, func(s *sorter) func() error {
		chunk := expansion{sorter: s, encoder: encoder, limit: min(sh.store.buffer, cacheSized)}
		s.ordered.Schema, s.ordered.Data = sh.schema, s.Data
		groups := s.countGroups()
		size, err := chunk.next()
		return func() error {
			if p.Records > 0 && bytes.Equal(p.lastKey, s.ordered.Key(0)) {
				groups--
			}
			p.Groups += groups
			p.lastKey = append(p.lastKey[:0], s.Key(int(s.entries[len(s.entries)-1].record))...)
			for ; err == nil && len(s.ordered.Spans) > 0; size, err = chunk.next() {
				p.Records += int64(len(s.ordered.Spans))
				p.Bytes.Add(int64(size))
				if err := write(s); err != nil {
					return err
				}
			}
			return err
		}
	})
}

func (s *sorter) countGroups() int64 {
	groups := int64(1)
	for i := 1; i < len(s.entries); i++ {
		a, b := &s.entries[i-1], &s.entries[i]
		if a.prefix != b.prefix || !bytes.Equal(s.Key(int(a.record)), s.Key(int(b.record))) {
			groups++
		}
	}
	return groups
}

// expansion spells out a sorted chunk's repeated records, in batches of bounded size.
type expansion struct {
	*sorter
	encoder record.Encoder
	limit   int

	entry int
	done  uint32 // repeats of that entry already given
}

// spanCost is what a record takes in a batch beside its bytes.
const spanCost = 16

// next fills the sorter's ordered batch, which is empty at the end, and encodes
// it. It returns the size of its keys and values.
func (e *expansion) next() (size int, err error) {
	spans, room := e.ordered.Spans[:0], e.limit
	for e.entry < len(e.entries) && room > 0 {
		index := e.entries[e.entry].record
		span, left := e.Spans[index], e.repeats(index)-e.done
		cost := int(span.ValueEnd-span.Key) + spanCost
		for ; left > 0 && room > 0; left-- {
			spans = append(spans, span)
			room -= cost
		}
		if left == 0 {
			e.entry, e.done = e.entry+1, 0
		} else {
			e.done = e.repeats(index) - left
		}
	}
	e.ordered.Spans = spans
	if e.encoder != nil {
		e.encoded, err = e.encoder.Append(e.encoded[:0], &e.ordered)
	}
	return e.limit - room - len(spans)*(spanCost+1), err
}
