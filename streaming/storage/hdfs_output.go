package storage

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"path"
	"time"

	"github.com/colinmarc/hdfs/v2"
)

// hdfsOutput is staged as a local output is, and published by one rename.
type hdfsOutput struct {
	staging
	claim *remoteClaim
}

func (h *hdfsFS) checkOutput(ctx context.Context, name string, options OutputOptions) error {
	if err := checkRemoteOutput(ctx, h, name, options); err != nil {
		return err
	}
	parent, err := Path{h, name}.existingParent(ctx)
	if err != nil {
		return cannotCreateOutput(Path{h, name}, err)
	}
	found, err := h.status(ctx, parent.Path.Name)
	if err == nil {
		err = refuseErasureCoding(found)
	}
	return cannotCreateOutput(Path{h, name}, err)
}

func (h *hdfsFS) beginOutput(ctx context.Context, name string, options OutputOptions) (Output, error) {
	claim, err := claimRemote(ctx, h, name, options)
	if err != nil {
		return nil, err
	}
	o := &hdfsOutput{staging{tree: hdfsTree{ctx, h}, dir: claim.workDir().Name, output: claim.output}, claim}
	if err := h.MkdirAll(ctx, o.result()); err != nil {
		return nil, withCleanup(err, o.Abort())
	}
	return o, nil
}

func (o *hdfsOutput) Commit(ctx context.Context) error {
	return o.claim.commit(ctx, o.publish, o.Abort)
}

func (o *hdfsOutput) publish() error {
	ctx, filesystem := o.claim.ctx, o.claim.fs
	if err := o.finish(o.claim.options.MarkSuccess); err != nil {
		return err
	}
	err := filesystem.Rename(ctx, o.result(), o.output.Name)
	if !errors.Is(err, fs.ErrExist) {
		return err
	}
	if !o.claim.options.Overwrite {
		return &OutputExistsError{o.output}
	}
	aside := path.Join(o.dir, replacedFolder)
	if err := filesystem.MkdirAll(ctx, aside); err != nil {
		return err
	}
	if err := filesystem.Rename(ctx, o.output.Name, path.Join(aside, o.output.Base())); err != nil {
		return err
	}
	return filesystem.Rename(ctx, o.result(), o.output.Name)
}

func (o *hdfsOutput) Abort() error { return o.claim.release() }

func (h *hdfsFS) tidy(ctx context.Context, output Path) error {
	runs, err := h.List(ctx, pendingName(output.Name))
	if err != nil {
		return err
	}
	for _, run := range runs {
		if !run.IsDir {
			continue
		}
		if err := restoreReplaced(ctx, run.Path, output.Parent()); err != nil {
			return err
		}
		if err := h.RemoveAll(ctx, run.Path.Name); err != nil {
			return err
		}
	}
	return nil
}

// sameFolder takes the same millisecond of modification for the same folder.
func (h *hdfsFS) sameFolder(ctx context.Context, name string, other FS) bool {
	if _, isHDFS := other.(*hdfsFS); !isHDFS || other == h {
		return isHDFS
	}
	here, hereErr := h.Stat(ctx, name)
	there, thereErr := other.Stat(ctx, name)
	return cmp.Or(hereErr, thereErr) != nil || here.ModTime.Equal(there.ModTime)
}

func (h *hdfsFS) createLease(ctx context.Context, name string, content []byte) error {
	if err := h.MkdirAll(ctx, path.Dir(name)); err != nil {
		return err
	}
	// An interrupt must not leave an empty lease, whose holder nobody could tell was dead.
	ctx = context.WithoutCancel(ctx)
	file, err := h.createFile(ctx, name)
	if err != nil {
		return err
	}
	_, _ = file.Write(content) // Close reports a failure
	if err := file.Close(); err != nil {
		return withCleanup(err, h.dropLease(ctx, name))
	}
	return nil
}

func (h *hdfsFS) renewLease(ctx context.Context, name string, _ []byte) error {
	// An access time of 0 is accepted even where the NameNode keeps none.
	return h.do(ctx, "renew", name, func(c *hdfs.Client) error { return c.Chtimes(name, time.Unix(0, 0), time.Now()) })
}

func (h *hdfsFS) dropLease(ctx context.Context, name string) error {
	if err := h.RemoveAll(ctx, name); err != nil {
		return err
	}
	_ = h.Remove(ctx, path.Dir(name)) // fails if the next holder has already moved in
	return nil
}

type hdfsTree struct {
	ctx context.Context
	fs  *hdfsFS
}

func (t hdfsTree) openPart(name string, appending bool) (io.WriteCloser, error) {
	if appending {
		return t.fs.Append(t.ctx, name)
	}
	return t.fs.createFile(t.ctx, name)
}

func (t hdfsTree) uri(name string) string { return t.fs.URI(name) }

func (t hdfsTree) mkdirAll(dir string) error { return t.fs.MkdirAll(t.ctx, dir) }

func (t hdfsTree) readDir(dir string) ([]fs.DirEntry, error) {
	found, err := t.fs.entries(t.ctx, dir)
	entries := make([]fs.DirEntry, len(found))
	for i, info := range found {
		entries[i] = fs.FileInfoToDirEntry(info)
	}
	return entries, err
}

func (t hdfsTree) find(name string) error {
	_, err := t.fs.Stat(t.ctx, name)
	return err
}

func (t hdfsTree) move(from, to string) error { return t.fs.replace(t.ctx, from, to) }

func (t hdfsTree) removeAll(name string) error {
	return t.fs.RemoveAll(context.WithoutCancel(t.ctx), name)
}
