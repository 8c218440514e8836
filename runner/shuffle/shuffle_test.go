package shuffle

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"streaming/streaming/key"
	"streaming/streaming/record"
)

type pair struct{ key, value string }

// keyShapes are the kinds of key that take different paths through the sort.
var keyShapes = []func(r *rand.Rand) string{
	func(r *rand.Rand) string { return fmt.Sprint(r.IntN(30)) },
	func(r *rand.Rand) string { return fmt.Sprint(r.Uint64()) },
	func(*rand.Rand) string { return "one huge key" },
	func(r *rand.Rand) string { return strings.Repeat("\x00", r.IntN(20)) },
	func(r *rand.Rand) string { return strings.Repeat("a", r.IntN(300)) },
	func(r *rand.Rand) string {
		return fmt.Sprintf("https://example.org/%d/a/long/shared/path/%d", r.IntN(3), r.IntN(500))
	},
	func(r *rand.Rand) string {
		return fmt.Sprintf("2024-01-%02d 10:%02d:%02d.000 %s", r.IntN(3), r.IntN(60), r.IntN(60), strings.Repeat("z", r.IntN(3)))
	},
	func(r *rand.Rand) string { return fmt.Sprint(strings.Repeat("stem", 300), r.IntN(1000)) },
	func(r *rand.Rand) string {
		key := make([]byte, r.IntN(10))
		for i := range key {
			key[i] = byte(r.UintN(256))
		}
		return string(key)
	},
}

func randomTasks(r *rand.Rand) [][]pair {
	shapes := []func(*rand.Rand) string{keyShapes[r.IntN(len(keyShapes))], keyShapes[r.IntN(len(keyShapes))]}
	values, usual, rarity := []int{1, 2, 1 << 30}[r.IntN(3)], []string{"", "1"}[r.IntN(2)], []int{1, 1, 500}[r.IntN(3)]
	tasks := make([][]pair, 1+r.IntN(6))
	for t := range tasks {
		for range r.IntN(1 << r.IntN(14)) {
			value := usual
			if r.IntN(rarity) == 0 {
				value = fmt.Sprint(r.IntN(values))
			}
			if r.IntN(2000) == 0 {
				value = strings.Repeat("v", r.IntN(100_000))
			}
			tasks[t] = append(tasks[t], pair{shapes[r.IntN(2)](r), value})
		}
	}
	return tasks
}

func batchOf(pairs []pair) *record.Batch {
	var b record.Batch
	for _, p := range pairs {
		b.Add([]byte(p.key), []byte(p.value))
	}
	return &b
}

// linesOf lays records out as a program prints them.
func linesOf(pairs []pair) *record.Batch {
	var b record.Batch
	for _, p := range pairs {
		start := uint32(len(b.Data))
		b.Data = append(b.Data, p.key...)
		if p.value != "" {
			b.Data = append(append(b.Data, '\t'), p.value...)
		}
		end := uint32(len(b.Data))
		b.Spans = append(b.Spans, record.Span{Key: start, KeyEnd: start + uint32(len(p.key)), Value: end - uint32(len(p.value)), ValueEnd: end})
		b.Data = append(b.Data, '\n')
	}
	return &b
}

type pairWriter []pair

func (w *pairWriter) Write(b *record.Batch) error {
	for i := range b.Spans {
		*w = append(*w, pair{string(b.Key(i)), string(b.Value(i))})
	}
	return nil
}

func writeAll(c *Collector, pairs []pair) error {
	for i, some := range slices.Collect(slices.Chunk(pairs, 700)) {
		layOut := linesOf
		if i%3 == 1 {
			layOut = batchOf
		}
		if err := c.Write(layOut(some)); err != nil {
			return err
		}
	}
	return nil
}

// collect runs the tasks at once, each after an attempt that is discarded.
func collect(t *testing.T, sh *Shuffle, tasks [][]pair) {
	t.Helper()
	var running errgroup.Group
	running.SetLimit(sh.store.parallel)
	for task, pairs := range tasks {
		running.Go(func() error {
			failing := sh.Collect(t.Context(), task, key.Hash{})
			err := writeAll(failing, pairs[:len(pairs)/3])
			failing.Discard()
			c := sh.Collect(t.Context(), task, key.Hash{})
			defer c.Commit()
			return errors.Join(err, writeAll(c, pairs), c.Flush())
		})
	}
	if err := errors.Join(running.Wait(), sh.Finish(t.Context(), min(sh.store.parallel, sh.Partitions))); err != nil {
		t.Fatal(err)
	}
}

func shuffled(t *testing.T, r *rand.Rand, config Config, tasks [][]pair) [][]pair {
	t.Helper()
	store := NewStore(t.Context(), 1<<(13+r.IntN(14)), 1+r.IntN(4), t.TempDir())
	defer func() {
		if err := store.Close(); err != nil {
			t.Error(err)
		}
	}()
	sh := store.NewShuffle(config)
	collect(t, sh, tasks)
	parts := make([][]pair, config.Partitions)
	for i := range parts {
		p := sh.Partition(i, store.parallel)
		empty, err := p.Empty()
		if err := errors.Join(err, p.WriteRecords(t.Context(), (*pairWriter)(&parts[i]))); err != nil {
			t.Fatal(err)
		}
		groups := slices.CompactFunc(slices.Clone(parts[i]), func(a, b pair) bool { return a.key == b.key })
		if p.Records != int64(len(parts[i])) || p.Groups != int64(len(groups)) || empty != (len(parts[i]) == 0) {
			t.Fatalf("partition %d: %d records, %d groups, empty %v; want %d and %d", i, p.Records, p.Groups, empty, len(parts[i]), len(groups))
		}
	}
	if sh.Release(); store.room() != store.limit {
		t.Errorf("%d bytes are still held after release", store.limit-store.room())
	}
	return parts
}

func stablySorted(tasks [][]pair) []pair {
	all := slices.Concat(tasks...)
	slices.SortStableFunc(all, func(a, b pair) int { return strings.Compare(a.key, b.key) })
	return all
}

func TestPartitionsMatchAStableSort(t *testing.T) {
	for seed := range uint64(150) {
		r := rand.New(rand.NewPCG(seed, 1))
		tasks := randomTasks(r)
		config := Config{Tasks: len(tasks), Partitions: []int{1, 1, 3, 40}[r.IntN(4)]}
		sorted := stablySorted(tasks)
		partitions := make([]int32, len(sorted))
		if err := (key.Hash{}).Partition(batchOf(sorted), config.Partitions, partitions); err != nil {
			t.Fatal(err)
		}
		want := make([][]pair, config.Partitions)
		for i, p := range sorted {
			want[partitions[i]] = append(want[partitions[i]], p)
		}
		if !slices.EqualFunc(shuffled(t, r, config, tasks), want, slices.Equal) {
			t.Fatalf("seed %d: the partitions differ from a stable sort", seed)
		}
	}
}

func TestRepeatsTakeNoRoom(t *testing.T) {
	var once []pair
	for i := range 5000 {
		once = append(once, pair{fmt.Sprint(strings.Repeat("k", i%40), i), strings.Repeat("v", i%3)})
	}
	s := newSorter(maxBuffer)
	if cap(s.Spans) > recordMask {
		t.Fatalf("a slot cannot number %d records", cap(s.Spans))
	}
	for _, b := range []*record.Batch{linesOf(once), batchOf(once), linesOf(once)} {
		s.addOrCount(b.Data, b.Spans)
	}
	s.addCounts()
	if !slices.Equal(s.extra, slices.Repeat([]uint32{3}, len(once))) {
		t.Errorf("%d records stand for three times %d", len(s.Spans), len(once))
	}
}

func TestSortedAndReversedInputKeepsEqualKeysInOrder(t *testing.T) {
	for seed := range uint64(40) {
		r := rand.New(rand.NewPCG(seed, 3))
		pairs, sign := slices.Concat(randomTasks(r)...), 1-2*r.IntN(2)
		slices.SortStableFunc(pairs, func(a, b pair) int { return sign * strings.Compare(a.key, b.key) })
		tasks := slices.Collect(slices.Chunk(pairs, len(pairs)/3+1))
		if got := shuffled(t, r, Config{Tasks: len(tasks), Partitions: 1}, tasks); !slices.Equal(got[0], stablySorted(tasks)) {
			t.Fatalf("seed %d: the output differs from a stable sort", seed)
		}
	}
}

func TestTotalOrderDependsOnDataAlone(t *testing.T) {
	for seed := range uint64(40) {
		r := rand.New(rand.NewPCG(seed, 2))
		tasks := randomTasks(r)
		config := Config{Tasks: len(tasks), Partitions: 1 + r.IntN(9), TotalOrder: true}
		parts := shuffled(t, r, config, tasks)
		if !slices.Equal(slices.Concat(parts...), stablySorted(tasks)) {
			t.Fatalf("seed %d: the partitions together are not sorted", seed)
		}
		if !slices.EqualFunc(shuffled(t, r, config, tasks), parts, slices.Equal) {
			t.Fatalf("seed %d: another budget moved the cuts", seed)
		}
		parts = slices.DeleteFunc(parts, func(part []pair) bool { return len(part) == 0 })
		for i := 1; i < len(parts); i++ {
			if parts[i][0].key == parts[i-1][len(parts[i-1])-1].key {
				t.Fatalf("seed %d: a key is in two partitions", seed)
			}
		}
	}
}

func numbered(n int) [][]pair {
	pairs := make([]pair, n)
	for i := range pairs {
		pairs[i] = pair{fmt.Sprintf("%07d", i), "value"}
	}
	return [][]pair{pairs}
}

func TestTotalOrderIsBalanced(t *testing.T) {
	parts := shuffled(t, rand.New(rand.NewPCG(3, 3)), Config{Tasks: 1, Partitions: 4, TotalOrder: true}, numbered(40_000))
	for i, part := range parts {
		if len(part) < 9000 || len(part) > 11_000 {
			t.Errorf("partition %d has %d of 40000 records", i, len(part))
		}
	}
}

func TestDamagedSpillIsNoticed(t *testing.T) {
	store := NewStore(t.Context(), 1<<16, 1, t.TempDir())
	t.Cleanup(func() { _ = store.Close() })
	sh := store.NewShuffle(Config{Tasks: 1, Partitions: 1})
	collect(t, sh, numbered(20_000))
	last := sh.runs[len(sh.runs)-1]
	if _, err := last.file.WriteAt(bytes.Repeat([]byte("x"), 3), last.blocks[0].at+4); err != nil {
		t.Fatal(err)
	}
	if err := sh.Partition(0, 2).WriteRecords(t.Context(), new(pairWriter)); !errors.Is(err, errChecksum) {
		t.Errorf("got %v, want a checksum error", err)
	}
}
