package local

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"streaming/streaming"
	"streaming/streaming/format"
	"streaming/streaming/key"
	"streaming/streaming/storage"
)

// loadPartitioner reads the partition file, if the job has one.
func (l *layout) loadPartitioner(ctx context.Context, files *storage.Resolver) (err error) {
	if l.keyPartitioner = l.job.Partitioner; l.job.Ranges == nil {
		return nil
	}
	if l.keyPartitioner, err = l.readRanges(ctx, files); err != nil {
		return fmt.Errorf("cannot use the partition file %s: %w\nTotalOrderPartitioner needs a SequenceFile of the first key of each part "+
			"but the first, named by -D %s=FILE. -totalorder, in its place, needs no file", l.job.Ranges.File, err, streaming.RangesProperty)
	}
	return nil
}

func (l *layout) readRanges(ctx context.Context, files *storage.Resolver) (*key.Ranges, error) {
	file, err := l.findPartitionFile(ctx, files)
	if err != nil {
		return nil, err
	}
	if file.IsDir {
		return nil, errors.New("it is a folder; name the part file inside it")
	}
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

// findPartitionFile looks on the filesystem and then among the shipped files, which
// Hadoop's local mode links into the launch folder unless their names are taken.
func (l *layout) findPartitionFile(ctx context.Context, files *storage.Resolver) (storage.Info, error) {
	name := l.job.Ranges.File
	candidates := []string{name}
	for _, shipped := range l.job.Files {
		if below, ok := strings.CutPrefix(strings.TrimPrefix(name, "./")+"/", shipped.Link+"/"); ok {
			candidates = append(candidates, strings.TrimSuffix(shipped.URI+"/"+below, "/"))
		}
	}
	for _, uri := range candidates {
		path, err := files.Resolve(ctx, uri)
		if err != nil {
			return storage.Info{}, err
		}
		if info, err := path.Stat(ctx); !errors.Is(err, fs.ErrNotExist) {
			return info, err
		}
	}
	return storage.Info{}, errors.New(strings.TrimSpace("it does not exist\n" + files.ExplainMissing(name)))
}
