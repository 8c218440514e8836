package local

import (
	"context"
	"fmt"

	"streaming/streaming/format"
	"streaming/streaming/key"
	"streaming/streaming/storage"
)

// loadPartitioner reads the partition file, if the job has one.
func (l *layout) loadPartitioner(ctx context.Context, files *storage.Resolver) (err error) {
	if l.keyPartitioner = l.job.Partitioner; l.job.Ranges == nil {
		return nil
	}
	file, err := l.job.FindPartitionFile(ctx, files)
	if err == nil {
		l.keyPartitioner, err = l.readRanges(ctx, file)
	}
	return l.job.ExplainPartitionFile(err)
}

func (l *layout) readRanges(ctx context.Context, file storage.Info) (*key.Ranges, error) {
	l.outputOptions.Keep = append(l.outputOptions.Keep, file.Path)
	want := l.job.Reducers - 1
	cuts, count, err := format.ReadKeys(ctx, file, want, l.job.MaxRecord)
	if err != nil {
		return nil, err
	}
	if count != want {
		return nil, fmt.Errorf("the number of its keys is %d, and %d reducers need exactly %d", count, l.job.Reducers, want)
	}
	return key.NewRanges(cuts, l.job.Order, *l.job.Ranges)
}
