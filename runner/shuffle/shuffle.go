package shuffle

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"streaming/streaming/key"
	"streaming/streaming/record"
)

// Config says how records are divided and ordered.
type Config struct {
	Tasks, Partitions int
	Order             key.Order
	// TotalOrder divides by key range, so that the partitions together are sorted.
	TotalOrder bool
	// Postpone lets some of the sorting wait until the records are read, for a reader
	// that is slow and leaves cores idle. It needs one partition, and no TotalOrder.
	Postpone bool
}

// Shuffle takes the output of numbered tasks through Collect and, after Finish,
// gives it back by Partition.
type Shuffle struct {
	Config
	store *Store

	typed    sync.Once
	schema   record.Schema
	compiled bool

	mu       sync.Mutex
	tasks    []taskOutput
	runCount atomic.Int64
	sample   sample

	backlogRoom atomic.Int64 // bytes

	runs      []*run // of all tasks, after Finish
	splitters [][]byte
}

type taskOutput struct {
	runs      []*run
	committed bool
}

// NewShuffle starts an empty shuffle.
func (s *Store) NewShuffle(config Config) *Shuffle {
	sh := &Shuffle{Config: config, store: s, tasks: make([]taskOutput, config.Tasks), sample: newSample(config.Partitions)}
	if config.Postpone {
		sh.backlogRoom.Store(min(s.limit/4, maxBacklog))
	}
	return sh
}

// Schema gives the types of the records, which are text if there are none.
func (sh *Shuffle) Schema() record.Schema { return sh.schema }

// HasRecords reports whether a finished shuffle holds anything.
func (sh *Shuffle) HasRecords() bool { return len(sh.runs) > 0 }

func (sh *Shuffle) checkSchema(schema record.Schema) error {
	sh.typed.Do(func() { sh.schema, sh.compiled = schema, !sh.Order.Plain(schema.Key) })
	if schema != sh.schema {
		return errors.New("the inputs hold keys or values of different types, which cannot be sorted together; run a job for each type, or give a -mapper that turns them into text")
	}
	return nil
}

// Finish ends the collection. It leaves few enough runs for that many
// partitions to be read at once within the budget.
func (sh *Shuffle) Finish(ctx context.Context, readers int) error {
	for _, task := range sh.tasks {
		sh.runs = append(sh.runs, task.runs...)
	}
	sh.tasks = nil
	if sh.TotalOrder {
		sh.splitters = sh.sample.splitters(sh.Partitions)
	}
	return sh.boundFanIn(ctx, readers)
}

// Release gives the shuffle's memory and disk space back to the store.
func (sh *Shuffle) Release() {
	for task := range sh.tasks {
		sh.discard(task)
	}
	for _, r := range sh.runs {
		sh.store.free(r)
	}
	sh.runs = nil
}

func (sh *Shuffle) discard(task int) {
	sh.mu.Lock()
	defer sh.mu.Unlock()
	for _, r := range sh.tasks[task].runs {
		sh.store.free(r)
		sh.runCount.Add(-1)
	}
	sh.tasks[task].runs = nil
}
