package shuffle

// Fewer keys than this do not repay a survey, and this many are a first look.
const (
	worthSurveying = 256
	firstLook      = 16
)

// places are offsets in sort keys, in rising order.
type places [prefixBytes]uint32

// tellingPlaces finds the first places, from depth on, in which the keys differ,
// if those are sparse. So they are in keys of a fixed form, between the punctuation
// of dates or the words of URLs, and one prefix can then do the work of several.
func (s *sorter) tellingPlaces(entries []entry, depth uint32) (found places, sparse bool) {
	if len(entries) >= worthSurveying {
		if _, sparse = s.survey(entries, depth, len(entries)/firstLook); sparse {
			return s.survey(entries, depth, 1)
		}
	}
	return found, false
}

// survey compares every nth key with the first, within a window that they all fill.
func (s *sorter) survey(entries []entry, depth uint32, nth int) (found places, sparse bool) {
	data, reach := s.padded(), uint32(windowSize)
	start, _ := s.sortKeyAt(entries[0].record)
	first := *(*window)(data[start+depth:])
	var a, b, c, d uint64
	for i := 0; i < len(entries); i += nth {
		start, end := s.sortKeyAt(entries[i].record)
		key := (*window)(data[start+depth:])
		a, b = a|(at(key, 0)^at(&first, 0)), b|(at(key, 8)^at(&first, 8))
		c, d = c|(at(key, 16)^at(&first, 16)), d|(at(key, 24)^at(&first, 24))
		reach = min(reach, end-start-depth)
	}
	varying, count := [...]uint64{a, b, c, d}, 0
	for place := uint32(0); place < reach && count < prefixBytes; place++ {
		if byte(varying[place/8]>>(place%8*8)) != 0 {
			found[count] = depth + place
			count++
		}
	}
	return found, count == prefixBytes && found[prefixBytes-1]-depth >= prefixBytes*3/2
}

// gatherPrefixes is loadPrefixes for places that every key has.
func (s *sorter) gatherPrefixes(entries []entry, p places) uint64 {
	ones, zeros := uint64(0), ^uint64(0)
	for i := range entries {
		key := s.sortKey(entries[i].record)
		prefix := uint64(key[p[0]])<<56 | uint64(key[p[1]])<<48 | uint64(key[p[2]])<<40 | uint64(key[p[3]])<<32 |
			uint64(key[p[4]])<<24 | uint64(key[p[5]])<<16 | uint64(key[p[6]])<<8 |
			uint64(min(uint32(len(key))-p[6]+prefixBytes-1, moreFollows))
		entries[i].prefix = prefix
		ones, zeros = ones|prefix, zeros&prefix
	}
	return ones ^ zeros
}
