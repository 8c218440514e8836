package shuffle

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"streaming/streaming/record"
)

// wordTasks gives short, repeating keys with many initials, and some odd records among them.
func wordTasks(r *rand.Rand, records int) [][]pair {
	letters := []string{"abcdefgh", "\x00\x01az\xfe\xff"}[r.IntN(2)]
	usual, rarity := []string{"", "1"}[r.IntN(2)], 1+r.IntN(300)
	tasks := make([][]pair, 1+r.IntN(5))
	for t := range tasks {
		for range r.IntN(records) {
			word := make([]byte, r.IntN(8))
			for i := range word {
				word[i] = letters[r.IntN(len(letters))]
			}
			p := pair{string(word), usual}
			switch {
			case r.IntN(rarity) == 0:
				p.value = strings.Repeat("v", r.IntN(40))
			case r.IntN(5000) == 0:
				p.key = string(rune(r.IntN(128))) + strings.Repeat("k", r.IntN(1<<r.IntN(17)))
			}
			tasks[t] = append(tasks[t], p)
		}
	}
	return tasks
}

func TestPostponingKeepsTheOrder(t *testing.T) {
	for seed := range uint64(40) {
		r := rand.New(rand.NewPCG(seed, 4))
		tasks := wordTasks(r, 1<<(10+r.IntN(7)))
		if got := shuffled(t, r, Config{Tasks: len(tasks), Partitions: 1, Postpone: true}, tasks); !slices.Equal(got[0], stablySorted(tasks)) {
			t.Fatalf("seed %d: the output differs from a stable sort", seed)
		}
	}
}

// brokenWriter fails once it has taken that many records.
type brokenWriter int

var errBroken = errors.New("broken")

func (w *brokenWriter) Write(b *record.Batch) error {
	if *w -= brokenWriter(len(b.Spans)); *w < 0 {
		return errBroken
	}
	return nil
}

func TestBacklogCanBeReadAgainAfterAFailure(t *testing.T) {
	tasks := wordTasks(rand.New(rand.NewPCG(1, 5)), 50_000)
	want := stablySorted(tasks)
	store := NewStore(t.Context(), 16<<20, 3, t.TempDir())
	defer func() { _ = store.Close() }()
	sh := store.NewShuffle(Config{Tasks: len(tasks), Partitions: 1, Postpone: true})
	collect(t, sh, tasks)
	if !slices.ContainsFunc(sh.runs, isBacklog) {
		t.Fatal("nothing was postponed")
	}
	for _, taken := range []int{0, len(want) / 2, len(want) - 1} {
		if err := sh.Partition(0, 3).WriteRecords(t.Context(), new(brokenWriter(taken))); !errors.Is(err, errBroken) {
			t.Errorf("a writer that fails after %d records gave %v", taken, err)
		}
	}
	var got pairWriter
	if err := sh.Partition(0, 3).WriteRecords(t.Context(), &got); err != nil || !slices.Equal(got, want) {
		t.Errorf("the last reading differs from a stable sort, or failed: %v", err)
	}
	if sh.Release(); store.room() != store.limit {
		t.Errorf("%d bytes are still held after release", store.limit-store.room())
	}
}

func TestBacklogEndsWhenOnePileOutgrowsTheRest(t *testing.T) {
	var pairs []pair
	for i := range 600_000 {
		initial := 'a'
		if i < 50_000 {
			initial += rune(i / 2 % 20)
		}
		pairs = append(pairs, pair{string(initial) + strconv.Itoa(i/2), "1"})
	}
	store := NewStore(t.Context(), 1<<30, 2, t.TempDir())
	defer func() { _ = store.Close() }()
	sh := store.NewShuffle(Config{Tasks: 1, Partitions: 1, Postpone: true})
	collect(t, sh, [][]pair{pairs})
	if i := slices.IndexFunc(sh.runs, isBacklog); i < 0 || sh.runs[i].held > 2*smallPile {
		t.Errorf("run %d is a backlog; want a small one", i)
	}
}
