package shuffle

import (
	"context"
	"maps"
	"slices"

	"golang.org/x/sync/errgroup"
)

// bypassMemory reports whether a new run should go straight to disk. That saves
// a pass over it, but makes small runs, so it stops while the final merge can
// still take many more.
func (sh *Shuffle) bypassMemory(size int) bool {
	store := sh.store
	if store.room() >= 2*int64(size) {
		return false
	}
	fanIn := min(store.mergeAllowance()/int64(store.pages.size*min(sh.Partitions, store.parallel)), maxFanIn)
	return sh.runCount.Load() < fanIn/2 && store.indexed.Load() < store.limit/16
}

// keep adds a run to a task's output and, if that exceeds the budget, spills.
func (sh *Shuffle) keep(ctx context.Context, task int, added *run) error {
	sh.mu.Lock()
	defer sh.mu.Unlock()
	sh.tasks[task].runs = append(sh.tasks[task].runs, added)
	sh.runCount.Add(1)
	if added.file != nil || sh.store.room() >= 0 {
		return nil
	}
	replaced, err := sh.compact(ctx, sh.neighboursInMemory(), sh.store.parallel, true)
	for i := range sh.tasks {
		before := len(sh.tasks[i].runs)
		sh.tasks[i].runs = replaced.apply(sh.tasks[i].runs)
		sh.runCount.Add(int64(len(sh.tasks[i].runs) - before))
	}
	return err
}

// neighboursInMemory groups all runs in memory into sets that may become one
// run: those next to each other in input order, and sure to share their fate.
func (sh *Shuffle) neighboursInMemory() (groups [][]*run) {
	joinable := false
	for _, task := range sh.tasks {
		joinable = joinable && task.committed
		for _, r := range task.runs {
			switch last := len(groups) - 1; {
			case r.file != nil:
			case joinable && len(groups[last]) < maxFanIn:
				groups[last] = append(groups[last], r)
			default:
				groups = append(groups, []*run{r})
			}
			joinable = r.file == nil
		}
		joinable = joinable && task.committed
	}
	return groups
}

// boundFanIn merges runs until that many readers can each have a buffer for every run.
func (sh *Shuffle) boundFanIn(ctx context.Context, readers int) error {
	allowance := sh.store.mergeAllowance() / int64(readers)
	for {
		groups, atOnce, onDisk := sh.evictions(allowance, readers), sh.store.parallel, true
		if len(groups) == 0 {
			groups, atOnce, onDisk = sh.surplusRuns(allowance), readers, sh.store.room() < sh.store.held.Load()
		}
		if len(groups) == 0 {
			return nil
		}
		replaced, err := sh.compact(ctx, groups, atOnce, onDisk)
		sh.runs = replaced.apply(sh.runs)
		if err != nil {
			return err
		}
	}
}

// readBuffer is the memory that a merge needs to read a run.
func (sh *Shuffle) readBuffer(r *run) int64 {
	if r.file == nil {
		return 0
	}
	return int64(max(r.largest, sh.store.pages.size))
}

// evictions picks runs to move to disk, to make room for the read buffers. Backlogs
// join any spills there, which would otherwise be searched once for each pile.
func (sh *Shuffle) evictions(allowance int64, readers int) (groups [][]*run) {
	var buffers int64
	for _, r := range sh.runs {
		buffers += sh.readBuffer(r)
	}
	for i, r := range sh.runs {
		if isBacklog(r) && buffers > 0 {
			groups = append(groups, sh.runs[i:i+1])
		}
	}
	if len(groups) > 0 {
		return groups
	}
	short := min(buffers, allowance)*int64(readers) - sh.store.room()
	joinable := false
	for _, r := range sh.runs {
		if buffers == 0 || short <= 0 {
			break
		}
		if r.file == nil {
			if !joinable || len(groups[len(groups)-1]) == maxFanIn {
				groups = append(groups, nil)
			}
			groups[len(groups)-1] = append(groups[len(groups)-1], r)
			short -= r.held
		}
		joinable = r.file == nil
	}
	return groups
}

// surplusRuns picks just enough groups of neighbours that, once each is merged,
// one merge can read all runs within its allowance.
func (sh *Shuffle) surplusRuns(allowance int64) (groups [][]*run) {
	cost := func(r *run) int64 { return max(sh.readBuffer(r), allowance/maxFanIn, 1) }
	surplus := -allowance
	for _, r := range sh.runs {
		surplus += cost(r)
	}
	for rest := sh.runs; surplus > 0 && len(rest) > 1 && len(sh.runs) > 2; {
		size, total := 1, cost(rest[0])
		for ; size < len(rest) && (size == 1 || surplus > 0 && total+cost(rest[size]) <= allowance); size++ {
			total += cost(rest[size])
			surplus -= cost(rest[size])
		}
		groups, rest = append(groups, rest[:size]), rest[size:]
	}
	return groups
}

// replacements maps the first run of each merged group to the result, and the others to nil.
type replacements map[*run]*run

func (replaced replacements) apply(runs []*run) []*run {
	for i, r := range runs {
		if merged, found := replaced[r]; found {
			runs[i] = merged
		}
	}
	return slices.DeleteFunc(runs, func(r *run) bool { return r == nil })
}

// compact merges each group into one run. Groups that fail stay as they were.
func (sh *Shuffle) compact(ctx context.Context, groups [][]*run, atOnce int, onDisk bool) (replacements, error) {
	merged := make([]*run, len(groups))
	workers := max(sh.store.parallel/max(min(atOnce, len(groups)), 1), 1)
	var merging errgroup.Group
	merging.SetLimit(atOnce)
	for i, group := range groups {
		merging.Go(func() (err error) {
			merged[i], err = sh.mergeIntoRun(ctx, group, workers, onDisk)
			return err
		})
	}
	err := merging.Wait()
	replaced := replacements{}
	for i, group := range groups {
		if merged[i] == nil {
			continue
		}
		for _, r := range group {
			replaced[r] = nil
		}
		replaced[group[0]] = merged[i]
	}
	return replaced, err
}

func (sh *Shuffle) mergeIntoRun(ctx context.Context, runs []*run, workers int, onDisk bool) (*run, error) {
	w, err := sh.newRunWriter(onDisk || slices.ContainsFunc(runs, func(r *run) bool { return r.file != nil }))
	if err != nil {
		return nil, err
	}
	for _, partition := range partitionsIn(runs) {
		err = sh.mergeRuns(ctx, runs, keyRange{partition: partition}, workers, func(s *sorter) func() error {
			return func() error { return w.write(s, nil, partition) }
		})
		if err != nil {
			break
		}
	}
	merged, err := w.finish(err)
	if err == nil {
		for _, r := range runs {
			sh.store.free(r)
		}
	}
	return merged, err
}

func partitionsIn(runs []*run) []int32 {
	seen := map[int32]bool{}
	for _, r := range runs {
		if isBacklog(r) {
			seen[0] = true
		}
		for _, b := range r.blocks {
			seen[b.partition] = true
		}
	}
	return slices.Sorted(maps.Keys(seen))
}
