package key

import (
	"bytes"
	"slices"
)

// trie is the index that Hadoop builds over cuts of bytes. It agrees with a binary search
// unless a cut holds 0xff: a node drops the cuts of that branch, which misplaces its keys
// and can misplace those of the empty branches that follow.
type trie struct {
	branches   *[256]*trie // nil in a leaf
	first, end int         // the cuts that a leaf searches
}

type trieBuilder struct {
	cuts     [][]byte
	maxDepth int
	gap      *trie // the last leaf, if it had no cuts; the next such leaves are the same one
}

func (b *trieBuilder) build(stem []byte, first, end int) *trie {
	if first == end {
		if b.gap == nil {
			b.gap = &trie{first: first, end: end}
		}
		return b.gap
	}
	if end-first == 1 || len(stem) >= b.maxDepth {
		b.gap = nil
		return &trie{first: first, end: end}
	}
	node, next := &trie{branches: new([256]*trie)}, first
	stem = slices.Grow(stem, 1) // so that the appends below allocate nothing
	for c := range node.branches {
		if c < 0xff { // the last branch gets the cuts of the one before it
			for first = next; next < end && bytes.Compare(b.cuts[next], append(stem, byte(c+1))) < 0; {
				next++
			}
		}
		node.branches[c] = b.build(append(stem, byte(c)), first, next)
	}
	return node
}

// leaf takes a key to go on with zeros.
func (t *trie) leaf(key []byte) *trie {
	for t.branches != nil {
		var c byte
		if len(key) > 0 {
			c, key = key[0], key[1:]
		}
		t = t.branches[c]
	}
	return t
}
