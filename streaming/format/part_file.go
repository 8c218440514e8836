package format

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"sync/atomic"

	"streaming/streaming/format/sequence"
	"streaming/streaming/record"
	"streaming/streaming/storage"
)

// formatWriter lays records out in a file that it does not own.
type formatWriter interface {
	record.Writer
	Close() error
	Abandon()
}

// partFile is one output file. Unless opened earlier, it is made for its first record.
type partFile struct {
	output   Output
	attempt  storage.Attempt
	name     string
	schema   record.Schema
	written  *atomic.Int64
	mayExist bool // an earlier partFile may have begun it
	index    *sequence.Index

	file   io.WriteCloser
	writer formatWriter // nil unless open
}

func (p *partFile) open() error {
	if p.writer != nil {
		return nil
	}
	err := fs.ErrNotExist
	if p.mayExist {
		p.file, err = p.attempt.Append(p.name)
	}
	appending := err == nil
	if errors.Is(err, fs.ErrNotExist) {
		p.file, err = p.attempt.Create(p.name)
	}
	if err != nil {
		return err
	}
	stored := countingWriter{p.file, p.written}
	if p.output.Kind == TextOutput {
		p.writer = newTextWriter(stored, p.output)
		return nil
	}
	p.writer = sequence.NewWriter(stored, sequence.WriteOptions{
		Schema: p.schema, Serialised: p.output.Serialised,
		Codec: p.output.Codec, ReaderBuffer: p.output.ReaderBuffer, Blocks: p.output.BlockCompress,
		Name: p.name, Appending: appending, Index: p.index,
	})
	return nil
}

func (p *partFile) Write(b *record.Batch) error {
	if len(b.Spans) == 0 {
		return nil
	}
	if err := p.open(); err != nil {
		return err
	}
	return p.writer.Write(b)
}

func (p *partFile) BytesWritten() int64 { return p.written.Load() }

func (p *partFile) Close() error {
	if p.writer == nil {
		return nil
	}
	writer := p.writer
	p.writer = nil
	return cmp.Or(writer.Close(), p.file.Close())
}

func (p *partFile) Discard() {
	if p.writer == nil {
		return
	}
	p.writer.Abandon()
	p.writer = nil
	_ = p.file.Close() // the attempt's files are about to be removed
}

type countingWriter struct {
	writer io.Writer
	count  *atomic.Int64
}

func (c countingWriter) Write(p []byte) (int, error) {
	n, err := c.writer.Write(p)
	c.count.Add(int64(n))
	return n, err
}
