package sequence

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"io"
	"iter"
	"sync"

	"streaming/streaming/codec"
	"streaming/streaming/record"
)

// How much is written between two sync marks, before compression. Blocks are smaller than
// Hadoop's 1 MB, which costs little in size and saves memory when many tasks write.
const (
	syncInterval = 100 << 10
	blockSize    = 256 << 10
)

// Classes names the Java classes of a file's keys and values.
type Classes struct{ Key, Value string }

// WriteOptions describes a file to be written.
type WriteOptions struct {
	Schema record.Schema // of a file that gets no records
	// Serialised, if set, takes keys and values of bytes for the stored form of these classes.
	Serialised   *Classes
	Codec        codec.Codec
	ReaderBuffer int // as in codec.Compressor
	Blocks       bool
	// Name and the first key decide the sync mark. Hadoop draws it at random; this way a
	// job gives the same bytes each time, and the mark is still unlike any in the data.
	Name string
	// Appending continues a file that has the same name and first key.
	Appending bool
	Index     *Index // not with Appending or Serialised
}

// Writer writes a SequenceFile, compressing on several cores.
type Writer struct {
	options    WriteOptions
	output     io.Writer
	header     Header
	mark       []byte // nil until the first record
	compressor codec.Compressor
	pipeline   *codec.Pipeline
	indexer    *indexer // or nil
}

// NewWriter writes to output, which it does not close.
func NewWriter(output io.Writer, options WriteOptions) *Writer {
	header := Header{Codec: options.Codec, Blocks: options.Blocks && options.Codec != codec.None}
	w := &Writer{options: options, output: output, header: header}
	w.compressor = codec.Compressor{Codec: options.Codec, ReaderBuffer: options.ReaderBuffer}
	pack := w.packRecords
	switch {
	case header.Blocks && options.Index != nil:
		pack = w.packIndexedBlock
	case header.Blocks:
		pack = w.packBlock
	}
	if options.Index != nil {
		w.indexer = &indexer{Index: *options.Index, output: output, blocks: header.Blocks}
		output = w.indexer
	}
	w.pipeline = options.Codec.NewPipeline(output, pack)
	return w
}

func (w *Writer) start(firstKey []byte) error {
	w.header.KeyClass, w.header.ValueClass = w.options.Schema.Key.Class(), w.options.Schema.Value.Class()
	if classes := w.options.Serialised; classes != nil {
		w.header.KeyClass, w.header.ValueClass = classes.Key, classes.Value
	}
	sum := sha256.Sum256(append([]byte(w.options.Name), firstKey...))
	copy(w.header.Sync[:], sum[:])
	w.mark = w.header.syncMark()
	if w.options.Appending {
		return nil
	}
	size, err := w.output.Write(w.header.Append(nil))
	if w.indexer != nil {
		w.indexer.offset, w.indexer.entries.Schema = size, record.Schema{Key: w.options.Schema.Key, Value: record.Long}
	}
	return err
}

// Write gathers records in their uncompressed form; the pipeline's goroutines convert them.
func (w *Writer) Write(b *record.Batch) error {
	if len(b.Spans) == 0 {
		return nil
	}
	if w.mark == nil {
		w.options.Schema = b.Schema
		if err := w.start(b.Key(0)); err != nil {
			return err
		}
	}
	if b.Schema != w.options.Schema {
		return fmt.Errorf("a SequenceFile of %s and %s cannot take records of %s and %s",
			w.header.KeyClass, w.header.ValueClass, b.Schema.Key.Class(), b.Schema.Value.Class())
	}
	appendStored := record.AppendWritable
	if w.options.Serialised != nil {
		if !b.Schema.Key.IsBytesWritable() || !b.Schema.Value.IsBytesWritable() {
			return fmt.Errorf("SequenceFileAsBinaryOutputFormat needs records of bytes, not of %s and %s; use -io rawbytes",
				b.Schema.Key.Class(), b.Schema.Value.Class())
		}
		appendStored = func(dst []byte, _ record.Type, data []byte) []byte { return append(dst, data...) }
	}
	full := syncInterval
	if w.header.Blocks {
		full = blockSize
	}
	for i := range b.Spans {
		data := w.pipeline.Pending
		start := len(data)
		data = appendStored(append(data, make([]byte, 2*intSize)...), b.Schema.Key, b.Key(i))
		keyEnd := len(data)
		data = appendStored(data, b.Schema.Value, b.Value(i))
		putLengths(data[start:], keyEnd-start)
		if w.pipeline.Pending = data; len(data) >= full {
			if err := w.pipeline.Submit(); err != nil {
				return err
			}
		}
	}
	return nil
}

// Close ends the file.
func (w *Writer) Close() error {
	if w.mark == nil {
		return w.start(nil)
	}
	if len(w.pipeline.Pending) > 0 {
		_ = w.pipeline.Submit() // Finish returns the same error
	}
	return w.pipeline.Finish()
}

// Abandon leaves the file unfinished. Nothing is written after it returns.
func (w *Writer) Abandon() { _ = w.pipeline.Finish() }

// putLengths fills in the two lengths that a stored record starts with.
func putLengths(stored []byte, keyEnd int) {
	binary.BigEndian.PutUint32(stored, uint32(len(stored)-2*intSize))
	binary.BigEndian.PutUint32(stored[intSize:], uint32(keyEnd-2*intSize))
}

func gathered(data []byte) iter.Seq2[[]byte, []byte] {
	return func(yield func(key, value []byte) bool) {
		for len(data) > 0 {
			length, keyLength, rest := binary.BigEndian.Uint32(data), binary.BigEndian.Uint32(data[intSize:]), data[2*intSize:]
			if !yield(rest[:keyLength], rest[keyLength:length]) {
				return
			}
			data = rest[length:]
		}
	}
}

func (w *Writer) packRecords(dst, src []byte) (_ []byte, err error) {
	dst = append(dst, w.mark...)
	if w.header.Codec == codec.None {
		return append(dst, src...), nil
	}
	for key, value := range gathered(src) {
		start := len(dst)
		dst = append(append(dst, make([]byte, 2*intSize)...), key...)
		if dst, err = w.compressor.Compress(dst, value); err != nil {
			return nil, err
		}
		putLengths(dst[start:], 2*intSize+len(key))
	}
	return dst, nil
}

type blockBuffers struct{ keyLengths, keys, valueLengths, values, packed []byte }

var blockPool = sync.Pool{New: func() any { return new(blockBuffers) }}

func (w *Writer) packBlock(dst, src []byte) (_ []byte, err error) {
	b := blockPool.Get().(*blockBuffers)
	defer blockPool.Put(b)
	*b = blockBuffers{b.keyLengths[:0], b.keys[:0], b.valueLengths[:0], b.values[:0], b.packed}
	var count int64
	for key, value := range gathered(src) {
		b.keyLengths, b.keys = record.AppendVInt(b.keyLengths, int64(len(key))), append(b.keys, key...)
		b.valueLengths, b.values = record.AppendVInt(b.valueLengths, int64(len(value))), append(b.values, value...)
		count++
	}
	dst = record.AppendVInt(append(dst, w.mark...), count)
	for _, plain := range [...][]byte{b.keyLengths, b.keys, b.valueLengths, b.values} {
		if b.packed, err = w.compressor.Compress(b.packed[:0], plain); err != nil {
			return nil, err
		}
		dst = append(record.AppendVInt(dst, int64(len(b.packed))), b.packed...)
	}
	return dst, nil
}
