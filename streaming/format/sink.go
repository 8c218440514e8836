package format

import (
	"cmp"
	"context"
	"fmt"
	"sync/atomic"

	"streaming/streaming/record"
	"streaming/streaming/storage"
)

// Sink writes the output of one task attempt.
type Sink interface {
	record.Writer
	// BytesWritten counts bytes as they are stored. Any goroutine may call it.
	BytesWritten() int64
	Close() error
	// Discard releases the sink after a failure. It does nothing after Close.
	Discard()
}

// EncodedSink is a Sink that also takes records which its Encoder has already encoded,
// so that a caller can encode on several cores.
type EncodedSink interface {
	Sink
	Encoder() record.Encoder
	WriteEncoded([]byte) error
}

// Create starts the output of a partition, whose records have the given schema.
func (o Output) Create(_ context.Context, attempt storage.Attempt, partition int, schema record.Schema) (Sink, error) {
	name := cmp.Or(o.name, fmt.Sprintf("part-%05d", partition))
	if o.Kind == TextOutput {
		name += o.Codec.Extension()
	}
	part := &partFile{output: o, attempt: attempt, name: name, schema: schema, written: new(atomic.Int64)}
	switch {
	case o.Kind == NullOutput:
		return nullSink{}, nil
	case o.Kind == MapFileOutput:
		return newMapFile(part)
	case o.FolderPerKey:
		return newFolderSink(part), nil
	case !o.Lazy:
		if err := part.open(); err != nil {
			return nil, err
		}
	}
	if o.Kind == TextOutput {
		return textSink{part}, nil
	}
	return part, nil
}

func (o Output) encoder() record.Encoder { return record.TextFileEncoder(o.Separator, o.DropBareTab) }

type textSink struct{ *partFile }

func (s textSink) Encoder() record.Encoder { return s.output.encoder() }

func (s textSink) WriteEncoded(lines []byte) error {
	if len(lines) == 0 {
		return nil
	}
	if err := s.open(); err != nil {
		return err
	}
	return s.writer.(*textWriter).writeEncoded(lines)
}

type nullSink struct{}

func (nullSink) Write(*record.Batch) error { return nil }
func (nullSink) BytesWritten() int64       { return 0 }
func (nullSink) Close() error              { return nil }
func (nullSink) Discard()                  {}
