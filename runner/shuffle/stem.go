package shuffle

import (
	"bytes"
	"sort"
)

const (
	// A stem is shared by at least this many records, where there are as many. Each
	// block costs the merge a step, so a longer stem for fewer would not pay.
	stemRecords = 128
	// A stem must save this part of a record, to repay putting it back.
	stemShare = 4
	minStem   = 8
	maxStem   = 1 << 10 // well within a block's 16-bit offsets
)

// sharedStem returns a start that the first of some sorted keys share, and those
// that do. Sorted URLs, paths and dates take a fraction of the memory without it.
func (s *sorter) sharedStem(entries []entry) (stem []byte, sharing []entry) {
	first := entries[0].record
	start, end := s.sortKeyAt(first)
	stem = s.Data[start:min(end, start+maxStem)]
	stem = stem[:commonPrefix(stem, s.sortKey(entries[min(stemRecords, len(entries))-1].record))]
	if len(stem) < max(int(s.Spans[first].ValueEnd-start)/stemShare, minStem) {
		return nil, entries
	}
	return stem, leadingEntries(entries, func(record uint32) bool { return bytes.HasPrefix(s.sortKey(record), stem) })
}

// leadingEntries returns the entries that pass a test, which come before all that fail it.
func leadingEntries(entries []entry, passes func(record uint32) bool) []entry {
	passing, step := 0, 16
	for ; passing+step < len(entries) && passes(entries[passing+step-1].record); step *= 2 {
		passing += step
	}
	last := entries[passing:min(passing+step, len(entries))]
	return entries[:passing+sort.Search(len(last), func(i int) bool { return !passes(last[i].record) })]
}
