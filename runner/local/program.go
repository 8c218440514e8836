package local

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"streaming/runner/process"
	"streaming/streaming"
)

const (
	// A program that succeeds may leave this much input unread, as Hadoop's buffers let it.
	unreadAllowance = 256 << 10

	maxAttemptLog = 256 << 10
)

// errInputUnwanted stops the feeding of a program that has ended.
var errInputUnwanted = errors.New("the program has stopped reading")

var errEarlyExit = fmt.Errorf("the program ended with over %d KiB of its input unread, which is how a crash inside `sh -c` looks; "+
	"if it is meant to stop early, pass -D %s=true", unreadAllowance>>10, streaming.EarlyExitProperty)

// runProgram runs a command in the attempt's folder, between feed and drain.
func (a *attempt) runProgram(ctx context.Context, command streaming.Command, feed func(io.Writer) error, drain func(io.Reader) error) error {
	if err := a.prepareForPrograms(); err != nil {
		return err
	}
	resolved := a.folders.Resolve(command)
	talk := &conversation{anyExitIsSuccess: !a.job.ExitIsFailure}
	stderr := process.NewReporter(a.job.ReporterPrefix,
		func(text string) { a.emit(streaming.AttemptStatus{Attempt: a.id, Text: text}) }, talk.noteActivity)
	running, err := process.Start(ctx, process.Spec{
		Argv: resolved.Argv, Dir: a.folder.Path, Env: a.env, Stderr: stderr,
		FailFast: a.job.ExitIsFailure, OutputDir: a.localSideDir(),
	})
	if err != nil {
		return err
	}
	talk.process = running
	err = talk.hold(feed, drain, a.job.Timeout)

	if err == nil && talk.unread() > unreadAllowance && !a.job.AllowEarlyExit && resolved.SystemName != "head" {
		err = errEarlyExit
	}
	a.counters.Merge(stderr.Counters())
	if len(a.log) < maxAttemptLog {
		a.log = append(a.log, stderr.Log()...)
	}
	if abandoned := running.Abandoned(); len(abandoned) > 0 {
		a.warn(fmt.Sprintf("%s left processes running, which were killed: %s. If they must finish, end the script with wait.", command.Line, strings.Join(abandoned, ", ")))
	}
	if err == nil {
		err = stderr.Err()
	}
	return a.blame(command, err, stderr.Tail())
}

// blame adds to an error what the user needs to know of the program that met it.
func (a *attempt) blame(command streaming.Command, err error, stderr string) error {
	var explained *streaming.TaskError
	if err == nil || errors.As(err, &explained) {
		return err
	}
	failure := &streaming.TaskError{Command: command.Line, Err: err, Stderr: stderr, Hint: a.folders.Hint(command, err, stderr)}
	a.addReproduction(failure, command)
	return failure
}

func (a *attempt) prepareForPrograms() (err error) {
	if a.folder == nil {
		if a.folder, err = a.folders.New(a.id.String()); err == nil {
			a.env = slices.Concat(a.environment, []string{"TMPDIR=" + a.folder.Temp}, a.taskVariables(a.id), a.userVariables(a.id))
		}
	}
	return err
}

func (a *attempt) localSideDir() string {
	if dir, isLocal := strings.CutPrefix(a.files.SideDir(), "file:"); isLocal {
		return dir
	}
	return ""
}
