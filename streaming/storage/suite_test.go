package storage

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"math/rand/v2"
	"slices"
	"strings"
	"syscall"
	"testing"
	"testing/iotest"
	"time"

	"golang.org/x/sync/errgroup"
)

// runSuite holds every filesystem to the same contract.
func runSuite(t *testing.T, fresh func(*testing.T) place) {
	for name, test := range map[string]func(place){
		"Files": testFiles, "Errors": testErrors, "InterruptedWrite": testInterruptedWrite, "Ranges": testRanges,
		"Rename": testRename, "Remove": testRemove, "Attributes": testAttributes, "Glob": testGlob,
		"Commit": testCommit, "Abort": testAbort, "Overwrite": testOverwrite, "OneWinner": testOneWinner,
		"SideFileNamedLikeAPart": testSideFileNamedLikeAPart,
		"OverwriteSparesOthers":  testOverwriteSparesOtherOutputs,
		"SideFileAcrossTasks":    testSideFileNamedLikeAnotherTasksPart,
		"DeadRun":                testDeadRun, "PendingRemoved": testPendingRemoved, "LateArrival": testLateArrival,
	} {
		t.Run(name, func(t *testing.T) { test(fresh(t)) })
	}
}

func TestLocal(t *testing.T) { runSuite(t, localPlace) }

func TestSandbox(t *testing.T) { runSuite(t, sandboxPlace) }

func localPlace(t *testing.T) place { return newPlace(t, nil, t.TempDir()) }

func sandboxPlace(t *testing.T) place {
	return newPlace(t, properties{SandboxProperty: "true", SandboxRootProperty: t.TempDir()}, "/work")
}

func (p place) isS3() bool {
	_, is := p.FS.(*s3FS)
	return is
}

func testFiles(p place) {
	content := files{"b": "bee", "a/é 1+%20#?&.txt": "odd", "a.b": "", "a/deep/er": "x"}
	p.put(content)
	p.want(content)
	var names []string
	for _, entry := range must(p.List(p.Context())) {
		names = append(names, entry.Path.Base())
		if again := must(p.resolver.Resolve(p.Context(), entry.Path.URI())); again != entry.Path {
			p.Errorf("%s resolves to %s", entry.Path, again)
		}
	}
	if !slices.Equal(names, []string{"a", "a.b", "b"}) {
		p.Errorf("listed %q", names)
	}
	if b := must(p.Join("b").Stat(p.Context())); b.Size != 3 || b.IsDir || b.Replication < 1 || time.Since(b.ModTime).Abs() > time.Hour {
		p.Errorf("b is %+v", b)
	}
	p.put(files{"b": "new"})
	w, err := p.FS.Append(p.Context(), p.at("b"))
	if p.isS3() {
		wantIs(p.T, err, errors.ErrUnsupported)
		return
	}
	ok(p.T, writePart(func(string) (io.WriteCloser, error) { return w, err }, "", "er"))
	content["b"] = "newer"
	p.want(content)
}

func second[T any](_ T, err error) error { return err }

func testErrors(p place) {
	ctx := p.Context()
	p.put(files{"file": "x", "dir/file": "y"})
	wantIs(p.T, second(p.Join("fil").Stat(ctx)), fs.ErrNotExist)
	wantIs(p.T, second(p.Join("file/below").Stat(ctx)), fs.ErrNotExist)
	wantIs(p.T, second(p.Join("none").Open(ctx)), fs.ErrNotExist)
	wantIs(p.T, second(p.Join("none").List(ctx)), fs.ErrNotExist)
	wantIs(p.T, second(p.Join("file").List(ctx)), syscall.ENOTDIR)
	wantIs(p.T, second(p.Join("dir").Open(ctx)), syscall.EISDIR)
	wantIs(p.T, second(p.FS.Create(ctx, p.at("dir"), true)), syscall.EISDIR)
	wantIs(p.T, second(p.FS.Create(ctx, p.at("file"), false)), fs.ErrExist)
	wantIs(p.T, p.FS.MkdirAll(ctx, p.at("file")), syscall.ENOTDIR)
	wantIs(p.T, p.FS.Remove(ctx, p.at("none")), fs.ErrNotExist)
	wantIs(p.T, p.FS.Remove(ctx, p.at("dir")), syscall.ENOTEMPTY)

	slow := must(p.FS.Create(ctx, p.at("raced"), false))
	must(io.WriteString(slow, "slow"))
	p.put(files{"raced": "quick"})
	wantIs(p.T, slow.Commit(), fs.ErrExist)
	p.want(files{"file": "x", "dir/file": "y", "raced": "quick"})
}

func testInterruptedWrite(p place) {
	p.put(files{"old": "kept"})
	for _, name := range []string{"old", "new"} {
		source := io.MultiReader(strings.NewReader("half"), iotest.ErrReader(syscall.EIO))
		wantIs(p.T, p.Join(name).Write(p.Context(), source, true), syscall.EIO)
	}
	ctx, cancel := context.WithCancel(p.Context())
	w := must(p.FS.Create(ctx, p.at("new"), false))
	must(w.Write(make([]byte, 6<<20)))
	if must(p.Join("new").Exists(p.Context())) {
		p.Error("the file has its name before Commit")
	}
	cancel()
	ok(p.T, w.Discard())
	p.want(files{"old": "kept"})
}

func noise(size int) []byte {
	data := make([]byte, size)
	must(rand.NewChaCha8([32]byte{1}).Read(data))
	return data
}

func testRanges(p place) {
	data := noise(17<<20 + 123) // several blocks, parts and ranges
	ok(p.T, p.Join("big").Write(p.Context(), bytes.NewReader(data), false))
	if p.read(p.Join("big")) != string(data) {
		p.Fatal("the file changed on its way")
	}
	var readers errgroup.Group
	for seed := range uint64(4) {
		readers.Go(func() error {
			random, file := rand.New(rand.NewPCG(seed, 0)), must(p.Join("big").Open(p.Context()))
			for range 5 {
				start := random.IntN(len(data))
				want := data[start:min(start+random.IntN(3<<20), len(data))]
				if got := must(io.ReadAll(io.NewSectionReader(file, int64(start), int64(len(want))))); !bytes.Equal(got, want) {
					p.Errorf("wrong bytes from offset %d", start)
				}
			}
			return file.Close()
		})
	}
	ok(p.T, readers.Wait())
	p.put(files{"small": "0123456789"})
	small := must(p.Join("small").Open(p.Context()))
	ok(p.T, iotest.TestReader(small, []byte("0123456789")))
	ok(p.T, small.Close())
}

func testRename(p place) {
	ctx := p.Context()
	p.put(files{"a": "1", "b": "2", "d/x": "3", "d/e/y": "", "d2": "4"})
	ok(p.T, p.FS.MkdirAll(ctx, p.at("empty")))
	wantIs(p.T, p.FS.Rename(ctx, p.at("a"), p.at("b")), fs.ErrExist)
	wantIs(p.T, p.FS.Rename(ctx, p.at("d"), p.at("empty")), fs.ErrExist)
	wantIs(p.T, p.FS.Rename(ctx, p.at("none"), p.at("c")), fs.ErrNotExist)
	if p.FS.Rename(ctx, p.at("d"), p.at("d/inside")) == nil {
		p.Error("a folder was moved into itself")
	}
	ok(p.T, p.FS.Rename(ctx, p.at("a"), p.at("c")))
	ok(p.T, p.FS.Rename(ctx, p.at("d"), p.at("empty/d")))
	p.want(files{"c": "1", "b": "2", "empty/d/x": "3", "empty/d/e/y": "", "d2": "4"})
}

func testRemove(p place) {
	ctx := p.Context()
	p.put(files{"d/x": "1", "d/e/y": "2", "d2": "3", "lone/file": "4"})
	ok(p.T, p.FS.RemoveAll(ctx, p.at("d")))
	ok(p.T, p.FS.RemoveAll(ctx, p.at("none")))
	ok(p.T, p.FS.Remove(ctx, p.at("lone/file")))
	if !must(p.Join("lone").Stat(ctx)).IsDir {
		p.Error("the folder went with its last file")
	}
	ok(p.T, p.FS.Remove(ctx, p.at("lone")))
	if left := must(p.List(ctx)); len(left) != 1 || left[0].Path.Base() != "d2" {
		p.Errorf("left: %v", left)
	}
}

func testAttributes(p place) {
	ctx, then := p.Context(), time.Unix(1e9, 0)
	p.put(files{"d/f": "x"})
	ok(p.T, p.FS.Chmod(ctx, p.at("d"), 0o750|fs.ModeSticky))
	ok(p.T, p.FS.SetTimes(ctx, p.at("d/f"), time.Time{}, then))
	ok(p.T, p.FS.SetReplication(ctx, p.at("d/f"), 1))
	ok(p.T, p.FS.Chown(ctx, p.at("d/f"), must(p.Join("d").Stat(ctx)).Owner, ""))
	if p.isS3() {
		return
	}
	if mode := must(p.Join("d").Stat(ctx)).Mode; mode != fs.ModeDir|fs.ModeSticky|0o750 {
		p.Errorf("the mode is %v", mode)
	}
	if modified := must(p.Join("d/f").Stat(ctx)).ModTime; !modified.Equal(then) {
		p.Errorf("the time is %v", modified)
	}
}

func testGlob(p place) {
	p.put(files{"d/01/f": "", "d/02/f": "", "d/11/g": "", "d/0f": "", "x[1]": "", "a*": "", "ab": ""})
	for pattern, want := range map[string]string{
		"d/{01,1?}": "d/01 d/11", "d/0[^1]/*": "d/02/f", "d/*/f": "d/01/f d/02/f", "{d/11/g,ab,no/ne}": "ab d/11/g",
		"x[1]": "x[1]", `a\*`: "a*", "a*": "a* ab", "d/*.txt": "", "ab/*": "", "none/*": "", "d/../a?": "a* ab",
	} {
		var got []string
		for _, match := range must(p.resolver.Glob(p.Context(), p.URI()+"/"+pattern)) {
			got = append(got, strings.TrimPrefix(match.Path.Name, p.Name+"/"))
		}
		if strings.Join(got, " ") != want {
			p.Errorf("%s matches %q, want %s", pattern, got, want)
		}
	}
	wantIs(p.T, second(p.resolver.Glob(p.Context(), p.URI()+"/none")), fs.ErrNotExist)
	wantText(p.T, second(p.resolver.Glob(p.Context(), p.URI()+"/[a")), "illegal file pattern")
}
