package format

import (
	"os"
	"reflect"
	"slices"
	"strings"
	"syscall"
	"testing"
)

func TestSplitSizes(t *testing.T) {
	const mib = 1 << 20
	f := newFolder(t)
	f.write("in", "")
	for _, c := range []struct {
		in    Input
		size  int64
		count int
	}{
		{Input{}, 35 * mib, 1},
		{Input{Maps: 10}, 35 * mib, 1},
		{Input{}, 36 * mib, 8},
		{Input{}, 50e6, 8},
		{Input{}, 100e6, 16},
		{Input{}, 1e9, 44},
		{Input{}, 100 << 30, 1600},
		{Input{Maps: 5}, 100e6, 5},
		{Input{Maps: 5000}, 100 * mib, 25},
		{Input{MinSplitSize: 20 * mib}, 100 * mib, 5},
		{Input{MinSplitSize: 95 * mib}, 100 * mib, 1},
		{Input{MinSplitSize: 1<<63 - 1}, 100 * mib, 1},
		{Input{BlockSize: 1000}, 3050, 3},
		{Input{BlockSize: 128 * mib}, 300 * mib, 3},
		{Input{SplitSize: 1000}, 3050, 4},
		{Input{Kind: CombineTextInput}, 1e9, 1},
		{Input{Kind: CombineTextInput, MaxSplitSize: 1000}, 3050, 3},
	} {
		f.must(os.Truncate(f.path("in"), c.size))
		splits := f.splits(c.in, "in")
		var next int64
		for _, split := range splits {
			if split.Pieces[0].Start != next {
				t.Fatalf("%+v: %s does not start at %d", c.in, split, next)
			}
			next += split.Size()
		}
		if len(splits) != c.count || next != c.size {
			t.Errorf("%+v cut %d bytes into %d splits of %d in all, want %d", c.in, c.size, len(splits), next, c.count)
		}
		if first, last := splits[0].Size(), splits[len(splits)-1].Size(); reflect.ValueOf(c.in).IsZero() && first-last > int64(len(splits)) {
			t.Errorf("%d bytes were cut unevenly: %d and %d", c.size, first, last)
		}
	}
}

func TestListing(t *testing.T) {
	f := newFolder(t)
	for _, name := range []string{"d/b", "d/a", "d/_SUCCESS", "d/.x", "d/_logs/y", "d/sub/c", "e"} {
		f.write(name, name+"\n")
	}
	for _, c := range []struct {
		in           Input
		inputs, want string
	}{
		{Input{Recursive: true}, "e d e", "e d/a d/b d/sub/c e"},
		{Input{IgnoreSubfolders: true}, "d", "d/a d/b"},
		{Input{}, "d/*", "d/a d/b d/sub/c"},
		{Input{Kind: CombineTextInput, MaxSplitSize: 7}, "d/* e", "d/a d/b d/sub/c e"},
	} {
		if got := strings.Fields(f.read(c.in, valuesOnly, strings.Fields(c.inputs)...)); !slices.Equal(got, strings.Fields(c.want)) {
			t.Errorf("%+v of %s read %v", c.in, c.inputs, got)
		}
	}
	f.must(os.Symlink("..", f.path("d/sub/up")))
	_, err := f.tryRead(Input{Recursive: true}, valuesOnly, "d")
	wantError(t, err, f.path("d/sub/up")+" leads to a folder that holds it")

	f.must(syscall.Mkfifo(f.path("pipe"), 0o600))
	_, err = f.tryRead(Input{}, valuesOnly, "nope", "d", "*.txt", "d/_SUCCESS", "pipe")
	wantError(t, err, "Input path does not exist: file:"+f.path("nope"), "Not a file: file:"+f.path("d/sub"),
		"*.txt matches 0 files", "hidden", "a pipe or a device")
}
