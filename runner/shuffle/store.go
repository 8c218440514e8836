// Package shuffle sorts map output and merges it for the reducers, in memory
// while a budget allows and on disk past it. The order is stable: equal keys
// come out by task, then as they were written.
package shuffle

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/hashicorp/go-multierror"

	"streaming/streaming/storage"
)

const (
	systemPage = 4 << 10
	minPage    = 1 << 10
	maxPage    = 64 << 10 // a block's record offsets are 16 bits
	minBuffer  = 16 << 10
	maxBuffer  = 16 << 20

	// Sorting is quickest on this much, but each run slows the merge a little. So
	// sorters are filled further once there are many runs.
	cacheSized = 3 << 20
	manyRuns   = 300

	// Beyond this many runs, finding each one's share of a key range costs more than an extra pass.
	maxFanIn = 4096
)

// Store is the memory and disk space that one job's shuffles share.
type Store struct {
	parallel int
	buffer   int   // bytes that a sorter holds
	limit    int64 // bytes for runs, their indexes and the merge's read buffers
	pages    pagePool
	disk     disk

	held    atomic.Int64 // bytes of runs in memory
	indexed atomic.Int64 // bytes of the indexes of runs on disk
	spilled atomic.Int64

	mu   sync.Mutex
	idle []*sorter
}

// NewStore divides a memory budget among parallel tasks. It takes memory only
// as needed, and makes files in tempDir only when the budget is spent.
func NewStore(ctx context.Context, memory int64, parallel int, tempDir string) *Store {
	// A task can hold two sorters, and a sorter about three times its buffer.
	buffers := int64(6 * parallel)
	buffer := min(max(memory/3/buffers, minBuffer), maxBuffer)
	return &Store{
		parallel: parallel,
		buffer:   int(buffer),
		limit:    max(memory-buffer*(buffers+int64(parallel)), memory/4),
		pages:    pagePool{size: int(min(max(memory>>11&^(systemPage-1), minPage), maxPage))},
		disk:     disk{dir: tempDir, faults: storage.FaultsOf(ctx)},
	}
}

// SpilledRecords is the number of records written to disk so far.
func (s *Store) SpilledRecords() int64 { return s.spilled.Load() }

// Close frees the memory and the files. No shuffle may be in use.
func (s *Store) Close() error {
	return multierror.Append(s.disk.close(), s.pages.close()).ErrorOrNil()
}

// room is what is left of the budget. Indexes cannot be evicted, so they count
// only up to a share that still leaves space for useful runs.
func (s *Store) room() int64 {
	return s.limit - s.held.Load() - min(s.indexed.Load(), s.limit/4)
}

// mergeAllowance is the memory for the read buffers of all merges that run at once.
func (s *Store) mergeAllowance() int64 { return s.limit * 3 / 4 }

func (s *Store) takeSorter(compiled bool) *sorter {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.idle) == 0 {
		s.idle = append(s.idle, newSorter(s.buffer))
	}
	taken := s.idle[len(s.idle)-1]
	s.idle = s.idle[:len(s.idle)-1]
	taken.reset()
	taken.compiled = compiled
	return taken
}

func (s *Store) returnSorter(returned *sorter) {
	if cap(returned.Data) > 4*s.buffer {
		return // grown by a huge record: let it go
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.idle = append(s.idle, returned)
}
