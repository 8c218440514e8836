package storage

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
)

const (
	resultFolder   = "output"
	replacedFolder = "replaced"
	// partSuffix ends the name of an attempt's own file until its commit, so that a side
	// file in the same folder cannot overwrite it.
	partSuffix = ".streaming-part"
)

// stagingTree is what staging needs of a filesystem that can rename.
type stagingTree interface {
	openPart(name string, appending bool) (io.WriteCloser, error)
	uri(name string) string
	mkdirAll(dir string) error
	readDir(dir string) ([]fs.DirEntry, error)
	// find fails if nothing has the name.
	find(name string) error
	// move replaces a file of the target's name.
	move(from, to string) error
	removeAll(name string) error
}

// staging builds an output in a private folder. Each attempt writes to a folder
// of its own, and its commit moves the files to the folder that gets published.
type staging struct {
	tree   stagingTree
	dir    string
	output Path

	broken atomic.Pointer[error] // set once an attempt may have moved only some of its files
	// vacant holds the names of attempts' folders that are empty again. Renaming one
	// costs a fraction of making and removing one, which tells over many small tasks.
	vacant sync.Pool

	placing   sync.RWMutex    // parts share it, and a side file has it alone
	sideFiles map[string]bool // in the result; parts are not listed, since a job may make one for each key
}

func (s *staging) result() string { return path.Join(s.dir, resultFolder) }

func (s *staging) Attempt(id string) (Attempt, error) {
	if err := checkPartName(id); err != nil {
		return nil, err
	}
	return &stagedAttempt{staging: s, dir: path.Join(s.dir, "_"+id)}, nil
}

// finish completes the folder to be published.
func (s *staging) finish(markSuccess bool) error {
	if err := s.broken.Load(); err != nil {
		return *err
	}
	if !markSuccess {
		return nil
	}
	marker, err := s.tree.openPart(path.Join(s.result(), SuccessMarker), false)
	if err != nil {
		return err
	}
	return marker.Close()
}

// merge empties one folder into another that exists.
func (s *staging) merge(from, to string) error {
	entries, err := s.tree.readDir(from)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		name, isPart := strings.CutSuffix(entry.Name(), partSuffix)
		source, target := path.Join(from, entry.Name()), path.Join(to, name)
		switch {
		case entry.IsDir():
			err = s.mergeFolder(source, path.Join(to, entry.Name()))
		case isPart && slices.ContainsFunc(entries, func(other fs.DirEntry) bool { return other.Name() == name }):
			err = s.yieldToSideFile(source, entry, name)
		case isPart:
			err = s.placePart(source, target)
		default:
			err = s.placeSideFile(source, target)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// yieldToSideFile lets a program that prints nothing write its part file itself.
func (s *staging) yieldToSideFile(source string, part fs.DirEntry, name string) error {
	info, err := part.Info()
	if err != nil {
		return err
	} else if info.Size() > 0 {
		return sideFileClash(name)
	}
	return s.tree.removeAll(source)
}

func (s *staging) placePart(source, target string) error {
	s.placing.RLock()
	defer s.placing.RUnlock()
	if s.sideFiles[target] {
		return sideFileClash(path.Base(target))
	}
	return s.tree.move(source, target)
}

// placeSideFile may replace another side file, as on Hadoop, but not a part.
func (s *staging) placeSideFile(source, target string) error {
	s.placing.Lock()
	defer s.placing.Unlock()
	if !s.sideFiles[target] {
		if err := s.tree.find(target); err == nil {
			return sideFileClash(path.Base(target))
		} else if !isMissing(err) {
			return err
		}
	}
	if s.sideFiles == nil {
		s.sideFiles = map[string]bool{}
	}
	s.sideFiles[target] = true
	return s.tree.move(source, target)
}

func (s *staging) mergeFolder(from, to string) error {
	if err := s.tree.mkdirAll(to); err != nil {
		return err
	}
	if err := s.merge(from, to); err != nil {
		return err
	}
	return s.tree.removeAll(from)
}

// restoreReplaced puts back in parent an old output that a run set aside in its
// staging folder and did not get to replace.
func restoreReplaced(ctx context.Context, dir, parent Path) error {
	aside, err := dir.Join(replacedFolder).List(ctx)
	if isMissing(err) {
		return nil
	} else if err != nil {
		return err
	}
	// With the result gone it was published, and the old output may be half removed.
	if unpublished, err := dir.Join(resultFolder).Exists(ctx); !unpublished {
		return err
	}
	for _, old := range aside {
		err := dir.FS.Rename(ctx, old.Path.Name, parent.Join(old.Path.Base()).Name)
		if err != nil && !errors.Is(err, fs.ErrExist) {
			return fmt.Errorf("cannot put the old output back: %w", err)
		}
	}
	return nil
}

// explain names the folder behind a full disk.
func (s *staging) explain(err error) error {
	if errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) {
		return fmt.Errorf("no room for the output in %s; free some space there or move -output: %w", s.output.Parent(), err)
	}
	return err
}
