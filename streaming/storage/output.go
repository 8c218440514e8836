package storage

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"
)

// SuccessMarker is the empty file that marks a complete output folder.
const SuccessMarker = "_SUCCESS"

// OutputOptions says how a job's output folder is made.
type OutputOptions struct {
	JobID       string
	Overwrite   bool
	MarkSuccess bool
	Keep        []Path // inputs and shipped files, which Overwrite must not remove
	LaunchDir   string
}

// Output is an output folder that one job holds and nobody sees before Commit.
// Its attempts may run concurrently.
type Output interface {
	// Attempt costs no I/O until the attempt is used.
	Attempt(id string) (Attempt, error)
	// Commit publishes the files of the committed attempts.
	Commit(ctx context.Context) error
	// Abort drops everything. It does nothing after Commit, and works after
	// the job's context has ended.
	Abort() error
}

// Attempt holds the files of one task attempt. Names may hold folders.
type Attempt interface {
	Create(name string) (io.WriteCloser, error)
	// Append reopens a file that was closed, so that many files need few descriptors.
	Append(name string) (io.WriteCloser, error)
	// SideDir is the URI of the folder where the task may put files of its own.
	SideDir() string
	// Commit adds the files, all closed by now, to the job's output.
	Commit() error
	// Discard drops them. It does nothing after Commit.
	Discard() error
}

// BeginOutput claims the folder dir for a job, once CheckOutput has passed it.
func BeginOutput(ctx context.Context, dir Path, options OutputOptions) (Output, error) {
	return dir.FS.beginOutput(ctx, dir.Name, options)
}

// CheckOutput reports why a job cannot have the folder dir, and writes nothing.
func CheckOutput(ctx context.Context, dir Path, options OutputOptions) error {
	if err := dir.FS.checkOutput(ctx, dir.Name, options); err != nil {
		return err
	}
	return spareOtherOutputs(ctx, dir, options)
}

// spareOtherOutputs refuses to overwrite a folder of jobs' outputs, as reports/$DAY
// is when DAY is not set. A folder that cannot be read is left to the other checks.
func spareOtherOutputs(ctx context.Context, dir Path, options OutputOptions) error {
	isOutput := func(folder Path) bool {
		marked, _ := folder.Join(SuccessMarker).Exists(ctx)
		return marked
	}
	if !options.Overwrite || isOutput(dir) {
		return nil
	}
	entries, _ := dir.List(ctx)
	for _, entry := range entries {
		if entry.IsDir && isOutput(entry.Path) {
			return refuseOverwrite(dir, "another job's output, "+entry.Path.URI())
		}
	}
	return nil
}

// OutputExistsError refuses an output folder that is already there.
type OutputExistsError struct{ Dir Path }

func (e *OutputExistsError) Error() string {
	return fmt.Sprintf("Output directory %s already exists; remove it, choose another or pass -overwrite", e.Dir)
}

func (e *OutputExistsError) Unwrap() error { return fs.ErrExist }

// OutputHeldError refuses an output folder that another run is writing.
type OutputHeldError struct {
	Dir    Path
	Holder string
}

func (e *OutputHeldError) Error() string {
	return fmt.Sprintf("Output directory %s is held by %s; wait for it to end or choose another", e.Dir, e.Holder)
}

func sideFileClash(name string) error {
	return fmt.Errorf("a task wrote %s in $mapreduce_task_output_dir, and the job has a part file of that name; "+
		"one would replace the other, so give the side file another name", name)
}

func refuseOverwrite(dir Path, what string) error {
	return fmt.Errorf("-overwrite of %s would remove %s; choose another output directory", dir, what)
}

// holder introduces this run to one that finds the output held.
func (o OutputOptions) holder() string {
	host, _ := os.Hostname()
	return fmt.Sprintf("%s (process %d of %s on %s, since %s)",
		o.JobID, os.Getpid(), account().Username, host, time.Now().Format(time.DateTime))
}

const pendingSuffix = ".streaming-pending"

// pendingName is the hidden folder beside an output in which that output is built.
func pendingName(output string) string {
	base := path.Base(output)
	if len(base) > 200 { // the result must fit in a file name
		base = fmt.Sprintf("%x", sha256.Sum256([]byte(base)))
	}
	return path.Join(path.Dir(output), "."+base+pendingSuffix)
}

// checkPartName matters because a name can come from the job's data.
func checkPartName(name string) error {
	if !filepath.IsLocal(name) || path.Clean(name) == "." {
		return fmt.Errorf("the output file name %q leads out of the output directory", name)
	}
	return nil
}

func isPending(base string) bool {
	return strings.HasPrefix(base, ".") && strings.HasSuffix(base, pendingSuffix)
}

func cannotCreateOutput(output Path, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot create the output directory %s: %w", output, err)
}
