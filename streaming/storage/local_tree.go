package storage

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sync/errgroup"

	"streaming/streaming/storage/claim"
)

const (
	// Syncs that wait together share one commit of the filesystem's journal.
	parallelSyncs = 16
	// Past this many files, one sync of the whole filesystem costs less than one for each.
	maxSingleSyncs = 2048
)

// diskTree does a local output's I/O, by names on the disk.
type diskTree struct {
	fs     localFS
	faults Faults
}

func (t diskTree) openPart(name string, appending bool) (io.WriteCloser, error) {
	if appending {
		return openDiskFile(t.faults, name, os.O_APPEND)
	}
	return openDiskFile(t.faults, name, os.O_CREATE|os.O_TRUNC)
}

func (t diskTree) uri(name string) string { return t.fs.URI(strings.TrimPrefix(name, t.fs.root)) }

func (t diskTree) mkdirAll(dir string) error {
	return t.do("mkdir", dir, func() error { return os.MkdirAll(dir, 0o777) })
}

func (t diskTree) readDir(dir string) ([]fs.DirEntry, error) {
	if err := t.faults.Before("list", dir); err != nil {
		return nil, err
	}
	return os.ReadDir(dir)
}

func (t diskTree) find(name string) error {
	_, err := os.Lstat(name)
	return err
}

func (t diskTree) move(from, to string) error {
	return t.do("rename", from, func() error { return os.Rename(from, to) })
}

func (t diskTree) removeAll(name string) error {
	return t.do("remove", name, func() error { return claim.RemoveAll(name) })
}

func (t diskTree) do(op, name string, action func() error) error {
	if err := t.faults.Before(op, name); err != nil {
		return err
	}
	return action()
}

// syncTree makes dir, all below it and the folders in also durable.
func (t diskTree) syncTree(dir string, also []string) error {
	names := also
	err := filepath.WalkDir(dir, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && (entry.IsDir() || entry.Type().IsRegular()) {
			names = append(names, name)
		}
		if len(names) > maxSingleSyncs {
			return fs.SkipAll
		}
		return err
	})
	if err != nil {
		return err
	}
	if len(names) > maxSingleSyncs {
		return t.sync(dir, syncFilesystem)
	}
	var group errgroup.Group
	group.SetLimit(parallelSyncs)
	for _, name := range names {
		group.Go(func() error { return t.sync(name, (*os.File).Sync) })
	}
	return group.Wait()
}

func (t diskTree) sync(name string, sync func(*os.File) error) error {
	return t.do("sync", name, func() error {
		file, err := os.Open(name)
		if err != nil {
			return err
		}
		if err = sync(file); isUnsupported(err) {
			err = nil // some network filesystems cannot sync a folder
		}
		return withCleanup(err, file.Close())
	})
}
