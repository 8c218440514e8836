package history

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"

	"streaming/streaming"
	"streaming/streaming/secret"
)

const (
	saveDelay     = 500 * time.Millisecond // how far a running job's record may lag
	maxInputs     = 100
	maxProperties = 2000
	maxValue      = 2000
)

// Engine runs a job, as runner.Run does.
type Engine func(context.Context, *streaming.Job, streaming.Observer) (*streaming.Counters, error)

// RunJob runs job on engine, keeps its record and lets `streaming job -kill`
// stop it. Secrets are masked in the record, in the events that observe gets and
// in the error. If no record can be kept, the job runs all the same and observe
// gets a warning. A job that is refused before it starts leaves no record.
func RunJob(ctx context.Context, job *streaming.Job, engine Engine, observe streaming.Observer) (*streaming.Counters, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	masker := secret.ForJob(job)
	r := &recorder{job: describe(job, masker), cancel: cancel}
	defer r.close()
	explain := func(err error) error {
		if err != nil && ctx.Err() != nil {
			return stopped{context.Cause(ctx), err}
		}
		return err
	}
	counters, err := engine(ctx, job, func(e streaming.Event) {
		if end, ok := e.(streaming.JobFinished); ok {
			end.Err = explain(end.Err)
			e = end
		}
		e = masker.Event(e)
		// The record comes first: whoever reads the id in the log may ask about it at once.
		if err := r.observe(e); err != nil {
			observe(streaming.Warning{Text: fmt.Sprintf("`streaming job` will not know this job in full: %v", err)})
		}
		observe(e)
	})
	return counters, masker.Error(explain(err))
}

// stopped is an engine's error once its context has ended, which makes a job Killed.
type stopped struct{ cause, err error }

func (s stopped) Unwrap() []error { return []error{context.Canceled, s.cause, s.err} }

// Error keeps the engine's words if they add to the cause, as when cleaning up failed.
func (s stopped) Error() string {
	if errors.Is(s.err, s.cause) {
		return s.err.Error()
	}
	return fmt.Sprintf("%v: %v", s.cause, s.err)
}

// describe starts a record from what is known before the job runs.
func describe(job *streaming.Job, masker *secret.Masker) Job {
	text := func(s string) string { return clip(masker.Text(s), maxValue) }
	record := Job{
		Name: text(job.Name), User: cmp.Or(os.Getenv("USER"), os.Getenv("LOGNAME")), PID: os.Getpid(),
		LaunchDir: job.LaunchDir, Output: text(job.OutputDir), Properties: map[string]string{},
		Mapper: text(job.Mapper.Command.Line), Combiner: text(job.Combiner.Command.Line), Reducer: text(job.Reducer.Command.Line),
	}
	inputs := job.InputPaths()
	for _, input := range inputs[:min(len(inputs), maxInputs)] {
		record.Inputs = append(record.Inputs, text(input))
	}
	if more := len(inputs) - maxInputs; more > 0 {
		record.Inputs = append(record.Inputs, fmt.Sprintf("and %d more", more))
	}
	for name, value := range job.Conf.All() {
		if len(record.Properties) < maxProperties {
			record.Properties[name] = clip(masker.Property(name, value), maxValue)
		}
	}
	return record
}

// recorder writes one job's folder.
type recorder struct {
	cancel context.CancelCauseFunc

	mu      sync.Mutex // shared with the timer
	job     Job
	run     *Run // nil before the job starts and after it ends
	logs    logWriter
	pending *time.Timer
	failed  bool // to write, which is said only once
}

func (r *recorder) observe(e streaming.Event) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	known := r.job.ID != ""
	r.job.Apply(e, time.Now())
	var err error
	switch {
	case !known && r.job.ID != "":
		err = r.begin()
	case r.run != nil:
		err = r.update(e)
	}
	if err == nil || r.failed {
		return nil
	}
	r.failed = true
	return err
}

func (r *recorder) begin() error {
	jobs, err := OpenJobs()
	if err != nil {
		return err
	}
	if r.run, err = jobs.Begin(r.job.ID, r.cancel); err != nil {
		return err
	}
	r.logs.path = r.run.Path(logFile)
	_ = os.Remove(r.logs.path) // an earlier job's, if the user chose the id
	return r.run.Save(&r.job)
}

func (r *recorder) update(e streaming.Event) error {
	if r.job.State != Running {
		return r.run.Save(&r.job)
	}
	if r.pending == nil {
		r.pending = time.AfterFunc(saveDelay, r.savePending)
	}
	end, ok := e.(streaming.AttemptFinished)
	if !ok || len(end.Stderr) == 0 {
		return nil
	}
	kept, err := r.logs.write(end, &r.job)
	if !kept {
		r.job.DroppedLogs++
	}
	return err
}

func (r *recorder) savePending() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.pending = nil
	if r.run != nil {
		_ = r.run.Save(&r.job) // the last save reports a lasting fault
	}
}

func (r *recorder) close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.pending != nil {
		r.pending.Stop()
	}
	if r.run != nil {
		_, _ = r.logs.close(), r.run.Close()
		r.run = nil
	}
}
