package shuffle

import (
	"context"

	"streaming/streaming/record"
)

// Partitioner sets out[i] to the partition, from 0 to n-1, of the batch's record i.
// The result must depend on the key alone.
type Partitioner interface {
	Partition(b *record.Batch, n int, out []int32) error
}

// Collector takes the output of one attempt and sorts it into runs while the
// program still runs. A task has one collector at a time.
type Collector struct {
	ctx         context.Context
	shuffle     *Shuffle
	task        int
	partitioner Partitioner

	sorter    *sorter
	written   int // records given to this sorter
	unique    bool
	postponed *run // a backlog, which takes the records instead of a sorter

	sortKeys    []byte
	sortKeyEnds []uint32
	sample      sample
	position    uint64
}

// Collect starts an attempt at a task. It must end in Commit or Discard.
func (sh *Shuffle) Collect(ctx context.Context, task int, partitioner Partitioner) *Collector {
	c := &Collector{ctx: ctx, shuffle: sh, task: task, partitioner: partitioner}
	if sh.TotalOrder {
		sh.mu.Lock()
		defer sh.mu.Unlock()
		c.sample = sample{size: sh.sample.size, cutoff: sh.sample.cutoff}
	}
	return c
}

// Write adds a batch.
func (c *Collector) Write(b *record.Batch) error {
	sh := c.shuffle
	if err := sh.checkSchema(b.Schema); err != nil {
		return err
	}
	// In steps, so that the sorter overshoots its buffer by little.
	for rest := b.Spans; len(rest) > 0; {
		if c.postponed != nil {
			return c.postpone(b.Data, rest)
		}
		if c.sorter == nil {
			c.sorter, c.written, c.unique = sh.store.takeSorter(sh.compiled), 0, false
			c.sorter.Schema = sh.schema
		}
		step := record.Batch{Schema: b.Schema, Data: b.Data, Spans: rest[:c.stepLength(b, len(rest))]}
		rest = rest[len(step.Spans):]
		before := len(c.sorter.Spans)
		if err := c.add(&step); err != nil {
			return err
		}
		if postpone := c.startsBacklog(before); postpone || c.full() {
			if err := c.Flush(); err != nil {
				return err
			}
			if postpone {
				c.postponed = &run{backlog: new(backlog)}
			}
		}
	}
	return nil
}

func (c *Collector) counting() bool { return !c.unique && !c.sorter.compiled }

// startsBacklog decides once for each sorter, as it outgrows the cache.
func (c *Collector) startsBacklog(recordsBefore int) bool {
	s := c.sorter
	cached := min(cachedRecords, c.shuffle.store.buffer/recordCost/2)
	return recordsBefore < cached && len(s.Spans) >= cached && c.counting() && c.shuffle.backlogRoom.Load() > 0 && s.worthPostponing()
}

func (c *Collector) postpone(data []byte, spans []record.Span) error {
	if err := c.shuffle.pileUp(c.postponed, data, spans); err != nil {
		return err
	}
	if c.shuffle.backlogRoom.Load() <= 0 || c.postponed.backlog.lopsided {
		return c.Flush()
	}
	return nil
}

// A step is at most a sixteenth of the buffer, if the batch's records are of even size.
const stepsPerBuffer = 16

func (c *Collector) stepLength(b *record.Batch, left int) int {
	size := max(len(b.Data)/len(b.Spans), recordCost)
	return min(left, max(min(c.shuffle.store.buffer, cacheSized)/stepsPerBuffer/size, 1))
}

// A count of repeats has 32 bits.
const maxRepeats = 1 << 31

func (c *Collector) full() bool {
	limit := c.shuffle.store.buffer / stepsPerBuffer * (stepsPerBuffer - 2)
	if !c.counting() && c.shuffle.runCount.Load() < manyRuns {
		limit = min(limit, cacheSized)
	}
	return len(c.sorter.Data) >= limit || len(c.sorter.Spans)*recordCost >= limit || c.written >= maxRepeats
}

func (c *Collector) add(b *record.Batch) error {
	s := c.sorter
	sortKey := b.Key
	switch {
	case s.compiled:
		var err error
		c.sortKeys, c.sortKeyEnds, err = c.shuffle.Order.AppendSortKeys(c.sortKeys[:0], append(c.sortKeyEnds[:0], 0), b)
		if err != nil {
			return err
		}
		sortKey = func(i int) []byte { return c.sortKeys[c.sortKeyEnds[i]:c.sortKeyEnds[i+1]] }
		for i, span := range b.Spans {
			start, end := c.sortKeyEnds[i], c.sortKeyEnds[i+1]
			s.Data = appendRange(s.Data, c.sortKeys, start, end)
			s.add(b.Data, span, end-start)
		}
	case c.unique:
		s.addAll(b.Data, b.Spans)
	default:
		s.addOrCount(b.Data, b.Spans)
		c.written += len(b.Spans)
		c.unique = !worthCounting(c.written, len(s.Spans))
	}
	if c.shuffle.TotalOrder {
		c.sample.draw(uint64(c.task)<<40+c.position, len(b.Spans), sortKey)
		c.position += uint64(len(b.Spans))
	}
	return nil
}

// Flush turns the records written so far into a run.
func (c *Collector) Flush() error {
	if postponed := c.postponed; postponed != nil {
		c.postponed = nil
		return c.shuffle.keep(c.ctx, c.task, postponed)
	}
	if c.sorter == nil {
		return nil
	}
	sorted, err := c.sortIntoRun()
	c.releaseSorter()
	if err != nil {
		return err
	}
	return c.shuffle.keep(c.ctx, c.task, sorted)
}

func (c *Collector) sortIntoRun() (*run, error) {
	sh, s := c.shuffle, c.sorter
	var partitions []int32
	if sh.Partitions > 1 && !sh.TotalOrder {
		s.partitions = resized(s.partitions, len(s.Spans))
		partitions = s.partitions
		if err := c.partitioner.Partition(&s.Batch, sh.Partitions, partitions); err != nil {
			return nil, err
		}
	}
	s.addCounts()
	s.sort(partitions)
	w, err := sh.newRunWriter(sh.bypassMemory(len(s.Data)))
	if err != nil {
		return nil, err
	}
	return w.finish(w.write(s, partitions, 0))
}

func (c *Collector) releaseSorter() {
	if c.sorter != nil {
		c.shuffle.store.returnSorter(c.sorter)
		c.sorter = nil
	}
}

// Commit follows the last Flush, and makes the attempt's records the task's output.
func (c *Collector) Commit() {
	sh := c.shuffle
	sh.mu.Lock()
	defer sh.mu.Unlock()
	sh.tasks[c.task].committed = true
	sh.sample.merge(&c.sample)
}

// Discard drops the records of an attempt that did not commit.
func (c *Collector) Discard() {
	c.releaseSorter()
	if c.postponed != nil {
		c.shuffle.store.free(c.postponed)
	}
	c.shuffle.discard(c.task)
}
