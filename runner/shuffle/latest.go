package shuffle

import "math/bits"

const (
	// A sorter of maxBuffer bytes holds fewer records than this many bits can number.
	recordBits = 19
	recordMask = 1<<recordBits - 1
	maxProbes  = 8
)

// latestTable finds the last record that was added for a key. It knows keys only by
// their hash, so a collision can give another key's record, but never an older one.
type latestTable struct {
	slots []uint32 // 0, or a mark plus a record's number
	taken []uint32
	shift int // from a hash to a slot
}

// hashedKey says where to start looking for a key's slot, and how to know it.
type hashedKey struct{ home, mark uint32 }

func newLatestTable(records int) latestTable {
	width := bits.Len(uint(records))
	return latestTable{slots: make([]uint32, 1<<width+maxProbes), taken: make([]uint32, 0, records), shift: 64 - width}
}

func (t *latestTable) hashed(hash uint64) hashedKey {
	return hashedKey{home: uint32(hash >> (t.shift & 63)), mark: uint32(hash>>(32-recordBits))&^recordMask | 1<<recordBits}
}

// forget clears only what was used, since a task may be tiny.
func (t *latestTable) forget() {
	for _, i := range t.taken {
		t.slots[i] = 0
	}
	t.taken = t.taken[:0]
}

// slot returns a key's slot, which a new key must fill, or nil if there is no room for one.
func (t *latestTable) slot(key hashedKey) *uint32 {
	for i := key.home; i < key.home+maxProbes; i++ {
		switch t.slots[i] &^ recordMask {
		case 0:
			t.taken = append(t.taken, i)
			return &t.slots[i]
		case key.mark:
			return &t.slots[i]
		}
	}
	return nil
}

// guess reads the slots in which the keys are likeliest to be.
func (t *latestTable) guess(slots []uint32, keys []hashedKey) {
	all := t.slots
	for i, key := range keys {
		slot, next := all[key.home], all[key.home+1]
		if slot&^recordMask != key.mark {
			slot = next
		}
		slots[i] = slot
	}
}
