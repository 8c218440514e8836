// Package local is the engine that runs a job on this machine.
package local

import (
	"context"
	"os"
	"slices"
	"sync"

	"github.com/hashicorp/go-multierror"

	"streaming/runner/process"
	"streaming/runner/shuffle"
	"streaming/runner/taskdir"
	"streaming/streaming"
	"streaming/streaming/conf"
	"streaming/streaming/storage"
)

// execution is one run of a job.
type execution struct {
	*layout
	folders     *taskdir.Template
	output      storage.Output
	store       *shuffle.Store
	shuffle     *shuffle.Shuffle
	properties  *conf.Conf
	variables   []string // the properties, as tasks see them
	unexpanded  []string // names of the properties that may refer to a task's
	environment []string // the runner's own, and then the variables
	progress    *progress

	mu       sync.Mutex // also keeps events in single file
	observe  streaming.Observer
	counters streaming.Counters
	warned   map[string]bool

	droppedFiles sync.Once
}

// Run runs a job. Its output appears whole or not at all.
func Run(ctx context.Context, job *streaming.Job, observe streaming.Observer) (_ *streaming.Counters, err error) {
	defer process.Release()
	if job.Mapper.Kind == streaming.Program && job.Mapper.Command.Line != "cat" {
		process.Warm()
	}
	files := storage.NewResolver(job.Conf, job.LaunchDir)
	defer cleanUp(&err, files.Close)
	e := &execution{observe: observe, warned: map[string]bool{}}
	if e.layout, err = newLayout(ctx, job, files); err != nil {
		return nil, err
	}
	if e.folders, err = taskdir.Prepare(ctx, job, files); err != nil {
		return nil, err
	}
	defer e.tidy(e.folders.Close)
	if e.output, err = storage.BeginOutput(ctx, e.outputDir, e.outputOptions); err != nil {
		return nil, &streaming.LaunchError{Err: err}
	}
	defer cleanUp(&err, e.output.Abort)

	for _, note := range e.folders.Notes() {
		e.warn(note)
	}
	e.properties = e.jobProperties()
	e.variables, e.unexpanded = e.jobVariables()
	e.environment = slices.Concat(os.Environ(), []string{"PATH=" + taskdir.SearchPath()}, e.variables)
	e.emit(streaming.JobStarted{
		JobID: job.ID, Files: e.files, InputBytes: e.inputBytes,
		Maps: len(e.splits), Reduces: job.Reducers, Parallel: e.parallel,
	})
	e.store = shuffle.NewStore(ctx, e.sortMemory(), e.parallel, e.folders.Scratch())
	defer e.tidy(e.store.Close) // after the commit, whose sync would wait for the disk to free the spills
	if err := e.runPhases(ctx); err != nil {
		return &e.counters, err
	}
	var releasing sync.WaitGroup // while the disk syncs
	releasing.Go(process.Release)
	defer releasing.Wait()
	return &e.counters, e.output.Commit(ctx)
}

// runPhases maps, groups and reduces.
func (e *execution) runPhases(ctx context.Context) error {
	e.shuffle = e.store.NewShuffle(shuffle.Config{
		Tasks: len(e.splits), Partitions: e.job.Reducers, Order: e.job.Order, TotalOrder: e.job.TotalOrder,
		Postpone: e.coresFallIdle(),
	})
	e.progress = startProgress(e.inputBytes, e.emit)
	defer e.progress.stop()

	if err := e.runPhase(ctx, streaming.Map, len(e.splits), e.runMap); err != nil {
		return err
	}
	if e.job.Reducers > 0 {
		if err := e.shuffle.Finish(ctx, e.reducersAtOnce()); err != nil {
			return err
		}
		if err := e.runPhase(ctx, streaming.Reduce, e.job.Reducers, e.runReduce); err != nil {
			return err
		}
	}
	e.counters.Add(streaming.TaskGroup, streaming.SpilledRecords, e.store.SpilledRecords())
	return nil
}

// coresFallIdle reports whether the mappers keep every core busy, and the reducer only one.
func (e *execution) coresFallIdle() bool {
	loneProgram := e.job.Reducers == 1 && e.job.Reducer.Kind == streaming.Program && !e.isPlainCat(e.job.Reducer)
	return loneProgram && e.parallel > 1 && len(e.splits) >= e.parallel && !e.job.TotalOrder
}

func (e *execution) emit(event streaming.Event) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.observe(event)
}

// warn says a thing once, however many tasks meet it.
func (e *execution) warn(text string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if !e.warned[text] {
		e.warned[text] = true
		e.observe(streaming.Warning{Text: text})
	}
}

// tidy frees scratch space. Failing to is no reason to fail a job.
func (e *execution) tidy(free func() error) {
	if err := free(); err != nil {
		e.warn("Could not clean up: " + err.Error())
	}
}

// cleanUp runs free after a success or a failure, and keeps its error beside the failure.
func cleanUp(err *error, free func() error) {
	if freeErr := free(); freeErr != nil && *err != nil {
		both := multierror.Append(*err, freeErr)
		both.ErrorFormat = func(all []error) string {
			return all[0].Error() + "; cleaning up failed too: " + all[len(all)-1].Error()
		}
		*err = both.ErrorOrNil()
	}
}
