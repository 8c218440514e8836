package key

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"streaming/streaming/record"
)

// RangeOptions are the properties of Hadoop's TotalOrderPartitioner.
type RangeOptions struct {
	File      string
	Natural   bool // keys of bytes are looked up in a trie, whatever the comparator
	TrieDepth int
}

func (o RangeOptions) String() string { return "by the key ranges in " + o.File }

// Ranges is Hadoop's TotalOrderPartitioner: each cut is the first key of the next partition.
type Ranges struct {
	RangeOptions
	keyType    record.Type
	cuts       [][]byte // sort keys, ascending
	descending bool
	index      *trie
}

// NewRanges takes the keys of a batch as the cuts. Hadoop compares them as objects, which
// all of its comparators but the decreasing one leave to the keys: -k options play no part.
func NewRanges(cuts *record.Batch, order Order, options RangeOptions) (*Ranges, error) {
	r := &Ranges{RangeOptions: options, keyType: cuts.Schema.Key, descending: order.writable != nil && order.writable.Decreasing}
	inTrie := options.Natural && isByteString(r.keyType)
	if inTrie && r.descending && len(cuts.Spans) > 1 {
		return nil, errors.New("descending keys of text or bytes need -D mapreduce.totalorderpartitioner.naturalorder=false")
	}
	r.descending = r.descending && !inTrie
	for i := range cuts.Spans {
		cut, err := AppendNatural(nil, r.keyType, cuts.Key(i))
		if err != nil {
			return nil, err
		}
		if i > 0 && r.compare(r.cuts[i-1], cut) >= 0 {
			return nil, fmt.Errorf("its keys %d and %d are equal or out of order (key options such as -n do not apply to it)", i, i+1)
		}
		r.cuts = append(r.cuts, cut)
	}
	r.index = &trie{end: len(r.cuts)}
	if inTrie && slices.ContainsFunc(r.cuts, func(cut []byte) bool { return slices.Contains(cut, 0xff) }) {
		r.index = (&trieBuilder{cuts: r.cuts, maxDepth: options.TrieDepth}).build(nil, 0, len(r.cuts))
	}
	return r, nil
}

func (r *Ranges) compare(a, b []byte) int {
	if r.descending {
		return bytes.Compare(b, a)
	}
	return bytes.Compare(a, b)
}

// Partition implements Partitioner.
func (r *Ranges) Partition(b *record.Batch, _ int, out []int32) (err error) {
	if b.Schema.Key != r.keyType {
		return fmt.Errorf("the partition file %s holds keys of %s, but the mapper's are of %s; "+
			"make it from the mapper's output, or use -totalorder, which needs no file", r.File, r.keyType.Class(), b.Schema.Key.Class())
	}
	var sortKey []byte
	for i := range b.Spans {
		if sortKey, err = AppendNatural(sortKey[:0], r.keyType, b.Key(i)); err != nil {
			return err
		}
		out[i] = int32(r.find(sortKey))
	}
	return nil
}

func (r *Ranges) find(sortKey []byte) int {
	leaf := r.index.leaf(sortKey)
	below, isCut := slices.BinarySearchFunc(r.cuts[leaf.first:leaf.end], sortKey, r.compare)
	if isCut {
		below++
	}
	return leaf.first + below
}
