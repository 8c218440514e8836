package local

import (
	"context"
	"errors"
	"io"

	"streaming/runner/shuffle"
	"streaming/streaming"
	"streaming/streaming/builtin"
	"streaming/streaming/format"
	"streaming/streaming/record"
	"streaming/streaming/storage"
)

// input is what a stage reads: as records in process, or as bytes in a program.
type input interface {
	writeRecords(context.Context, record.Writer) error
	writeBytes(context.Context, record.Framing, io.Writer) error
}

type splitInput struct{ source format.Source }

func (in splitInput) writeRecords(ctx context.Context, w record.Writer) error {
	return copyRecords(ctx, w, in.source)
}

func (in splitInput) writeBytes(ctx context.Context, framing record.Framing, w io.Writer) error {
	_, err := storage.Copy(ctx, w, in.source.Stream(framing))
	return err
}

type sortedInput struct{ partition *shuffle.Partition }

func (in sortedInput) writeRecords(ctx context.Context, w record.Writer) error {
	return in.partition.WriteRecords(ctx, w)
}

func (in sortedInput) writeBytes(ctx context.Context, framing record.Framing, w io.Writer) error {
	return in.partition.WriteEncoded(ctx, framing.Encoder(), func(encoded []byte) error {
		_, err := w.Write(encoded)
		return err
	})
}

func copyRecords(ctx context.Context, w record.Writer, r record.Reader) error {
	for ctx.Err() == nil {
		batch, err := r.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = w.Write(batch)
		}
		if err != nil {
			return err
		}
	}
	return context.Cause(ctx)
}

// runStage takes in through a mapper, combiner or reducer to out.
func (a *attempt) runStage(ctx context.Context, stage streaming.Stage, in input, out record.Writer) error {
	if last := len(stage.Then) - 1; last >= 0 {
		earlier := stage
		earlier.Then = stage.Then[:last]
		return a.runBuiltin(stage.Then[last], func(w record.Writer) error { return a.runStage(ctx, earlier, in, w) }, out)
	}
	switch stage.Kind {
	case streaming.Program:
		if split, isSplit := in.(splitInput); isSplit && a.isPlainCat(stage) {
			return copyRecords(ctx, out, stage.Out.NewReader(split.source.Stream(stage.In), a.job.MaxRecord))
		}
		return a.runProgram(ctx, stage.Command,
			func(stdin io.Writer) error { return in.writeBytes(ctx, stage.In, stdin) },
			func(stdout io.Reader) error {
				return copyRecords(ctx, out, stage.Out.NewReader(stdout, a.job.MaxRecord))
			})
	case streaming.Builtin:
		return a.runBuiltin(stage.Builtin, func(w record.Writer) error { return in.writeRecords(ctx, w) }, out)
	default:
		return in.writeRecords(ctx, out)
	}
}

// runBuiltin takes what produce writes through an operator to out.
func (a *attempt) runBuiltin(start builtin.Factory, produce func(record.Writer) error, out record.Writer) error {
	operator := start(out)
	file, named := a.splitOf(a.id).File()
	if mapper, asks := operator.(builtin.FileMapper); asks && named {
		mapper.SetInputFile(file.Path.URI())
	}
	if err := produce(operator); err != nil {
		return err
	}
	return operator.Close()
}

func (e *execution) isPlainCat(stage streaming.Stage) bool {
	return stage.Kind == streaming.Program && len(stage.Command.Argv) == 1 && e.folders.Resolve(stage.Command).SystemName == "cat"
}

// reducerChangesNothing reports whether a part file is sure to be the same without its reducer.
func (e *execution) reducerChangesNothing() bool {
	reducer, output := e.job.Reducer, e.job.Output
	if len(reducer.Then) > 0 {
		return false
	}
	if reducer.Kind == streaming.Identity {
		return true
	}
	source := e.job.Mapper
	if e.job.Combiner.Kind != streaming.Absent {
		source = e.job.Combiner
	}
	protocol := source.Out.Protocol
	if !e.isPlainCat(reducer) || source.Kind != streaming.Program || reducer.In.Protocol != protocol || reducer.Out.Protocol != protocol {
		return false
	}
	if protocol == record.Typed || protocol == record.RawBytes {
		return true
	}
	// Records that were cut from lines hold no line end, so cat gives each back as one
	// line. That may be cut at an earlier tab, which a text file puts back.
	return protocol == record.Lines && reducer.In.Separator == "\t" && reducer.Out == tabbedLines &&
		(source.Out == tabbedLines && !e.combinerShortensKeys() ||
			output.Kind == format.TextOutput && output.Separator == "\t" && !output.FolderPerKey && !output.DropBareTab)
}
