package streaming

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"streaming/streaming/storage"
)

// FindPartitionFile looks for the file of Ranges on the filesystem and then among the shipped
// files, which Hadoop's local mode links into the launch folder unless their names are taken.
func (job *Job) FindPartitionFile(ctx context.Context, files *storage.Resolver) (storage.Info, error) {
	name := job.Ranges.File
	candidates := []string{name}
	for _, shipped := range job.Files {
		if below, ok := strings.CutPrefix(strings.TrimPrefix(name, "./")+"/", shipped.Link+"/"); ok {
			candidates = append(candidates, strings.TrimSuffix(shipped.URI+"/"+below, "/"))
		}
	}
	for _, uri := range candidates {
		path, err := files.Resolve(ctx, uri)
		if err != nil {
			return storage.Info{}, err
		}
		switch info, err := path.Stat(ctx); {
		case err == nil && info.IsDir:
			return info, errors.New("it is a folder; name the part file inside it")
		case !errors.Is(err, fs.ErrNotExist):
			return info, err
		}
	}
	return storage.Info{}, errors.New(strings.TrimSpace("it does not exist\n" + files.ExplainMissing(name)))
}

// ExplainPartitionFile adds the file's name and the remedy to an error, unless that is nil.
func (job *Job) ExplainPartitionFile(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot use the partition file %s: %w\nTotalOrderPartitioner needs a SequenceFile of the first key of each part "+
		"but the first, named by -D %s=FILE. -totalorder, in its place, needs no file", job.Ranges.File, err, RangesProperty)
}
