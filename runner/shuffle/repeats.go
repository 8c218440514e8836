package shuffle

import (
	"bytes"

	"streaming/streaming/record"
)

// counter spares a sorter the records that repeat, as in a word count. A record that equals
// the last one of its key only raises that one's count, which keeps a key's values in order.
//
// Its time goes in waiting for memory. So the table's slots are small, and the tallies lie
// in order of arrival, which puts the common records close together.
type counter struct {
	latest  latestTable
	tallies []tally // for the sorter's records

	// For the records to come:
	next     [lookAhead]tally
	keys     [lookAhead]hashedKey
	guessed  [lookAhead]uint32
	repeated [lookAhead]uint32 // numbers in tallies
	others   [lookAhead]uint8  // numbers in next
	fetched  uint32            // keeps the compiler from dropping the loads that fetch tallies
}

func (c *counter) forget() {
	c.latest.forget()
	c.tallies = c.tallies[:0]
}

// addOrCount is add for keys that are likely to repeat. It cannot follow add, and must end in addCounts.
func (s *sorter) addOrCount(data []byte, spans []record.Span) {
	c := &s.counter
	if c.tallies == nil {
		c.latest, c.tallies = newLatestTable(cap(s.Spans)), make([]tally, 0, cap(s.Spans))
	}
	for len(spans) > 0 {
		some := spans[:min(len(spans), lookAhead)]
		c.lookAt(data, some)
		for _, i := range c.countPlainRepeats(len(some)) {
			s.addOrCountOne(data, some[i], c.keys[i], &c.next[i])
		}
		spans = spans[len(some):]
	}
}

// countPlainRepeats counts those of the next n records that are short and found at
// the first guess, and returns the others. No branch depends on which is which.
func (c *counter) countPlainRepeats(n int) (others []uint8) {
	guessed, tallies := c.guessed[:n], c.tallies[:cap(c.tallies)]
	c.latest.guess(guessed, c.keys[:n])
	var sum uint32
	for _, slot := range guessed {
		sum += tallies[slot&recordMask].sizes
	}
	c.fetched = sum

	var found, repeated uint
	for i, slot := range guessed {
		last := &tallies[slot&recordMask]
		missed := uint64(slot&^recordMask ^ c.keys[i].mark | last.sizes&notShort)
		c.repeated[uint8(repeated)], c.others[uint8(uint(i)-repeated)] = slot&recordMask, uint8(i)
		found, repeated = found+isZero(missed), repeated+isZero(missed|last.differs(&c.next[i]))
	}
	if found > repeated { // a key has a new value, which no repeat of the old one may overtake
		for i := range n {
			c.others[i] = uint8(i)
		}
		return c.others[:n]
	}
	for _, i := range c.repeated[:repeated] {
		tallies[i].repeats++
	}
	return c.others[:uint(n)-repeated]
}

func isZero(n uint64) uint {
	if n == 0 {
		return 1
	}
	return 0
}

func (s *sorter) addOrCountOne(data []byte, span record.Span, key hashedKey, next *tally) {
	c := &s.counter
	if slot := c.latest.slot(key); slot != nil {
		if i := *slot & recordMask; *slot != 0 {
			if last := &c.tallies[i]; last.differs(next) == 0 || last.sizes&next.sizes&notShort != 0 && s.holds(i, data, span) {
				last.repeats++
				return
			}
		}
		*slot = key.mark | uint32(len(s.Spans))
	}
	c.tallies = append(c.tallies, *next)
	s.add(data, span, 1)
}

func (s *sorter) holds(i uint32, data []byte, span record.Span) bool {
	return bytes.Equal(s.Key(int(i)), data[span.Key:span.KeyEnd]) && bytes.Equal(s.Value(int(i)), data[span.Value:span.ValueEnd])
}

// addCounts moves the counts to the sorter's records.
func (s *sorter) addCounts() {
	for i := range s.counter.tallies {
		s.extra[i] += s.counter.tallies[i].repeats
	}
	s.counter.forget()
}

// worthCounting reports whether records repeat often enough to pay for hashing.
// Repeats grow likelier as the table fills, so the bar rises with it, to one in eight.
func worthCounting(written, distinct int) bool {
	return written-distinct >= written*min(written, 1<<16)>>19
}
