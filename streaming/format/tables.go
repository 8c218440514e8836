package format

import (
	"context"
	"fmt"
	"math"
	"slices"

	"streaming/streaming/storage"
)

// Table is some paths with a format of their own, in a job whose format reads several.
type Table struct {
	Kind  InputKind
	Paths []string
}

// HasTables reports whether the format reads its Tables, and not the job's inputs.
func (in Input) HasTables() bool { return in.Kind == DelegatingInput || in.Kind == JoinInput }

// Uses reports whether the input, or one of its tables, has a format.
func (in Input) Uses(kind InputKind) bool {
	return in.Kind == kind || slices.ContainsFunc(in.Tables, func(t Table) bool { return t.Kind == kind })
}

func (in Input) as(kind InputKind) Input {
	in.Kind = kind
	return in
}

// tableSplits cuts each table by its own format.
func (in Input) tableSplits(ctx context.Context, resolver *storage.Resolver) ([]Split, error) {
	if in.Kind == JoinInput {
		in.SplitSize, in.MinSplitSize = 0, math.MaxInt64 // only whole files hold the same keys
	}
	tables := make([][]Split, len(in.Tables))
	for i, table := range in.Tables {
		var err error
		if tables[i], err = in.as(table.Kind).Splits(ctx, resolver, table.Paths); err != nil {
			return nil, err
		}
		for j := range tables[i] {
			tables[i][j].Table, tables[i][j].wrapped = i, true
		}
	}
	if in.Kind == DelegatingInput {
		return slices.Concat(tables...), nil
	}
	return in.sideBySide(tables)
}

// sideBySide gives task n the nth split of each table.
func (in Input) sideBySide(tables [][]Split) ([]Split, error) {
	joined := make([]Split, len(tables[0]))
	for i, splits := range tables {
		if len(splits) != len(joined) {
			return nil, fmt.Errorf("the tables of a join must have as many files each, but %q has %d and %q has %d; "+
				"write them with the same partitioner and number of reducers", in.Tables[0].Paths, len(joined), in.Tables[i].Paths, len(splits))
		}
		for n, split := range splits {
			joined[n] = Split{Pieces: append(joined[n].Pieces, split.Pieces...), sides: append(joined[n].sides, split), wrapped: true}
		}
	}
	return joined, nil
}
