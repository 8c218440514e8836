package storage

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"strings"
	"sync"
)

func (p place) begin(options OutputOptions) Output {
	p.Helper()
	options.JobID, options.MarkSuccess = "job_7", true
	output, err := BeginOutput(p.Context(), p.Join("out"), options)
	ok(p.T, err)
	return output
}

func (p place) putSideFile(attempt Attempt, name string) {
	file := must(p.resolver.Resolve(p.Context(), attempt.SideDir()+"/"+name))
	ok(p.T, file.Write(p.Context(), strings.NewReader("side"), false))
}

func testCommit(p place) {
	ok(p.T, CheckOutput(p.Context(), p.Join("out"), OutputOptions{}))
	p.want(files{})
	output, big := p.begin(OutputOptions{}), string(noise(6<<20))

	failed := must(output.Attempt("attempt_0_0"))
	ok(p.T, writePart(failed.Create, "part-0", big))
	p.putSideFile(failed, "lost")
	ok(p.T, failed.Discard())

	retry := must(output.Attempt("attempt_0_1"))
	ok(p.T, writePart(retry.Create, "key/part-0", "one "))
	ok(p.T, writePart(retry.Append, "key/part-0", big))
	ok(p.T, writePart(retry.Append, "key/part-0", " three"))
	p.putSideFile(retry, "notes/kept")
	wantText(p.T, second(retry.Create("../escape")), "leads out")
	ok(p.T, retry.Commit())
	ok(p.T, retry.Discard())

	ok(p.T, must(output.Attempt("attempt_unused")).Commit())
	ok(p.T, writeParts(output, files{"key/part-1": "two", "part-2": ""}))
	if seen := p.published(); len(seen) > 0 {
		p.Errorf("before the commit there is %.40q", seen)
	}
	ok(p.T, output.Commit(p.Context()))
	ok(p.T, output.Abort())
	p.want(files{
		"out/_SUCCESS": "", "out/key/part-0": "one " + big + " three", "out/key/part-1": "two", "out/part-2": "", "out/notes/kept": "side",
	})
	wantText(p.T, runJob(p.Context(), p.Join("out"), false, nil), "already exists", p.Join("out").URI())

	unmarked := must(BeginOutput(p.Context(), p.Join("new/empty"), OutputOptions{}))
	ok(p.T, unmarked.Commit(p.Context()))
	if entries := must(p.Join("new/empty").List(p.Context())); len(entries) > 0 {
		p.Errorf("an empty output without a marker holds %v", entries)
	}
}

func testAbort(p place) {
	for _, end := range []func(context.Context, Output){
		func(_ context.Context, output Output) { ok(p.T, output.Abort()) },
		func(ctx context.Context, output Output) { wantIs(p.T, output.Commit(ctx), context.Canceled) },
	} {
		ctx, cancel := context.WithCancel(p.Context())
		output := must(BeginOutput(ctx, p.Join("out"), OutputOptions{MarkSuccess: true}))
		ok(p.T, writeParts(output, files{"part-0": "x"}))
		cancel()
		end(ctx, output)
		p.want(files{})
	}
}

func testOverwrite(p place) {
	old := files{"out/part-0": "old", "out/sub/part-1": "old", "out/_SUCCESS": "", "outside": "in"}
	p.put(old)
	options := OutputOptions{Overwrite: true, Keep: []Path{p.Join("outside"), p.Join("out/sub/part-1")}}
	wantText(p.T, second(BeginOutput(p.Context(), p.Join("out"), options)), "would remove", "sub/part-1")
	options.Keep = options.Keep[:1]
	if p.InSandbox() {
		wantText(p.T, CheckOutput(p.Context(), Path{p.FS, p.FS.Home()}, options), "a home folder")
	}

	output := p.begin(options)
	ok(p.T, writeParts(output, files{"part-0": "new"}))
	ok(p.T, output.Abort())
	p.want(old)

	output = p.begin(options)
	ok(p.T, writeParts(output, files{"part-0": "new"}))
	if seen := p.published(); !maps.Equal(seen, old) {
		p.Errorf("before the commit there is %q", seen)
	}
	ok(p.T, output.Commit(p.Context()))
	p.want(files{"out/part-0": "new", "out/_SUCCESS": "", "outside": "in"})
}

func testOneWinner(p place) {
	holder := p.begin(OutputOptions{})
	wantText(p.T, runJob(p.Context(), p.Join("out"), true, nil), "is held by job_7", "process")
	wantText(p.T, CheckOutput(p.Context(), p.Join("out"), OutputOptions{}), "is held by job_7")
	ok(p.T, holder.Abort())

	var runs sync.WaitGroup
	results := make([]error, 6)
	for i := range results {
		runs.Go(func() { results[i] = runJob(p.Context(), p.Join("out"), false, files{fmt.Sprint("part-", i): "x"}) })
	}
	runs.Wait()
	want := files{"out/_SUCCESS": ""}
	for i, err := range results {
		if _, held := errors.AsType[*OutputHeldError](err); err == nil {
			want[fmt.Sprint("out/part-", i)] = "x"
		} else if !held && !errors.Is(err, fs.ErrExist) {
			p.Errorf("run %d: %v", i, err)
		}
	}
	if len(want) != 2 {
		p.Errorf("%d runs won: %v", len(want)-1, results)
	}
	p.want(want)
}

func testDeadRun(p place) {
	doomedJob{Properties: p.properties, Output: p.Join("out").URI(), Parts: files{"part-9": "dead"}}.run(p.T)
	if len(p.files()) == 0 || len(p.published()) > 0 {
		p.Fatalf("the dead run left %q", p.files())
	}
	ok(p.T, runJob(p.Context(), p.Join("out"), false, files{"part-0": "x"}))
	p.want(files{"out/part-0": "x", "out/_SUCCESS": ""})
}

func testPendingRemoved(p place) {
	output := p.begin(OutputOptions{})
	ok(p.T, writeParts(output, files{"part-0": "x"}))
	ok(p.T, p.FS.RemoveAll(p.Context(), pendingName(p.at("out"))))
	successor := p.begin(OutputOptions{})
	wantText(p.T, output.Commit(p.Context()), "removed")
	ok(p.T, writeParts(successor, files{"part-1": "y"}))
	ok(p.T, successor.Commit(p.Context()))
	p.want(files{"out/part-1": "y", "out/_SUCCESS": ""})
}

// testLateArrival has another program make the output while the job runs.
func testLateArrival(p place) {
	output := p.begin(OutputOptions{})
	ok(p.T, writeParts(output, files{"part-0": "ours"}))
	p.put(files{"out/part-0": "theirs"})
	wantText(p.T, output.Commit(p.Context()), "already exists")
	p.want(files{"out/part-0": "theirs"})
}

func testSideFileNamedLikeAPart(p place) {
	commit := func(part string) error {
		output := p.begin(OutputOptions{})
		defer func() { ok(p.T, output.Abort()) }()
		attempt := must(output.Attempt("attempt_0_0"))
		ok(p.T, writePart(attempt.Create, "part-0", part))
		p.putSideFile(attempt, "part-0")
		if err := attempt.Commit(); err != nil {
			return err
		}
		return output.Commit(p.Context())
	}
	wantText(p.T, commit("records"), "give the side file another name")
	p.want(files{})
	ok(p.T, commit(""))
	p.want(files{"out/_SUCCESS": "", "out/part-0": "side"})
}

func testSideFileNamedLikeAnotherTasksPart(p place) {
	for _, name := range []string{"part-0", "key/part-0"} {
		for first := range 2 {
			output := p.begin(OutputOptions{})
			attempts := []Attempt{must(output.Attempt("attempt_0_0")), must(output.Attempt("attempt_1_0"))}
			ok(p.T, writePart(attempts[0].Create, name, "records"))
			p.putSideFile(attempts[1], name)
			wantText(p.T, cmp.Or(attempts[first].Commit(), attempts[1-first].Commit(), output.Commit(p.Context())), "give the side file another name")
			ok(p.T, output.Abort())
			p.want(files{})
		}
	}
}

func testOverwriteSparesOtherOutputs(p place) {
	p.put(files{"reports/1/part-0": "old", "reports/1/_SUCCESS": "", "reports/notes": "kept"})
	options := OutputOptions{Overwrite: true}
	wantText(p.T, CheckOutput(p.Context(), p.Join("reports"), options), "another job's output", "reports/1")
	ok(p.T, CheckOutput(p.Context(), p.Join("reports/1"), options))
}
