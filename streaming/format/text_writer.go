package format

import (
	"cmp"
	"io"
	"sync"

	"streaming/streaming/codec"
	"streaming/streaming/record"
)

// worthWriting is the least that is passed on at a time.
const worthWriting = 128 << 10

var lineBuffers = sync.Pool{New: func() any { return new([]byte) }}

// textWriter writes a record a line.
type textWriter struct {
	output     io.Writer
	compressor *codec.Writer // the same as output, or nil
	encoder    record.Encoder
	pending    *[]byte
}

func newTextWriter(file io.Writer, options Output) *textWriter {
	w := &textWriter{output: file, encoder: options.encoder(), pending: lineBuffers.Get().(*[]byte)}
	*w.pending = (*w.pending)[:0]
	if options.Codec != codec.None {
		w.compressor = codec.Compressor{Codec: options.Codec, ReaderBuffer: options.ReaderBuffer}.NewWriter(file)
		w.output = w.compressor
	}
	return w
}

func (w *textWriter) Write(b *record.Batch) (err error) {
	if lines := record.AsLines(w.encoder, b); lines != nil {
		return w.writeEncoded(lines)
	}
	if *w.pending, err = w.encoder.Append(*w.pending, b); err != nil {
		return err
	}
	return w.flush(worthWriting)
}

func (w *textWriter) writeEncoded(lines []byte) error {
	if len(lines) < worthWriting/4 {
		*w.pending = append(*w.pending, lines...)
		return w.flush(worthWriting)
	}
	if err := w.flush(1); err != nil {
		return err
	}
	_, err := w.output.Write(lines)
	return err
}

func (w *textWriter) flush(atLeast int) error {
	if len(*w.pending) < atLeast {
		return nil
	}
	_, err := w.output.Write(*w.pending)
	*w.pending = (*w.pending)[:0]
	return err
}

func (w *textWriter) Close() error {
	err := w.flush(1)
	lineBuffers.Put(w.pending)
	if w.compressor != nil {
		err = cmp.Or(err, w.compressor.Close())
	}
	return err
}

func (w *textWriter) Abandon() {
	lineBuffers.Put(w.pending)
	if w.compressor != nil {
		w.compressor.Abandon()
	}
}
