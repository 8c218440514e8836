package yarn

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"streaming/runner/taskdir"
	"streaming/streaming"
	"streaming/streaming/conf"
	"streaming/streaming/format"
	"streaming/streaming/storage"
)

const jobFile = "job.xml"

// launch is a job that has been checked and is ready to be staged.
type launch struct {
	job        *streaming.Job
	conf       *conf.Conf // becomes job.xml
	files      *storage.Resolver
	cluster    *Cluster
	root       storage.Path // holds the user's staging folders
	output     storage.Path
	splits     []format.Split
	shipments  []*shipment
	partitions *shipment // TotalOrderPartitioner's file, which is among them
	submission *submission
}

// newLaunch finds every fault that can be found without writing anything.
func newLaunch(ctx context.Context, job *streaming.Job, cluster *Cluster, files *storage.Resolver) (*launch, error) {
	l := &launch{job: job, files: files, cluster: cluster}
	if err := l.translate(); err != nil {
		return nil, &streaming.UsageError{Err: err}
	}
	if err := l.locate(ctx); err != nil {
		return nil, &streaming.LaunchError{Err: err}
	}
	return l, nil
}

func (l *launch) translate() (err error) {
	if features := l.job.LocalOnly(); len(features) > 0 {
		return fmt.Errorf("a cluster cannot do %s; leave that out, or run here with -D %s=local",
			strings.Join(features, ", "), streaming.FrameworkProperty)
	}
	if l.job.Mapper.Debug.Line+l.job.Reducer.Debug.Line != "" {
		return errors.New("YARN does not run -mapdebug or -reducedebug scripts; leave them out")
	}
	if err := taskdir.CheckShipped(l.job); err != nil {
		return err
	}
	if l.conf, err = l.job.HadoopConf(); err != nil {
		return err
	}
	addStreamingJar(l.conf)
	l.keepPythonImports()
	HideSecrets(l.conf, l.job)
	l.submission, err = newSubmission(l.conf)
	return err
}

func (l *launch) locate(ctx context.Context) (err error) {
	if l.root, err = stagingRoot(ctx, l.conf, l.files, l.cluster.user); err != nil {
		return err
	}
	if l.output, err = l.files.Resolve(ctx, l.job.OutputDir); err != nil {
		return err
	}
	if err := storage.CheckOutput(ctx, l.output, storage.OutputOptions{}); err != nil {
		return err
	}
	if err := l.findShipments(ctx); err != nil {
		return err
	}
	if err := l.findPartitionFile(ctx); err != nil {
		return err
	}
	if l.splits, err = l.job.Input.Splits(ctx, l.files, l.job.Inputs); err != nil {
		return err
	}
	return l.job.Input.CheckForCluster(ctx, l.splits)
}

// stage writes the job into dir, and completes the submission.
func (l *launch) stage(ctx context.Context, dir storage.Path) error {
	if err := makeStagingFolder(ctx, dir, l.cluster.user); err != nil {
		return err
	}
	uploads, uploading := errgroup.WithContext(ctx)
	uploads.SetLimit(parallelUploads)
	for i, s := range l.shipments {
		uploads.Go(func() error { return l.stageShipment(uploading, s, dir.Join("files", strconv.Itoa(i))) })
	}
	splits, meta := encodeSplits(l.splits, l.job.Input.Kind)
	for name, data := range map[string][]byte{splitFile: splits, splitMetaFile: meta} {
		// The master and the tasks read these from HDFS, so they are not resources.
		uploads.Go(func() error { return dir.Join(name).Write(uploading, bytes.NewReader(data), false) })
	}
	if err := uploads.Wait(); err != nil {
		return err
	}
	l.describeSubmitter(dir)
	l.listShipments()
	var xml bytes.Buffer
	if err := l.conf.WriteXML(&xml); err != nil {
		return err
	}
	resources := map[string]resource{}
	for _, s := range l.shipments {
		resources[s.link] = s.staged
	}
	var err error
	resources[jobFile], err = stageBytes(ctx, dir.Join(jobFile), xml.Bytes())
	l.submission.Master.Resources = entriesOf(resources)
	return err
}

// describeSubmitter sets what Hadoop's JobSubmitter sets, whatever the user said.
func (l *launch) describeSubmitter(dir storage.Path) {
	host, _ := os.Hostname() // only shown to people
	for name, value := range map[string]string{
		jobDirProperty:                    dir.URI(),
		stagingProperty:                   l.root.Parent().Parent().URI(),
		streaming.OutputProperty:          l.output.URI(),
		"mapreduce.job.user.name":         l.cluster.user,
		"mapreduce.job.maps":              strconv.Itoa(len(l.splits)),
		"mapreduce.job.submithostname":    host,
		"hadoop.http.filter.initializers": "org.apache.hadoop.yarn.server.webproxy.amfilter.AmFilterInitializer",
	} {
		l.conf.Set(name, value)
	}
	l.conf.SetDefault("mapreduce.job.working.dir", dir.FS.URI(dir.FS.Home()))
	l.conf.SetDefault(HistoryFormatProperty, "json")
}
