package shuffle

import (
	"fmt"
	"sync"

	"github.com/hashicorp/go-multierror"
	"golang.org/x/sys/unix"
)

const slabSize = 32 << 20

// pagePool hands out equal pages and recycles them, since the first touch of
// fresh memory costs more than a copy. They lie outside the Go heap, where they
// would entitle the program to as much garbage again.
//
// The system's huge pages are no help. A virtual machine gives idle ones back to its
// host, and then takes several times longer over them than over small ones.
type pagePool struct {
	size int

	mu    sync.Mutex
	free  [][]byte
	fresh []byte
	slabs [][]byte
}

// takeAtLeast returns an empty page, or a buffer from the heap if size is more.
func (p *pagePool) takeAtLeast(size int) ([]byte, error) {
	page, fresh, err := p.take(size)
	if fresh {
		populate(page[:cap(page)])
	}
	return page, err
}

func (p *pagePool) take(size int) (page []byte, fresh bool, err error) {
	if size > p.size {
		return make([]byte, 0, size), true, nil
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if last := len(p.free) - 1; last >= 0 {
		page, p.free = p.free[last], p.free[:last]
		return page, false, nil
	}
	if len(p.fresh) < p.size {
		if p.fresh, err = unix.Mmap(-1, 0, slabSize, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE); err != nil {
			return nil, false, fmt.Errorf("cannot get memory for sorting: %w; lower -memory", err)
		}
		p.slabs = append(p.slabs, p.fresh)
	}
	page, p.fresh = p.fresh[:0:p.size], p.fresh[p.size:]
	return page, true, nil
}

// cost is the memory that a page or buffer takes. The heap adds garbage and gaps.
func (p *pagePool) cost(page []byte) int64 {
	if cap(page) == p.size {
		return int64(p.size)
	}
	return int64(cap(page)) * 3 / 2
}

// recycle takes a page back. A buffer of any other size is the heap's.
func (p *pagePool) recycle(page []byte) {
	if cap(page) != p.size {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.free = append(p.free, page[:0])
}

func (p *pagePool) close() error {
	var failed *multierror.Error
	for _, slab := range p.slabs {
		failed = multierror.Append(failed, unix.Munmap(slab))
	}
	p.free, p.fresh, p.slabs = nil, nil, nil
	return failed.ErrorOrNil()
}
