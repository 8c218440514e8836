package shuffle

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"
)

// An entry's prefix is the next 7 bytes of its sort key, then a byte that says
// how many of them exist, or moreFollows. Prefixes thus compare as keys do, and
// only entries that tie on moreFollows need their keys read again.
// Equal keys end with equal prefixes.
const (
	prefixBytes = 7
	moreFollows = 8
)

// sort fills s.entries with the records in stable order: by partition, if
// partitions is given, then by sort key.
func (s *sorter) sort(partitions []int32) {
	s.Data = slices.Grow(s.Data, windowSize)
	s.entries, s.scratch = resized(s.entries, len(s.Spans)), resized(s.scratch, len(s.Spans))
	for i := range s.entries {
		s.entries[i] = entry{record: uint32(i)}
	}
	switch {
	case partitions != nil:
		for i, partition := range partitions {
			s.entries[i].prefix = uint64(partition)<<8 | moreFollows
		}
		s.sortByPrefix(s.entries, differingBits(s.entries))
		s.breakTies(s.entries, 0)
	case s.everyStep(func(order int) bool { return order <= 0 }): // sorted already
	case s.everyStep(func(order int) bool { return order > 0 }): // with no equal keys to keep in order
		slices.Reverse(s.entries)
	default:
		s.sortByKey(s.entries, 0)
	}
}

// everyStep reports whether each record's key and the next compare as wanted.
func (s *sorter) everyStep(wanted func(order int) bool) bool {
	for i := uint32(1); i < uint32(len(s.Spans)); i++ {
		if !wanted(bytes.Compare(s.sortKey(i-1), s.sortKey(i))) {
			return false
		}
	}
	return true
}

// sortByKey sorts entries whose keys agree in their first depth bytes.
func (s *sorter) sortByKey(entries []entry, depth uint32) {
	if len(entries) == 2 {
		if bytes.Compare(s.sortKey(entries[0].record)[depth:], s.sortKey(entries[1].record)[depth:]) > 0 {
			entries[0], entries[1] = entries[1], entries[0]
		}
		return
	}
	depth += s.sharedBytes(entries, depth)
	var differing uint64
	if telling, sparse := s.tellingPlaces(entries, depth); sparse {
		differing, depth = s.gatherPrefixes(entries, telling), telling[prefixBytes-1]+1
	} else {
		differing, depth = s.loadPrefixes(entries, depth), depth+prefixBytes
	}
	if differing != 0 {
		s.sortByPrefix(entries, differing)
		s.breakTies(entries, depth)
	}
}

// breakTies sorts each group of entries that their prefix leaves undecided.
func (s *sorter) breakTies(entries []entry, depth uint32) {
	for i := 1; i < len(entries); i++ {
		prefix := entries[i-1].prefix
		if entries[i].prefix != prefix {
			continue
		}
		first := i - 1
		for i < len(entries) && entries[i].prefix == prefix {
			i++
		}
		if byte(prefix) == moreFollows {
			s.sortByKey(entries[first:i], depth)
		}
	}
}

// loadPrefixes sets the prefixes from depth on and returns the bits in which they differ.
func (s *sorter) loadPrefixes(entries []entry, depth uint32) uint64 {
	data := s.padded()
	ones, zeros := uint64(0), ^uint64(0)
	for i := range entries {
		start, end := s.sortKeyAt(entries[i].record)
		left := uint64(min(end-start-depth, moreFollows))
		prefix := binary.BigEndian.Uint64(data[start+depth:])&^(^uint64(0)>>(8*left)|0xff) | left
		entries[i].prefix = prefix
		ones, zeros = ones|prefix, zeros&prefix
	}
	return ones ^ zeros
}

// sharedBytes returns how many bytes from depth on all the keys have in common.
func (s *sorter) sharedBytes(entries []entry, depth uint32) uint32 {
	shared := s.sortKey(entries[0].record)[depth:]
	// From the back: in a merge, the first and the last key differ soonest.
	for i := len(entries) - 1; i > 0 && len(shared) > 0; i-- {
		if key := s.sortKey(entries[i].record)[depth:]; !bytes.HasPrefix(key, shared) {
			shared = shared[:commonPrefix(shared, key)]
		}
	}
	return uint32(len(shared))
}

func commonPrefix(a, b []byte) int {
	n, i := min(len(a), len(b)), 0
	for ; i+8 <= n; i += 8 {
		if differing := binary.BigEndian.Uint64(a[i:]) ^ binary.BigEndian.Uint64(b[i:]); differing != 0 {
			return i + bits.LeadingZeros64(differing)/8
		}
	}
	for i < n && a[i] == b[i] {
		i++
	}
	return i
}
