package local

import (
	"context"

	"streaming/runner/shuffle"
	"streaming/streaming"
	"streaming/streaming/record"
)

// runMap takes one split through the mapper to the shuffle or, in a job without reducers, to a part file.
func (e *execution) runMap(ctx context.Context, a *attempt) (err error) {
	source, err := e.job.Input.Open(ctx, e.splits[a.id.Task], e.job.MaxRecord)
	if err != nil {
		return err
	}
	defer cleanUp(&err, source.Close)
	untrack := e.progress.track(streaming.Map, source.BytesRead)
	defer func() { untrack(err == nil) }()

	mapTo := func(mapped *meter) error {
		err := a.runStage(ctx, e.job.MapperOf(e.splits[a.id.Task]), splitInput{source}, mapped)
		a.inputBytes, a.inputRecords = source.BytesRead(), source.Records()
		a.counters.Add(streaming.InputGroup, streaming.BytesRead, a.inputBytes)
		a.count(streaming.MapInputRecords, a.inputRecords)
		a.count(streaming.MapOutputRecords, mapped.records)
		if e.job.Reducers > 0 {
			a.count(streaming.MapOutputBytes, mapped.serialised)
		}
		return err
	}
	switch {
	case e.job.Reducers == 0:
		return a.writePart(ctx, func(part *part) error { return mapTo(&meter{Writer: part}) })
	case e.job.Combiner.Kind == streaming.Absent:
		a.count(streaming.CombineInputRecords, 0)
		a.count(streaming.CombineOutputRecords, 0)
		return a.collect(ctx, mapTo)
	default:
		return a.collect(ctx, func(out *meter) error { return a.combine(ctx, mapTo, out) })
	}
}

// collect gives what produce writes to the shuffle, as the task's output.
func (a *attempt) collect(ctx context.Context, produce func(*meter) error) error {
	collector := a.shuffle.Collect(ctx, a.id.Task, a.partitioner(ctx))
	collected := &meter{Writer: collector}
	err := produce(collected)
	if err == nil {
		err = collector.Flush()
	}
	if err == nil {
		err = a.files.Commit()
	}
	if err != nil {
		collector.Discard()
		return err
	}
	collector.Commit()
	a.progress.expect(streaming.Reduce, collected.bytes)
	return nil
}

// combine sorts all that produce writes and takes it through the combiner once.
func (a *attempt) combine(ctx context.Context, produce func(*meter) error, combined *meter) error {
	sorted := a.store.NewShuffle(shuffle.Config{Tasks: 1, Partitions: 1, Order: a.job.Order})
	defer sorted.Release()
	collector := sorted.Collect(ctx, 0, nil)
	err := produce(&meter{Writer: collector})
	if err == nil {
		err = collector.Flush()
	}
	if err != nil {
		collector.Discard()
		return err
	}
	if err := sorted.Finish(ctx, a.parallel); err != nil {
		return err
	}
	var out record.Writer = combined
	if mapped := a.job.Mapper.Out; a.combinerShortensKeys() {
		out = &keyWidener{out: out, separator: []byte(mapped.Separator), fields: mapped.KeyFields - a.job.Combiner.Out.KeyFields}
	}
	in := sorted.Partition(0, 1)
	err = a.reduce(ctx, a.job.Combiner, in, out)
	a.count(streaming.CombineInputRecords, in.Records)
	a.count(streaming.CombineOutputRecords, combined.records)
	return err
}

// runReduce takes one partition through the reducer to a part file.
func (e *execution) runReduce(ctx context.Context, a *attempt) (err error) {
	in := e.shuffle.Partition(a.id.Task, (e.parallel-1)/e.reducersAtOnce()+1)
	untrack := e.progress.track(streaming.Reduce, in.Bytes.Load)
	defer func() { untrack(err == nil) }()

	var written int64
	err = a.writePart(ctx, func(part *part) error {
		if e.shuffle.HasRecords() && e.reducerChangesNothing() {
			defer func() { written = in.Records }()
			return part.copyFrom(ctx, in, e.shuffle.Schema())
		}
		reduced := &meter{Writer: part}
		defer func() { written = reduced.records }()
		return a.reduce(ctx, e.job.Reducer, in, reduced)
	})
	a.inputBytes, a.inputRecords = in.Bytes.Load(), in.Records
	a.count(streaming.ReduceInputGroups, in.Groups)
	a.count(streaming.ReduceInputRecords, in.Records)
	a.count(streaming.ReduceOutputRecords, written)
	return err
}

// reduce runs a combiner or reducer, unless it has no input.
func (a *attempt) reduce(ctx context.Context, stage streaming.Stage, in *shuffle.Partition, out record.Writer) error {
	if empty, err := in.Empty(); empty || err != nil {
		return err
	}
	return a.runStage(ctx, stage, sortedInput{in}, out)
}
