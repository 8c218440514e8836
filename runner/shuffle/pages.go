package shuffle

import (
	"fmt"
	"sync"

	"github.com/hashicorp/go-multierror"
	"golang.org/x/sys/unix"
)

const (
	firstSlab = 2 << 20
	laterSlab = 32 << 20
)

// pagePool hands out equal pages and recycles them, since the first touch of
// fresh memory costs more than a copy. They lie outside the Go heap, where they
// would entitle the program to as much garbage again.
type pagePool struct {
	size int

	mu    sync.Mutex
	free  [][]byte
	fresh []byte
	slabs [][]byte
}

// takeAtLeast returns an empty page, or a buffer from the heap if size is more.
func (p *pagePool) takeAtLeast(size int) ([]byte, error) {
	if size > p.size {
		return make([]byte, 0, size), nil
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if last := len(p.free) - 1; last >= 0 {
		page := p.free[last]
		p.free = p.free[:last]
		return page, nil
	}
	if len(p.fresh) < p.size {
		if err := p.grow(); err != nil {
			return nil, fmt.Errorf("cannot get memory for sorting: %w; lower -memory", err)
		}
	}
	page := p.fresh[:0:p.size]
	p.fresh = p.fresh[p.size:]
	return page, nil
}

func (p *pagePool) grow() error {
	size := firstSlab
	if len(p.slabs) > 0 {
		size = laterSlab
	}
	slab, err := unix.Mmap(-1, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		return err
	}
	if size == laterSlab { // a small job would only pay for clearing huge pages
		preferHugePages(slab)
	}
	p.fresh, p.slabs = slab, append(p.slabs, slab)
	return nil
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
