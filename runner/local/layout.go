package local

import (
	"context"
	"fmt"
	"slices"

	"streaming/runner/taskdir"
	"streaming/streaming"
	"streaming/streaming/format"
	"streaming/streaming/key"
	"streaming/streaming/storage"
)

// layout is what can be known of a run before anything is written.
type layout struct {
	job *streaming.Job
	resources

	inputURIs  []string
	splits     []format.Split
	files      int
	inputBytes int64

	keyPartitioner key.Partitioner

	outputDir     storage.Path
	outputOptions storage.OutputOptions
}

func newLayout(ctx context.Context, job *streaming.Job, files *storage.Resolver) (*layout, error) {
	l := &layout{job: job, resources: resourcesFor(ctx, job), outputOptions: storage.OutputOptions{
		JobID: job.ID, Overwrite: job.Overwrite, MarkSuccess: job.MarkSuccess, LaunchDir: job.LaunchDir,
	}}
	if err := l.loadPartitioner(ctx, files); err != nil {
		return nil, err // Hadoop meets this in a task, so it is a failed job
	}
	if err := l.locate(ctx, files); err != nil {
		return nil, &streaming.LaunchError{Err: err}
	}
	return l, nil
}

func (l *layout) locate(ctx context.Context, files *storage.Resolver) (err error) {
	if l.outputDir, err = files.Resolve(ctx, l.job.OutputDir); err != nil {
		return err
	}
	if l.splits, err = l.job.Input.Splits(ctx, files, l.job.Inputs); err != nil {
		return err
	}
	if err := l.job.Output.CheckNames(l.splits); err != nil {
		return err
	}
	for _, split := range l.splits {
		l.inputBytes += split.Size()
		for _, piece := range split.Pieces {
			if piece.Start == 0 {
				l.files++
				l.outputOptions.Keep = append(l.outputOptions.Keep, piece.Path)
			}
		}
	}
	for _, input := range l.job.Inputs {
		if path, err := files.Resolve(ctx, input); err == nil {
			input = path.URI()
		}
		l.inputURIs = append(l.inputURIs, input)
	}
	if l.job.Overwrite {
		l.keepSources(ctx, files)
	}
	if err := storage.CheckOutput(ctx, l.outputDir, l.outputOptions); err != nil {
		return err
	}
	if dir, local := l.outputDir.Local(); local && storage.LocalPath(dir).Contains(storage.LocalPath(l.job.TempDir)) {
		return fmt.Errorf("temporary files would be kept in %s, which is inside the output; choose another folder with -tmpdir", l.job.TempDir)
	}
	return nil
}

// keepSources guards what the job names beside its input files. It leaves it to taskdir to report what is missing.
func (l *layout) keepSources(ctx context.Context, files *storage.Resolver) {
	keep := func(path storage.Path) { l.outputOptions.Keep = append(l.outputOptions.Keep, path) }
	uris := l.job.InputPaths()
	for _, shipment := range slices.Concat(l.job.Files, l.job.Archives) {
		uris = append(uris, shipment.URI)
	}
	for _, uri := range uris {
		if literal, err := files.Resolve(ctx, uri); err == nil {
			keep(literal)
		}
		matches, _ := files.Glob(ctx, uri)
		for _, match := range matches {
			keep(match.Path)
		}
	}
	for _, name := range taskdir.OwnFiles(l.job) {
		keep(storage.LocalPath(name))
	}
}

func (l *layout) reducersAtOnce() int { return min(l.parallel, l.job.Reducers) }

// Plan checks a job as Run would, and describes it.
func Plan(ctx context.Context, job *streaming.Job) (_ *streaming.Plan, err error) {
	files := storage.NewResolver(job.Conf, job.LaunchDir)
	defer cleanUp(&err, files.Close)
	l, err := newLayout(ctx, job, files)
	if err != nil {
		return nil, err
	}
	folders, err := taskdir.Check(ctx, job, files)
	if err != nil {
		return nil, err
	}
	plan := &streaming.Plan{
		Files: l.files, InputBytes: l.inputBytes, Output: l.outputDir.URI(),
		Order: job.Order.String(), Partitioner: job.DescribePartitioner(), Reducers: job.Reducers,
		Parallel: l.parallel, Memory: l.memory, Notes: append(folders.Notes(), job.Warnings...),
	}
	for _, split := range l.splits {
		plan.Splits = append(plan.Splits, split.String())
	}
	describe := func(stage string, command streaming.Command) {
		if len(command.Argv) > 0 {
			plan.Commands = append(plan.Commands, streaming.PlannedCommand{Stage: stage, Argv: folders.Resolve(command).Argv})
		}
	}
	describe("mapper", job.Mapper.Command)
	describe("combiner", job.Combiner.Command)
	describe("partitioner", job.PartitionProgram)
	describe("reducer", job.Reducer.Command)
	return plan, nil
}
