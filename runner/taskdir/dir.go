package taskdir

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"streaming/streaming/storage/claim"
)

const (
	// Files are copied for each task up to these sizes, and linked beyond them.
	maxPrivateFile  = 4 << 20
	maxPrivateTotal = 32 << 20
)

// Dir is the working folder of one attempt.
type Dir struct {
	Path    string
	Temp    string   // an empty folder for the attempt alone, even under -workdir
	Dropped []string // after Remove: the names that the attempt wrote in Path

	template *Template
	pristine map[string]fs.FileInfo // each entry as it was placed
}

// choosePrivate decides which entries each task gets its own copy of. Scripts are
// links, so that an interpreter keeps one cache of compiled modules for the job.
func (t *Template) choosePrivate() error {
	var total int64
	for _, name := range t.names() {
		info, err := os.Lstat(filepath.Join(t.files, name))
		if err != nil {
			return err
		}
		e := t.entries[name]
		switch {
		case e.script || !info.Mode().IsRegular():
			e.private = false
		case !e.private && fitsPrivately(info.Size(), total):
			e.private, total = true, total+info.Size()
		}
	}
	return nil
}

func fitsPrivately(size, total int64) bool {
	return size <= maxPrivateFile && total+size <= maxPrivateTotal
}

func (t *Template) names() []string { return slices.Sorted(maps.Keys(t.entries)) }

// New returns a folder that holds the job's files and nothing else.
func (t *Template) New(attemptID string) (*Dir, error) {
	temp, err := t.takeTemp()
	d := &Dir{Path: t.job.WorkDir, Temp: temp, template: t}
	if err == nil && d.Path == "" {
		d.Path = filepath.Join(filepath.Dir(t.files), attemptID)
		err = d.create()
	}
	if err != nil {
		return nil, t.ExplainSpace(err) // Close removes the remains
	}
	return d, nil
}

// create takes over an earlier attempt's folder where there is one: checking its
// entries costs a fraction of making and deleting them.
func (d *Dir) create() error {
	if spare := d.template.spareDirs.take(); spare != nil {
		d.pristine = spare.pristine
		if err := syscall.Rename(spare.Path, d.Path); err != nil {
			return &os.LinkError{Op: "rename", Old: spare.Path, New: d.Path, Err: err}
		}
	} else {
		d.pristine = map[string]fs.FileInfo{}
		if err := os.Mkdir(d.Path, folderMode); err != nil {
			return err
		}
	}
	for name, e := range d.template.entries {
		if d.pristine[name] == nil {
			if err := d.place(name, e); err != nil {
				return err
			}
		}
	}
	return nil
}

func (d *Dir) place(name string, e *entry) (err error) {
	from, to := filepath.Join(d.template.files, name), filepath.Join(d.Path, name)
	if e.private {
		// Dated back, so that a write shows however coarse the filesystem's clock.
		err = copyFile(from, to, privateMode, time.Now().Add(-time.Minute))
	} else {
		err = os.Symlink(from, to)
	}
	if err == nil {
		d.pristine[name], err = os.Lstat(to)
	}
	return err
}

// Remove deletes what the attempt made or changed. It is called once, when its programs have ended.
func (d *Dir) Remove() error {
	t := d.template
	if err := t.returnTemp(d.Temp); err != nil || t.job.WorkDir != "" {
		return err
	}
	if info, err := os.Lstat(d.Path); err != nil || info.Mode()&^fs.ModeSetgid != fs.ModeDir|folderMode {
		return claim.RemoveAll(d.Path)
	}
	names, err := readNames(d.Path)
	if err != nil {
		return err
	}
	intact := make(map[string]fs.FileInfo, len(d.pristine))
	for _, name := range names {
		path := filepath.Join(d.Path, name)
		if unchanged(path, d.pristine[name], filepath.Join(t.files, name)) {
			intact[name] = d.pristine[name]
			continue
		}
		if err := claim.RemoveAll(path); err != nil {
			return err
		}
		if name != "__pycache__" && (name[0] != '.' || d.pristine[name] != nil) {
			d.Dropped = append(d.Dropped, name)
		}
	}
	t.spareDirs.put(&Dir{Path: d.Path, pristine: intact})
	return nil
}

func unchanged(path string, before fs.FileInfo, linkTarget string) bool {
	if before == nil {
		return false
	}
	if before.Mode().Type() == fs.ModeSymlink {
		target, _ := os.Readlink(path)
		return target == linkTarget
	}
	now, err := os.Lstat(path)
	return err == nil && os.SameFile(before, now) &&
		now.ModTime().Equal(before.ModTime()) && now.Size() == before.Size() && now.Mode() == before.Mode()
}
