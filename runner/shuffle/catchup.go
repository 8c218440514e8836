package shuffle

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"
)

// caughtUp is a key range whose piles have been sorted.
type caughtUp struct {
	keyRange
	runs  []*run
	piles *Shuffle // owns the runs that came from piles
}

func isBacklog(r *run) bool { return r.backlog != nil }

// mergeBacklogs is mergeRuns for all keys of runs among which are backlogs. It merges
// one initial after another, while the next one's piles are being sorted.
func (sh *Shuffle) mergeBacklogs(ctx context.Context, runs []*run, workers int, prepare func(*sorter) func() error) error {
	workers = max(workers-1, 1) // for each of the two steps, so that a reducer keeps its core
	group, ctx := errgroup.WithContext(ctx)
	ready := make(chan caughtUp)
	group.Go(func() error {
		defer close(ready)
		for pile := 0; pile < initials; pile = nextPile(runs, pile) {
			sorted, err := sh.sortPiles(ctx, runs, pile, workers)
			if err != nil {
				return err
			}
			select {
			case ready <- sorted:
			case <-ctx.Done():
				sorted.piles.Release()
				return context.Cause(ctx)
			}
		}
		return nil
	})
	group.Go(func() error {
		for sorted := range ready {
			err := sh.mergeRuns(ctx, sorted.runs, sorted.keyRange, workers, prepare)
			sorted.piles.Release()
			if err != nil {
				return err
			}
		}
		return nil
	})
	return group.Wait()
}

// nextPile returns the next initial that some backlog has, or the end.
func nextPile(runs []*run, pile int) int {
	pile++
	for pile < initials && !slices.ContainsFunc(runs, func(r *run) bool { return r.backlog.hasPile(pile) }) {
		pile++
	}
	return pile
}

// firstKey is the bound below a pile, and open at either end.
func firstKey(pile int) []byte {
	if pile == 0 || pile == initials {
		return nil
	}
	return []byte{byte(pile)}
}

// sortPiles puts, in the place of each backlog, the runs of one of its piles.
func (sh *Shuffle) sortPiles(ctx context.Context, runs []*run, pile, workers int) (caughtUp, error) {
	// Its tasks are not committed, or a spill could join them across the runs between.
	piles := sh.store.NewShuffle(Config{Tasks: len(runs), Partitions: 1, Order: sh.Order})
	var sorting errgroup.Group
	sorting.SetLimit(workers)
	for i, r := range runs {
		if r.backlog.hasPile(pile) {
			sorting.Go(func() error {
				c := piles.Collect(ctx, i, nil)
				defer c.releaseSorter()
				if err := r.backlog.writePile(ctx, pile, sh.schema, c); err != nil {
					return err
				}
				return c.Flush()
			})
		}
	}
	if err := sorting.Wait(); err != nil {
		piles.Release()
		return caughtUp{}, err
	}
	sorted := caughtUp{keyRange: keyRange{low: firstKey(pile), high: firstKey(nextPile(runs, pile))}, piles: piles}
	for i, r := range runs {
		if isBacklog(r) {
			sorted.runs = append(sorted.runs, piles.tasks[i].runs...)
		} else {
			sorted.runs = append(sorted.runs, r)
		}
	}
	return sorted, nil
}
