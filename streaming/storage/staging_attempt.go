package storage

import (
	"io"
	"path"
	"sync"
)

// stagedAttempt is a folder in the staging area, made when it is first needed.
type stagedAttempt struct {
	staging *staging
	dir     string

	mutex sync.Mutex
	made  bool
	err   error // of making the folder
}

func (a *stagedAttempt) makeDir() error {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if !a.made {
		a.made = true
		if vacant, ok := a.staging.vacant.Get().(*string); !ok || a.staging.tree.move(*vacant, a.dir) != nil {
			a.err = a.staging.tree.mkdirAll(a.dir)
		}
	}
	return a.err
}

// giveUpDir reports whether the attempt was used.
func (a *stagedAttempt) giveUpDir() bool {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	made := a.made
	a.made = false
	return made
}

func (a *stagedAttempt) Create(name string) (io.WriteCloser, error) { return a.open(name, false) }

func (a *stagedAttempt) Append(name string) (io.WriteCloser, error) { return a.open(name, true) }

func (a *stagedAttempt) open(name string, appending bool) (io.WriteCloser, error) {
	if err := checkPartName(name); err != nil {
		return nil, err
	}
	name = path.Join(a.dir, name) + partSuffix
	err := a.makeDir()
	if err == nil && !appending && path.Dir(name) != a.dir {
		err = a.staging.tree.mkdirAll(path.Dir(name))
	}
	if err != nil {
		return nil, a.staging.explain(err)
	}
	part, err := a.staging.tree.openPart(name, appending)
	if err != nil {
		return nil, a.staging.explain(err)
	}
	return stagedPart{part, a.staging}, nil
}

func (a *stagedAttempt) SideDir() string {
	_ = a.makeDir() // Commit reports a failure
	return a.staging.tree.uri(a.dir)
}

func (a *stagedAttempt) Commit() error {
	if !a.giveUpDir() {
		return nil
	}
	if a.err != nil {
		return a.staging.explain(a.err)
	}
	if err := a.staging.merge(a.dir, a.staging.result()); err != nil {
		a.staging.broken.Store(&err)
		return a.staging.explain(err)
	}
	a.staging.vacant.Put(&a.dir)
	return nil
}

func (a *stagedAttempt) Discard() error {
	if !a.giveUpDir() {
		return nil
	}
	return a.staging.tree.removeAll(a.dir)
}

type stagedPart struct {
	io.WriteCloser
	staging *staging
}

func (p stagedPart) Write(data []byte) (int, error) {
	n, err := p.WriteCloser.Write(data)
	return n, p.staging.explain(err)
}

func (p stagedPart) Close() error { return p.staging.explain(p.WriteCloser.Close()) }
