package yarn

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"streaming/runner/taskdir"
	"streaming/streaming"
	"streaming/streaming/storage"
)

const (
	parallelUploads = 8
	maxFolderDepth  = 64 // more is a loop of links
)

// reservedLinks are what YARN and MapReduce put in a container's folder, over or in place of a shipped file.
var reservedLinks = []string{
	jobFile, jarLink, "tmp", "container_tokens",
	"launch_container.sh", "default_container_executor.sh", "default_container_executor_session.sh",
}

type shipmentKind int

const (
	plainFile shipmentKind = iota
	archive
	jobJar
)

// shipment is a file or folder that tasks find under the name link.
type shipment struct {
	kind   shipmentKind
	source storage.Path
	link   string
	staged resource
}

// findShipments resolves what the job ships, and checks that it exists.
func (l *launch) findShipments(ctx context.Context) error {
	lists := [...][]streaming.Shipment{plainFile: slices.Clone(l.job.Files), archive: l.job.Archives, jobJar: nil}
	for _, jar := range l.job.LibJars { // every jar in a task's folder is on its classpath
		lists[plainFile] = append(lists[plainFile], streaming.Shipment{URI: jar, Link: path.Base(jar)})
	}
	if jar := l.conf.Get(streaming.JarProperty, ""); jar != "" {
		lists[jobJar] = []streaming.Shipment{{URI: jar, Link: jarLink}}
	}
	for kind, list := range lists {
		for _, item := range list {
			if err := l.addShipment(ctx, shipmentKind(kind), item); err != nil {
				return err
			}
		}
	}
	if uri, link, _ := strings.Cut(l.conf.Get(frameworkProperty, ""), "#"); uri != "" {
		return l.addShipment(ctx, archive, streaming.Shipment{URI: uri, Link: cmp.Or(link, path.Base(uri))})
	}
	return nil
}

// findPartitionFile ships that file, if the job has one. Tasks get its staged URI,
// since on a cluster Hadoop would look for a bare name in the user's home.
func (l *launch) findPartitionFile(ctx context.Context) error {
	if l.job.Ranges == nil {
		return nil
	}
	file, err := l.job.FindPartitionFile(ctx, l.files)
	l.partitions = &shipment{source: file.Path, link: ".streaming-partitions"}
	l.shipments = append(l.shipments, l.partitions)
	return l.job.ExplainPartitionFile(err)
}

func (l *launch) addShipment(ctx context.Context, kind shipmentKind, item streaming.Shipment) error {
	if kind != jobJar && slices.Contains(reservedLinks, item.Link) {
		return fmt.Errorf("cannot ship %s: a cluster has its own %s in each task's folder; rename it, or ship it as PATH#NAME",
			item.URI, item.Link)
	}
	files := l.files
	if kind == jobJar {
		files = files.Local()
	}
	source, err := files.Resolve(ctx, item.URI)
	if err == nil {
		_, err = source.Stat(ctx)
	}
	if err != nil {
		return fmt.Errorf("cannot ship %s: %w", item.URI, err)
	}
	unpackable := slices.ContainsFunc([]string{".jar", ".zip", ".tar", ".tar.gz", ".tgz"}, func(suffix string) bool {
		return strings.HasSuffix(strings.ToLower(source.Name), suffix)
	})
	if kind == archive && !unpackable {
		return fmt.Errorf("a cluster unpacks only .jar, .zip, .tar, .tar.gz and .tgz archives, not %s", item.URI)
	}
	l.shipments = append(l.shipments, &shipment{kind: kind, source: source, link: item.Link})
	return nil
}

// stageShipment puts the shipment in dir, unless the cluster can read it where it is.
func (l *launch) stageShipment(ctx context.Context, s *shipment, dir storage.Path) (err error) {
	if s.source.FS != dir.FS {
		place := dir.Join(s.source.Base())
		if err := l.upload(ctx, s.source, place, s.link); err != nil {
			return fmt.Errorf("cannot ship %s: %w", s.source, err)
		}
		s.source = place
	}
	s.staged, err = describe(ctx, s.source, [...]string{"FILE", archive: "ARCHIVE", jobJar: "PATTERN"}[s.kind])
	if s.kind != jobJar {
		s.staged.Visibility = "PRIVATE" // as the master will give it to tasks, so that a node fetches it once
	}
	return err
}

// upload copies a file or a folder that tasks will know as name.
func (l *launch) upload(ctx context.Context, from, to storage.Path, name string) error {
	info, err := from.Stat(ctx)
	if err != nil {
		return err
	}
	if local, ok := from.Local(); ok {
		if text, cleaned := taskdir.CleanedScript(l.job, name, local); cleaned {
			return to.Write(ctx, bytes.NewReader(text), false)
		}
	}
	if !info.IsDir {
		return from.CopyTo(ctx, to)
	}
	if strings.Count(name, "/") > maxFolderDepth {
		return fmt.Errorf("folders are nested more than %d deep", maxFolderDepth)
	}
	entries, err := from.List(ctx)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		base := entry.Path.Base()
		if err := l.upload(ctx, entry.Path, to.Join(base), path.Join(name, base)); err != nil {
			return err
		}
	}
	return to.FS.MkdirAll(ctx, to.Name)
}

// keepPythonImports lets a shipped script import its shipped neighbours, as it can locally.
// On a node each is a link into a folder of its own, and Python looks where the link leads.
func (l *launch) keepPythonImports() {
	isPython := func(file streaming.Shipment) bool { return strings.HasSuffix(file.Link, ".py") }
	if len(l.job.Files)+len(l.job.Archives) < 2 || !slices.ContainsFunc(l.job.Files, isPython) {
		return
	}
	for name, value := range l.conf.All() {
		if strings.Contains(name+value, "PYTHONPATH") {
			return
		}
	}
	l.conf.Set("PYTHONPATH", ".") // tasks get each property as a variable
}

// listShipments writes the parallel lists from which the master gives tasks their files.
func (l *launch) listShipments() {
	if l.partitions != nil {
		l.conf.Set(streaming.RangesProperty, l.partitions.source.URI())
	}
	lists := map[string][]string{}
	for _, s := range l.shipments {
		property := streaming.CacheFilesProperty
		switch s.kind {
		case jobJar:
			l.conf.Set(streaming.JarProperty, s.source.URI())
			continue
		case archive:
			property = streaming.CacheArchivesProperty
		}
		for suffix, value := range map[string]string{
			"":              s.staged.URI + "#" + escape(s.link),
			".timestamps":   strconv.FormatInt(s.staged.Timestamp, 10),
			".filesizes":    strconv.FormatInt(s.staged.Size, 10),
			".visibilities": "false",
		} {
			lists[property+suffix] = append(lists[property+suffix], value)
		}
	}
	for property, values := range lists {
		l.conf.Set(property, strings.Join(values, ","))
	}
}
