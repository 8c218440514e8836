package yarn

import (
	"context"
	"fmt"

	"streaming/streaming"
	"streaming/streaming/format"
)

// Plan checks a job as Run would, and says what would be submitted. It asks only HDFS.
func Plan(ctx context.Context, job *streaming.Job) (*streaming.Plan, error) {
	f, err := newFollower(job, func(streaming.Event) {})
	if err != nil {
		return nil, err
	}
	defer f.close()
	l, err := newLaunch(ctx, job, f.cluster, f.files)
	if err != nil {
		return nil, err
	}
	plan := &streaming.Plan{
		Output: l.output.URI(), Order: job.Order.String(), Partitioner: job.DescribePartitioner(), Reducers: job.Reducers,
		Notes: []string{fmt.Sprintf("The job goes to the queue %s at %s.", l.submission.Queue, f.cluster.managers[0])},
	}
	plan.Files, plan.InputBytes = measure(l.splits)
	for _, split := range l.splits {
		plan.Splits = append(plan.Splits, split.String())
	}
	for i, stage := range []streaming.Stage{job.Mapper, job.Combiner, job.Reducer} {
		if stage.Kind == streaming.Program {
			plan.Commands = append(plan.Commands, streaming.PlannedCommand{Stage: []string{"mapper", "combiner", "reducer"}[i], Argv: stage.Command.Argv})
		}
	}
	return plan, nil
}

func measure(splits []format.Split) (files int, size int64) {
	for _, split := range splits {
		size += split.Size()
		for _, piece := range split.Pieces {
			if piece.Start == 0 {
				files++
			}
		}
	}
	return files, size
}
