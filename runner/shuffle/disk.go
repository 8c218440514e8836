package shuffle

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"sync"

	"github.com/hashicorp/go-multierror"

	"streaming/streaming/storage"
)

var errChecksum = errors.New("a spill file's checksum is wrong, so the disk changed its data")

// disk holds the spill files. A file has one writer at a time and many runs, so
// that a job needs a descriptor per task slot, not per run. Files have no name:
// however the job ends, the system frees them.
type disk struct {
	dir    string
	faults storage.Faults

	mu    sync.Mutex
	idle  []*spillFile
	files []*spillFile
}

type spillFile struct {
	*os.File
	size int64
}

func (d *disk) take() (*spillFile, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if last := len(d.idle) - 1; last >= 0 {
		file := d.idle[last]
		d.idle = d.idle[:last]
		return file, nil
	}
	if err := d.faults.Before("create", d.dir); err != nil {
		return nil, d.failure(err)
	}
	created, err := os.CreateTemp(d.dir, "spill-")
	if err != nil {
		return nil, d.failure(err)
	}
	file := &spillFile{File: created}
	d.files = append(d.files, file)
	if err := os.Remove(created.Name()); err != nil {
		return nil, d.failure(err)
	}
	return file, nil
}

func (d *disk) release(file *spillFile) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.idle = append(d.idle, file)
}

func (d *disk) append(file *spillFile, page []byte) error {
	err := d.faults.Before("write", file.Name())
	if err == nil {
		_, err = file.WriteAt(page, file.size)
	}
	if err != nil {
		return d.failure(err)
	}
	file.size += int64(len(page))
	return nil
}

func (d *disk) read(file *spillFile, blocks []byte, at int64) error {
	err := d.faults.Before("read", file.Name())
	if err == nil {
		_, err = file.ReadAt(blocks, at)
	}
	if err != nil {
		return d.failure(err)
	}
	return nil
}

// verify checks the sum of a block that was read.
func (d *disk) verify(block []byte) error {
	if body := len(block) - crc32.Size; checksum(block[:body]) != binary.LittleEndian.Uint32(block[body:]) {
		return d.failure(errChecksum)
	}
	return nil
}

func checksum(data []byte) uint32 { return crc32.Checksum(data, crc32.MakeTable(crc32.Castagnoli)) }

func (d *disk) failure(err error) error {
	return fmt.Errorf("cannot keep sorted data in %s: %w; name another folder with -tmpdir", d.dir, err)
}

func (d *disk) close() error {
	var failed *multierror.Error
	for _, file := range d.files {
		failed = multierror.Append(failed, file.Close())
	}
	d.idle, d.files = nil, nil
	return failed.ErrorOrNil()
}
