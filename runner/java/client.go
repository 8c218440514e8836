package java

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"streaming/streaming"
	"streaming/streaming/conf"
	"streaming/streaming/storage"
)

// client hands one job to Hadoop's own client.
type client struct {
	job       *streaming.Job
	conf      *conf.Conf // as Hadoop must see it
	files     *storage.Resolver
	output    storage.Path // zero if the job's format needs none
	jars      []storage.Path
	onCluster bool
}

func newClient(ctx context.Context, job *streaming.Job, files *storage.Resolver) (*client, error) {
	if features := job.LocalOnly(); len(features) > 0 {
		return nil, &streaming.UsageError{Err: fmt.Errorf("a job with Java classes runs on Hadoop's own code, which cannot do %s", strings.Join(features, ", "))}
	}
	properties, err := job.HadoopConf()
	if err != nil {
		return nil, &streaming.UsageError{Err: err}
	}
	c := &client{job: job, conf: properties, files: files, onCluster: streaming.OnYARN(properties)}
	_, javaErr := findJava()
	_, jarsErr := Classpath()
	if err := cmp.Or(c.qualifyPaths(ctx), c.findJars(ctx), javaErr, jarsErr); err != nil {
		return nil, &streaming.LaunchError{Err: err}
	}
	return c, nil
}

// qualifyPaths makes the job's paths independent of the folder in which the JVM runs.
func (c *client) qualifyPaths(ctx context.Context) (err error) {
	var inputs []string
	for _, input := range c.job.Inputs {
		path, err := c.files.Resolve(ctx, input)
		if err != nil {
			return err
		}
		if hint := c.files.ExplainMissing(input); hint != "" {
			return fmt.Errorf("input path does not exist: %s\n%s", path, hint)
		}
		inputs = append(inputs, path.URI())
	}
	if inputs != nil {
		c.conf.Set(streaming.InputProperty, streaming.JoinPaths(inputs))
	}
	c.qualifyOtherInputs(ctx)
	if c.job.OutputDir == "" {
		return nil
	}
	if c.output, err = c.files.Resolve(ctx, c.job.OutputDir); err != nil {
		return err
	}
	c.conf.Set(streaming.OutputProperty, c.output.URI())
	return storage.CheckOutput(ctx, c.output, storage.OutputOptions{})
}

// qualifyOtherInputs covers the files that stock classes read. It leaves it to them to report a bad path.
func (c *client) qualifyOtherInputs(ctx context.Context) {
	streaming.QualifyTables(c.conf, func(name string) string {
		if path, err := c.files.Resolve(ctx, name); err == nil {
			return path.URI()
		}
		return name
	})
	if c.job.Ranges == nil {
		return
	}
	if path, err := c.files.Resolve(ctx, c.job.Ranges.File); err == nil {
		if exists, _ := path.Exists(ctx); exists { // otherwise it may be a shipped one
			c.conf.Set(streaming.RangesProperty, path.URI())
		}
	}
}

func (c *client) findJars(ctx context.Context) error {
	for _, uri := range append(c.conf.List(streaming.JarProperty), c.job.LibJars...) {
		jar, err := c.files.Local().Resolve(ctx, uri)
		if err == nil {
			_, err = jar.Stat(ctx)
		}
		if err != nil {
			return fmt.Errorf("cannot use the jar %s: %w", uri, err)
		}
		c.jars = append(c.jars, jar)
	}
	return nil
}

// ship lists the job's files for Hadoop, and returns its jars as local files.
func (c *client) ship(ctx context.Context, scratch string) (classpath []string, err error) {
	for i, jar := range c.jars {
		local, ok := jar.Local()
		if !ok {
			local = filepath.Join(scratch, "jars", strconv.Itoa(i), jar.Base())
			if err := jar.CopyTo(ctx, storage.LocalPath(local)); err != nil {
				return nil, err
			}
		}
		classpath = append(classpath, local)
	}
	for _, property := range []string{streaming.JarProperty, streaming.LibJarsProperty, streaming.CacheFilesProperty, streaming.CacheArchivesProperty} {
		c.conf.Unset(property)
	}
	var jars []streaming.Shipment
	if c.onCluster { // here, the JVM's own classpath serves the tasks
		streamingJars, err := streamingJar()
		if err != nil {
			return nil, err
		}
		for _, jar := range append(streamingJars, classpath...) {
			jars = append(jars, streaming.Shipment{URI: "file://" + jar})
		}
	}
	files, archives := streaming.FilesProperty, streaming.ArchivesProperty
	if !c.onCluster { // Hadoop would stage them on the disk, and then look on the default filesystem
		c.conf.Unset(files)
		c.conf.Unset(archives)
		files, archives = streaming.CacheFilesProperty, streaming.CacheArchivesProperty
	}
	for property, list := range map[string][]streaming.Shipment{
		files: c.job.Files, archives: c.job.Archives, streaming.LibJarsProperty: jars,
	} {
		if err := c.listShipments(ctx, property, list); err != nil {
			return nil, err
		}
	}
	return classpath, nil
}

func (c *client) listShipments(ctx context.Context, property string, list []streaming.Shipment) error {
	var items []string
	for _, item := range list {
		path, err := c.files.Resolve(ctx, item.URI)
		if err != nil {
			return err
		}
		items = append(items, streaming.Shipment{URI: path.URI(), Link: item.Link}.String())
	}
	if c.conf.Unset(property); items != nil {
		c.conf.Set(property, strings.Join(items, ","))
	}
	return nil
}
