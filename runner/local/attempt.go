package local

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"streaming/runner/taskdir"
	"streaming/streaming"
	"streaming/streaming/format"
	"streaming/streaming/storage"
)

// attempt is one try at a task. Its records, files and counters count only if it succeeds.
type attempt struct {
	*execution
	id       streaming.Attempt
	files    storage.Attempt
	counters streaming.Counters
	log      []byte

	// Made when the first program starts.
	folder *taskdir.Dir
	env    []string

	inputBytes, inputRecords int64
}

var phaseCounters = [...]struct{ launched, failed string }{
	streaming.Map:    {streaming.LaunchedMaps, streaming.FailedMaps},
	streaming.Reduce: {streaming.LaunchedReduces, streaming.FailedReduces},
}

func (a *attempt) stage() streaming.Stage {
	if a.id.Phase == streaming.Map {
		return a.job.Mapper
	}
	return a.job.Reducer
}

// splitOf is empty for a reduce task.
func (e *execution) splitOf(id streaming.Attempt) format.Split {
	if id.Phase == streaming.Map {
		return e.splits[id.Task]
	}
	return format.Split{}
}

func (a *attempt) describeInput() string {
	if a.id.Phase == streaming.Map {
		return a.splits[a.id.Task].String()
	}
	return fmt.Sprintf("partition %d", a.id.Task)
}

// run does the work and reports it. It returns nil unless the attempt is at fault.
func (a *attempt) run(ctx context.Context, do work) *streaming.TaskError {
	a.emit(streaming.AttemptStarted{Attempt: a.id, Input: a.describeInput()})
	err := a.withFiles(ctx, do)
	finished := streaming.AttemptFinished{
		Attempt: a.id, InputBytes: a.inputBytes, InputRecords: a.inputRecords, Stderr: a.log,
		Killed: err != nil && ctx.Err() != nil,
	}
	if err != nil && !finished.Killed {
		finished.Failure = a.explain(ctx, err)
	}
	if a.folder != nil {
		a.tidy(a.folder.Remove)
		if err == nil && len(a.folder.Dropped) > 0 {
			a.droppedFiles.Do(a.warnOfDroppedFiles)
		}
	}

	a.mu.Lock()
	defer a.mu.Unlock()
	total, names := &a.execution.counters, phaseCounters[a.id.Phase]
	total.Add(streaming.JobGroup, names.launched, 1)
	if err == nil {
		total.Merge(&a.counters)
	} else if finished.Failure != nil {
		total.Add(streaming.JobGroup, names.failed, 1)
	}
	a.observe(finished)
	return finished.Failure
}

// warnOfDroppedFiles is for jobs from Hadoop's local mode, where such files stay in the launch folder.
func (a *attempt) warnOfDroppedFiles() {
	a.warn(fmt.Sprintf("Files that tasks write in their own folder, such as %q, are dropped; to keep them, "+
		"write in $mapreduce_task_output_dir or pass -workdir DIR.", slices.Min(a.folder.Dropped)))
}

func (a *attempt) withFiles(ctx context.Context, do work) (err error) {
	if a.files, err = a.output.Attempt(a.id.String()); err != nil {
		return err
	}
	defer cleanUp(&err, a.files.Discard)
	return do(ctx, a)
}

func (a *attempt) explain(ctx context.Context, err error) *streaming.TaskError {
	var failure *streaming.TaskError
	if !errors.As(err, &failure) {
		failure = &streaming.TaskError{Err: err}
	}
	failure.Attempt, failure.Input = a.id, a.describeInput()
	if script := a.stage().Debug; len(script.Argv) > 0 && a.files != nil {
		failure.DebugOutput = a.runDebugScript(ctx, script, failure)
	}
	return failure
}

func (a *attempt) count(name string, n int64) { a.counters.Add(streaming.TaskGroup, name, n) }
