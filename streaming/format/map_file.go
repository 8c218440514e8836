package format

import (
	"bytes"
	"cmp"
	"fmt"

	"streaming/streaming/codec"
	"streaming/streaming/format/sequence"
	"streaming/streaming/key"
	"streaming/streaming/record"
)

// A MapFile is a folder of two SequenceFiles.
const (
	mapFileData  = "data"
	mapFileIndex = "index"
)

// mapFile writes sorted records, and an index of where some of their keys are.
type mapFile struct {
	data, index partFile

	lastKey, lastSort, sortKey []byte
}

func newMapFile(part *partFile) (Sink, error) {
	m := &mapFile{data: *part, index: *part}
	m.data.name += "/" + mapFileData
	m.data.index = &sequence.Index{Interval: part.output.IndexInterval, Add: m.index.Write}
	m.index.name += "/" + mapFileIndex
	m.index.schema.Value = record.Long
	m.index.output.Codec, m.index.output.BlockCompress = codec.Deflate, true // whatever the job's compression
	if !part.output.Lazy {
		if err := cmp.Or(m.data.open(), m.index.open()); err != nil {
			m.Discard()
			return nil, err
		}
	}
	return m, nil
}

func (m *mapFile) Write(b *record.Batch) (err error) {
	for i := range b.Spans {
		if m.sortKey, err = key.AppendNatural(m.sortKey[:0], b.Schema.Key, b.Key(i)); err != nil {
			return err
		}
		if bytes.Compare(m.lastSort, m.sortKey) > 0 {
			return fmt.Errorf("key out of order: %s after %s; a MapFile needs ascending keys, and SequenceFileOutputFormat takes any order",
				record.Quote(b.Schema.Key, b.Key(i)), record.Quote(b.Schema.Key, m.lastKey))
		}
		m.lastSort, m.sortKey, m.lastKey = m.sortKey, m.lastSort, append(m.lastKey[:0], b.Key(i)...)
	}
	return m.data.Write(b)
}

func (m *mapFile) BytesWritten() int64 { return m.data.BytesWritten() } // the files share one count

// Close ends the data first, since that adds the last entries to the index.
func (m *mapFile) Close() error { return cmp.Or(m.data.Close(), m.index.Close()) }

func (m *mapFile) Discard() {
	m.data.Discard()
	m.index.Discard()
}
