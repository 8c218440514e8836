package shuffle

import (
	"container/heap"
	"context"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"streaming/streaming/record"
)

const (
	// More workers than this would only queue for their turn to cut.
	maxMergeWorkers = 12
	// A stretch should be long enough to repay finding it.
	worthCutting = 8 << 10
)

// merge turns sorted runs into one sorted sequence of chunks.
//
// A heap of records would cost a mispredicted branch per level for each record,
// on one core. Instead the merge cuts a cache-sized key range out of all runs at
// once, and any core radix-sorts it. Only the cut is serial, and it works on
// stretches of records, never on single ones.
//
// To cut, each run offers its next stretch, under the last key in it. The lowest
// offers are accepted, and renewed, until they fill a chunk. The last key
// accepted is the bound: every run then adds what it has below the bound, which
// is less than one stretch. With three runs, offers of two and a chunk of four:
//
//	run 0:  a c | f k     accepted "a c" and "b d", so the bound is d;
//	run 1:  b d | e m     run 2 adds its "b", and the chunk is
//	run 2:  b h | j n     a c b d b, which sorts to a b b c d
//
// Keys that equal the bound go by the rank of their run. So even one huge key
// is cut into chunks, and since a chunk lists its records by rank and the sort
// is stable, equal keys stay in input order.
type merge struct {
	store    *Store
	compiled bool
	keyRange

	mu      sync.Mutex
	cursors cursorHeap
	bound   []byte
	turn    chan struct{} // closed when the chunk cut last has been delivered
	failed  error
}

// piece is a block's stem and a stretch of its records, as encoded there, in a sorter's data.
type piece struct {
	rank                int
	start, records, end uint32
}

// mergeRuns sorts a key range of the runs in chunks. Several workers call
// prepare at once, and then deliver one at a time, in order.
func (sh *Shuffle) mergeRuns(ctx context.Context, runs []*run, within keyRange, workers int,
	prepare func(*sorter) (deliver func() error),
) error {
	if slices.ContainsFunc(runs, isBacklog) { // only with one partition, which is read whole
		return sh.mergeBacklogs(ctx, runs, workers, prepare)
	}
	m := sh.newMerge(within)
	defer m.close()
	if err := m.open(runs); err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	for range min(workers, maxMergeWorkers) {
		group.Go(func() error { return m.work(ctx, prepare) })
	}
	return group.Wait()
}

func (sh *Shuffle) newMerge(within keyRange) *merge {
	m := &merge{store: sh.store, compiled: sh.compiled, keyRange: within, turn: make(chan struct{})}
	close(m.turn)
	return m
}

func (m *merge) open(runs []*run) error {
	for rank, r := range runs {
		c := newCursor(m, r, rank)
		if c == nil {
			continue
		}
		found, err := c.nextBlock()
		if err != nil {
			return err
		}
		if found {
			m.cursors = append(m.cursors, c)
		}
	}
	for _, c := range m.cursors {
		c.offer(m.stretch())
	}
	heap.Init(&m.cursors)
	return nil
}

func (m *merge) close() {
	for _, c := range m.cursors {
		c.close()
	}
}

// chunk is the weight of the offers that fill a sorter. The remainders add up to as much again.
func (m *merge) chunk() int {
	return min(m.store.buffer/2, max(cacheSized/2, len(m.cursors)*worthCutting))
}

func (m *merge) stretch() int { return m.chunk() / len(m.cursors) }

func (m *merge) work(ctx context.Context, prepare func(*sorter) func() error) error {
	s := m.store.takeSorter(m.compiled)
	defer m.store.returnSorter(s)
	for ctx.Err() == nil {
		s.reset()
		turn, done, err := m.nextChunk(s)
		if err != nil || len(s.pieces) == 0 {
			return err
		}
		s.indexPieces()
		s.sort(nil)
		deliver := prepare(s)
		select {
		case <-turn:
		case <-ctx.Done():
			return context.Cause(ctx)
		}
		if err := deliver(); err != nil {
			return err
		}
		close(done)
	}
	return context.Cause(ctx)
}

// nextChunk fills s. The caller delivers it after turn is closed, and then closes done.
func (m *merge) nextChunk(s *sorter) (turn, done chan struct{}, err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.failed == nil {
		m.failed = m.cut(s)
	}
	turn, m.turn = m.turn, make(chan struct{})
	return turn, m.turn, m.failed
}

func (m *merge) cut(s *sorter) error {
	boundRank := 0
	for weight := 0; weight < m.chunk() && len(m.cursors) > 0; {
		c := m.cursors[0]
		weight += c.weight(c.due, c.offered)
		c.due = c.offered
		m.bound, boundRank = append(m.bound[:0], c.offeredKey...), c.rank
		if c.due == c.count {
			c.handOver(s)
			found, err := c.nextBlock()
			if err != nil {
				return err
			}
			if !found {
				heap.Pop(&m.cursors)
				continue
			}
		}
		c.offer(m.stretch())
		heap.Fix(&m.cursors, 0)
	}
	for _, c := range m.cursors {
		switch {
		case c.rank < boundRank:
			c.due = c.search(c.due, c.offered-1, m.bound, 1)
		case c.rank > boundRank:
			c.due = c.search(c.due, c.offered-1, m.bound, 0)
		}
		c.handOver(s)
	}
	return nil
}

// indexPieces makes spans for the records of a chunk, in input order.
func (s *sorter) indexPieces() {
	slices.SortFunc(s.pieces, func(a, b piece) int {
		if a.rank != b.rank {
			return a.rank - b.rank
		}
		return int(a.start) - int(b.start)
	})
	for _, p := range s.pieces {
		s.index(p)
	}
}

// index adds a piece's records. Those that lack their stem are first rebuilt behind the pieces.
func (s *sorter) index(p piece) {
	data, spans, extras, stem := s.Data, s.Spans, s.extra, p.records-p.start
	for at := p.records; at < p.end; {
		keySize, valueSize, extra, start := uint32(data[at]), uint32(data[at+1]), uint32(data[at+2]), at+3
		if keySize|valueSize|extra >= 0x80 {
			keySize, valueSize, extra, start = header(data, at)
		}
		key := uint32(0)
		if s.compiled {
			key = extra
		}
		value := key + keySize + 1
		if at = start + value + valueSize - stem; stem > 0 {
			rebuilt := uint32(len(data))
			data = appendRange(data, data, p.start, p.records)
			data, start = appendRange(data, data, start, at), rebuilt
		}
		spans = append(spans, record.Span{Key: start + key, KeyEnd: start + value - 1, Value: start + value, ValueEnd: start + value + valueSize})
		extras = append(extras, extra)
	}
	s.Data, s.Spans, s.extra = data, spans, extras
}
