package bunzip

import "slices"

const (
	lanes = 8
	// Every row that is a multiple of this starts a stretch.
	stretchRows = 1 << 10
)

// unsorter undoes the Burrows-Wheeler transform. The text is a chain through the
// rows, in which each step waits for memory. So the chain is cut at fixed rows,
// several stretches are followed at once, and then they are put in order.
type unsorter struct {
	links     []uint32 // by row: the next row<<8 | a byte of the text
	stretches []stretch
	texts     [lanes][]byte
}

type stretch struct {
	text []byte
	next uint32 // the row after it
}

// unsort replaces the last column of the sorted rotations with the rotation at origin.
func (u *unsorter) unsort(block []byte, origin uint32) {
	u.link(block)
	u.followStretches()
	text := block[:0]
	// A periodic text's chain is a short loop, which may pass no fixed row.
	for row := origin; len(text) < len(block); {
		if s := &u.stretches[row/stretchRows]; row%stretchRows == 0 && len(s.text) > 0 {
			text, row = append(text, s.text[:min(len(s.text), len(block)-len(text))]...), s.next
		} else {
			text, row = append(text, byte(u.links[row])), u.links[row]>>8
		}
	}
}

func (u *unsorter) link(column []byte) {
	var rows [256]uint32
	for _, b := range column {
		rows[b]++
	}
	var first uint32
	for b, count := range rows {
		rows[b], first = first, first+count
	}
	links := slices.Grow(u.links[:0], len(column))[:len(column)]
	for i, b := range column {
		links[rows[b]] = uint32(i)<<8 | uint32(b)
		rows[b]++
	}
	u.links = links
}

// followStretches leaves the last few unfinished, or even empty, when there is no more work for every lane.
func (u *unsorter) followStretches() {
	links, count := u.links, (len(u.links)-1)/stretchRows+1
	u.stretches = slices.Grow(u.stretches[:0], count)[:count]
	busy := min(lanes, count)
	var rows [lanes]uint32
	var current, starts [lanes]int
	for lane := range busy {
		u.texts[lane] = slices.Grow(u.texts[lane][:0], len(links)/busy+1)[:len(links)/busy+1]
		rows[lane], current[lane] = uint32(lane*stretchRows), lane
	}
	for step, begun, allBusy := 0, busy, true; allBusy; step++ {
		for lane := range busy {
			link := links[rows[lane]]
			u.texts[lane][step], rows[lane] = byte(link), link>>8
			if rows[lane]%stretchRows == 0 {
				u.stretches[current[lane]] = stretch{u.texts[lane][starts[lane] : step+1], rows[lane]}
				if begun == count {
					allBusy = false
					continue
				}
				rows[lane], current[lane], starts[lane] = uint32(begun*stretchRows), begun, step+1
				begun++
			}
		}
		for lane := 0; !allBusy && lane < busy; lane++ {
			u.stretches[current[lane]] = stretch{u.texts[lane][starts[lane] : step+1], rows[lane]}
		}
	}
}
