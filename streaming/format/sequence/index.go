package sequence

import (
	"encoding/binary"
	"io"

	"streaming/streaming/record"
)

// Index asks for the places where a reader may start, as a MapFile lists them.
type Index struct {
	Interval int // of records; a file of blocks has one entry for each block instead
	// Add gets a key and its offset, as a Long. Calls come in order, from any goroutine.
	Add func(*record.Batch) error
}

// indexer stands between the pipeline and the file, since only there are offsets known.
// Each write is one packed chunk.
type indexer struct {
	Index
	output  io.Writer
	blocks  bool
	offset  int
	skip    int // records before the next entry
	entries record.Batch
}

func (x *indexer) Write(chunk []byte) (n int, err error) {
	x.entries.Reset()
	if x.blocks {
		keyEnd := intSize + binary.BigEndian.Uint32(chunk)
		err = x.note(chunk[intSize:keyEnd], x.offset)
		chunk = chunk[keyEnd:]
	} else {
		err = x.noteRecords(chunk[markSize:], x.offset+markSize)
	}
	if err == nil {
		err = x.Add(&x.entries)
	}
	if err != nil {
		return 0, err
	}
	x.offset += len(chunk)
	return x.output.Write(chunk)
}

func (x *indexer) noteRecords(stored []byte, offset int) error {
	for key, value := range gathered(stored) {
		if x.skip <= 0 {
			if err := x.note(key, offset); err != nil {
				return err
			}
			x.skip = x.Interval
		}
		x.skip--
		offset += 2*intSize + len(key) + len(value)
	}
	return nil
}

func (x *indexer) note(storedKey []byte, offset int) error {
	key, err := record.WritableContent(x.entries.Schema.Key, storedKey)
	var position [8]byte
	binary.BigEndian.PutUint64(position[:], uint64(offset))
	x.entries.Add(key, position[:])
	return err
}

// packIndexedBlock puts the block's first key in front, for the indexer to take off again.
func (w *Writer) packIndexedBlock(dst, src []byte) ([]byte, error) {
	keyEnd := 2*intSize + binary.BigEndian.Uint32(src[intSize:])
	return w.packBlock(append(dst, src[intSize:keyEnd]...), src)
}
