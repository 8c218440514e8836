package local

import (
	"context"

	"streaming/runner/shuffle"
	"streaming/streaming"
	"streaming/streaming/format"
	"streaming/streaming/record"
)

// part is an attempt's output file. It is opened by its first records, whose
// types a SequenceFile's header must name.
type part struct {
	open func(record.Schema) (format.Sink, error)
	sink format.Sink
}

func (p *part) start(schema record.Schema) (err error) {
	if p.sink == nil {
		p.sink, err = p.open(schema)
	}
	return err
}

func (p *part) Write(b *record.Batch) error {
	if err := p.start(b.Schema); err != nil {
		return err
	}
	return p.sink.Write(b)
}

// copyFrom writes a partition as it is.
func (p *part) copyFrom(ctx context.Context, in *shuffle.Partition, schema record.Schema) error {
	if err := p.start(schema); err != nil {
		return err
	}
	if sink, takesEncoded := p.sink.(format.EncodedSink); takesEncoded {
		return in.WriteEncoded(ctx, sink.Encoder(), sink.WriteEncoded)
	}
	return in.WriteRecords(ctx, p.sink)
}

// writePart lets produce write the task's part file, and commits it with the side files.
func (a *attempt) writePart(ctx context.Context, produce func(*part) error) error {
	p := &part{open: func(schema record.Schema) (format.Sink, error) {
		return a.job.Output.For(a.splitOf(a.id)).Create(ctx, a.files, a.id.Task, schema)
	}}
	err := produce(p)
	if err == nil {
		err = p.start(a.job.OutputTypes)
	}
	if err != nil {
		if p.sink != nil {
			p.sink.Discard()
		}
		return err
	}
	if err := p.sink.Close(); err != nil {
		return err
	}
	a.counters.Add(streaming.OutputGroup, streaming.BytesWritten, p.sink.BytesWritten())
	return a.files.Commit()
}
