package taskdir

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sys/unix"

	"streaming/streaming"
)

const maxNamesInNote = 8

// provide puts each path where tasks will look for it, nesting their folders as
// deep as the paths climb.
func (t *Template) provide(paths []string, written, used map[string]bool) error {
	depth := 0
	for _, path := range paths {
		depth = max(depth, strings.Count(path, "../"))
	}
	if err := t.nest(depth); err != nil {
		return err
	}
	var copied int64
	var provided []string
	for _, path := range paths {
		from, to := t.inLaunchDir(path), filepath.Join(t.files, path)
		info, err := os.Stat(from)
		regular := err == nil && info.Mode().IsRegular()
		rewritten := written[path] && used[path] // neither a link nor leaving it out is safe
		switch {
		case regular && (rewritten || fitsPrivately(info.Size(), copied)) && unix.Access(from, unix.R_OK) == nil:
			if !rewritten {
				copied += info.Size()
			}
			err = copyFile(from, to, sharedMode, info.ModTime())
		case regular && written[path]:
			continue
		default:
			err = os.Symlink(from, to)
		}
		if err != nil {
			return err
		}
		provided = append(provided, path)
		if !strings.HasPrefix(path, "../") {
			t.entries[path] = &entry{private: regular && rewritten}
		}
	}
	t.noteUnshipped(provided)
	return nil
}

func (t *Template) nest(depth int) error {
	if depth == 0 {
		return nil
	}
	old := t.files
	t.files = filepath.Join(t.scratch.path, strings.Repeat(".up/", depth), filesFolder)
	if err := os.MkdirAll(filepath.Dir(t.files), folderMode); err != nil {
		return err
	}
	return os.Rename(old, t.files)
}

func (t *Template) noteUnshipped(paths []string) {
	if len(paths) == 0 {
		return
	}
	names := streaming.ShellQuote(paths[:min(len(paths), maxNamesInNote)]...)
	if len(paths) > maxNamesInNote {
		names += fmt.Sprintf(" and %d more", len(paths)-maxNamesInNote)
	}
	t.notes = append(t.notes, "Tasks get these from the launch folder; a cluster would need -file "+names)
}
