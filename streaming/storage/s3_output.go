package storage

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/minio/minio-go/v7"
)

// s3Output uploads parts straight to their final keys and completes the uploads
// only in Commit. No request covers several keys, so Commit first stores the
// list of them, by which a commit that was cut short is undone.
type s3Output struct {
	ctx   context.Context
	fs    *s3FS
	claim *remoteClaim

	mutex     sync.Mutex
	uploads   []*upload
	committed map[string]bool // by attempt id
}

// s3Intent is what an unfinished commit may have published.
type s3Intent struct {
	Version int      `json:"version"`
	Keys    []string `json:"keys"`
}

func intentFile(output Path) Path { return leaseFile(output).Parent().Join("committing") }

func (s *s3FS) checkOutput(ctx context.Context, name string, options OutputOptions) error {
	if err := (Path{s, name}).CheckNotBelowFile(ctx); err != nil {
		return cannotCreateOutput(Path{s, name}, err)
	}
	err := checkRemoteOutput(ctx, s, name, options)
	if errors.Is(err, fs.ErrExist) {
		if unfinished, _ := commitIsUnfinished(ctx, Path{s, name}); unfinished {
			return checkLease(ctx, Path{s, name}) // once its run is dead, what it published gets undone
		}
	}
	return err
}

func (s *s3FS) beginOutput(ctx context.Context, name string, options OutputOptions) (Output, error) {
	claim, err := claimRemote(ctx, s, name, options)
	if err != nil {
		return nil, err
	}
	return &s3Output{ctx: ctx, fs: s, claim: claim, committed: map[string]bool{}}, nil
}

func (o *s3Output) Commit(ctx context.Context) error { return o.claim.commit(ctx, o.publish, o.Abort) }

func (o *s3Output) publish() error {
	ctx, s, output := o.claim.ctx, o.fs, o.claim.output
	steps, err := o.steps(ctx)
	if err != nil {
		return err
	}
	var old []minio.ObjectInfo
	found, err := output.Stat(ctx)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		intent, _ := json.Marshal(s3Intent{Version: leaseVersion, Keys: slices.Collect(maps.Keys(steps))})
		err = s.put(ctx, objectKey(intentFile(output).Name), intent, false)
	case err != nil:
	case !o.claim.options.Overwrite:
		err = &OutputExistsError{output}
	default:
		if old, err = s.objectsOf(ctx, found); err == nil {
			// From here on the folder is a mix, and must not look complete.
			err = s.deleteKey(ctx, output.Join(SuccessMarker).Name)
		}
	}
	if err != nil {
		return err
	}
	run := func(ctx context.Context, step func(context.Context) error) error { return step(ctx) }
	if err := inParallel(ctx, slices.Collect(maps.Values(steps)), run); err != nil {
		return err
	}
	if err := s.deleteObjects(ctx, output.Name, slices.DeleteFunc(old, func(object minio.ObjectInfo) bool { return steps[object.Key] != nil })); err != nil {
		return err
	}
	if o.claim.options.MarkSuccess {
		return s.put(ctx, objectKey(output.Join(SuccessMarker).Name), nil, false)
	}
	if err := s.MkdirAll(ctx, output.Name); err != nil {
		return err
	}
	return s.deleteKey(ctx, intentFile(output).Name)
}

// steps gives, by key, the request that publishes each part and each side file.
func (o *s3Output) steps(ctx context.Context) (map[string]func(context.Context) error, error) {
	steps := map[string]func(context.Context) error{}
	sideFiles, err := o.fs.objectsBelow(ctx, o.claim.workDir().Name)
	for _, object := range sideFiles {
		attempt, name, _ := strings.Cut(strings.TrimPrefix(object.Key, folderPrefix(o.claim.workDir().Name)), "/")
		if key := folderPrefix(o.claim.output.Name) + name; o.committed[attempt] && name != "" && name != SuccessMarker {
			steps[key] = func(ctx context.Context) error { return o.fs.copyObject(ctx, object, key) }
		}
	}
	for _, u := range o.uploads {
		if key := objectKey(u.name); steps[key] == nil {
			steps[key] = func(ctx context.Context) error { return u.complete(ctx, false) }
		} else if len(u.parts) > 0 { // an empty part gives way
			return nil, sideFileClash(path.Base(u.name))
		}
	}
	return steps, err
}

// Abort ends the uploads itself, as listing them for tidy takes a permission that the user may lack.
func (o *s3Output) Abort() error {
	if o.claim.closed {
		return nil
	}
	err := inParallel(o.claim.ctx, o.uploads, func(_ context.Context, u *upload) error { return u.abort() })
	if releaseErr := o.claim.release(); releaseErr != nil {
		return releaseErr // it has the same cause, and says what is left
	}
	return err
}

func (s *s3FS) tidy(ctx context.Context, output Path) error {
	left, err := s.objectsBelow(ctx, pendingName(output.Name))
	if err != nil {
		return err
	}
	if err := s.undoCommit(ctx, output); err != nil {
		return err
	}
	for open := range s.client.ListIncompleteUploads(ctx, s.bucket, folderPrefix(output.Name), true) {
		if open.Err == nil && strings.HasPrefix(open.Key, folderPrefix(output.Name)) {
			_ = s.abortUpload(ctx, open.Key, open.UploadID) // it takes up room, but nobody sees it
		}
	}
	isLease := func(object minio.ObjectInfo) bool { return object.Key == objectKey(leaseFile(output).Name) }
	return s.deleteObjects(ctx, pendingName(output.Name), slices.DeleteFunc(left, isLease))
}

func commitIsUnfinished(ctx context.Context, output Path) (bool, error) {
	if begun, err := intentFile(output).Exists(ctx); !begun {
		return false, err
	}
	finished, err := output.Join(SuccessMarker).Exists(ctx)
	return err == nil && !finished, err
}

func (s *s3FS) undoCommit(ctx context.Context, output Path) error {
	if unfinished, err := commitIsUnfinished(ctx, output); !unfinished {
		return err
	}
	var intent s3Intent
	if err := readJSON(ctx, intentFile(output), &intent); err != nil {
		return err
	}
	var published []minio.ObjectInfo
	for _, key := range intent.Keys {
		if strings.HasPrefix(key, folderPrefix(output.Name)) {
			published = append(published, minio.ObjectInfo{Key: key})
		}
	}
	return s.deleteObjects(ctx, output.Name, published)
}

func (s *s3FS) sameFolder(_ context.Context, _ string, other FS) bool {
	return Path{FS: s}.SameFS(Path{FS: other})
}

func (s *s3FS) createLease(ctx context.Context, name string, content []byte) error {
	return s.put(ctx, objectKey(name), content, true)
}

func (s *s3FS) renewLease(ctx context.Context, name string, content []byte) error {
	return s.put(ctx, objectKey(name), content, false)
}

func (s *s3FS) dropLease(ctx context.Context, name string) error {
	return s.deleteObjects(ctx, path.Dir(name), []minio.ObjectInfo{{Key: objectKey(name)}})
}

func (s *s3FS) deleteKey(ctx context.Context, name string) error {
	return s.explain("remove", name, s.client.RemoveObject(ctx, s.bucket, objectKey(name), minio.RemoveObjectOptions{}))
}
