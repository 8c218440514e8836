package bunzip

import "slices"

const (
	minCodes, maxCodes = 2, 6
	// The symbols below this are the digits, 1 and 2, of how often the front byte repeats.
	firstMove = 2
)

// symbolDecoder turns a block's bits into the last column of its sorted rotations.
type symbolDecoder struct {
	codes     [maxCodes]code
	selectors []byte // the code of each group
	recent    frontList

	column          []byte
	repeats, weight int
}

func (d *symbolDecoder) decode(in *bitReader, limit int) ([]byte, error) {
	end := uint16(d.readAlphabet(in)) + 1
	if end < firstMove {
		return nil, errCorrupt
	}
	if err := d.readCodes(in, int(end)+1); err != nil {
		return nil, err
	}
	d.column, d.repeats, d.weight = slices.Grow(d.column[:0], limit+groupSize), 0, 1
	var room [groupSize]uint16
	for _, selector := range d.selectors {
		group := d.codes[selector].decodeGroup(in, room[:], end)
		if group == nil || !d.expand(group, end, limit) {
			break
		}
		if group[len(group)-1] == end {
			return d.column, nil
		}
	}
	return nil, errCorrupt
}

// readAlphabet lists the bytes that occur, and returns how many do.
func (d *symbolDecoder) readAlphabet(in *bitReader) (count int) {
	clear(d.recent[:])
	sixteens := in.take(16)
	for b := range uint64(256) {
		if sixteens&(0x8000>>(b/16)) != 0 && in.take(1) == 1 {
			d.recent[count/8] |= b << (count % 8 * 8)
			count++
		}
	}
	return count
}

func (d *symbolDecoder) readCodes(in *bitReader, symbols int) error {
	count := in.take(3)
	if count < minCodes || count > maxCodes {
		return errCorrupt
	}
	order := frontList{0x050403020100}
	d.selectors = d.selectors[:0]
	for range in.take(15) {
		var place uint32
		for in.take(1) == 1 {
			if place++; place == count {
				return errCorrupt
			}
		}
		d.selectors = append(d.selectors, order.moveToFront(uint8(place)))
	}
	for i := range count {
		if err := d.codes[i].read(in, symbols); err != nil {
			return err
		}
	}
	return nil
}

// expand adds a group's bytes to the column, unless that gets too long.
func (d *symbolDecoder) expand(group []uint16, end uint16, limit int) bool {
	column, repeats, weight := d.column, d.repeats, d.weight
	for _, symbol := range group {
		if symbol < firstMove {
			repeats, weight = repeats+weight<<symbol, weight*2
			if len(column)+repeats > limit {
				return false
			}
			continue
		}
		for front := byte(d.recent[0]); repeats > 0; repeats-- {
			column = append(column, front)
		}
		if weight = 1; symbol != end {
			column = append(column, d.recent.moveToFront(uint8(symbol-1)))
		}
	}
	d.column, d.repeats, d.weight = column, repeats, weight
	return len(column) <= limit
}

// frontList holds bytes, eight to a word, with the latest used first.
type frontList [32]uint64

func (l *frontList) moveToFront(place uint8) byte {
	last, shift := place/8, place%8*8
	moved := l[last] >> shift & 0xff
	carry := moved
	for i := range last {
		l[i], carry = l[i]<<8|carry, l[i]>>56
	}
	staying := ^uint64(0xff) << shift
	l[last] = l[last]&staying | (l[last]<<8|carry)&^staying
	return byte(moved)
}
