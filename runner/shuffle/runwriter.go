package shuffle

import (
	"bytes"
	"encoding/binary"
)

// runWriter builds a run from sorted records, a page at a time.
type runWriter struct {
	store         *Store
	run           *run
	signposted    bool
	untilSignpost int // bytes

	page    []byte
	offsets []byte // of the records in a block
}

func (sh *Shuffle) newRunWriter(onDisk bool) (*runWriter, error) {
	w := &runWriter{store: sh.store, run: &run{held: runOverhead}, signposted: sh.TotalOrder || sh.Postpone}
	var err error
	if onDisk {
		w.run.file, err = sh.store.disk.take()
	}
	return w, err
}

// write appends a sorter's records in their order. They are in partitions[record],
// or all in the given one if partitions is nil.
func (w *runWriter) write(s *sorter, partitions []int32, partition int32) error {
	for rest := s.entries; len(rest) > 0; {
		first := rest[0].record
		start, end := s.sortKeyAt(first)
		if size := maxHeader + int(s.Spans[first].ValueEnd-start) + offsetSize + trailerSize; len(w.page)+size > cap(w.page) {
			if err := w.turnPage(size); err != nil {
				return err
			}
		}
		if w.signposted && w.untilSignpost <= 0 {
			w.addSignpost(sampled(s.Data[start:end]))
		}
		candidates := rest
		if partitions != nil {
			partition = partitions[first]
			candidates = leadingEntries(rest, func(record uint32) bool { return partitions[record] == partition })
		}
		stem, candidates := s.sharedStem(candidates)
		rest = rest[w.writeBlock(s, partition, stem, candidates):]
		if cap(w.page) > w.store.pages.size { // a record larger than a page has it alone
			if err := w.endPage(); err != nil {
				return err
			}
		}
	}
	return nil
}

// Signposts stay in memory when their run spills, so they are this many times their size apart.
const signpostSpacing = 256

func (w *runWriter) addSignpost(key []byte) {
	w.run.signposts = append(w.run.signposts, signpost{string(key), len(w.run.blocks)})
	w.run.held += int64(signpostCost + len(key))
	w.untilSignpost = signpostSpacing * (signpostCost + len(key))
}

// writeBlock writes as many of the entries as the page has room for, and returns how many.
func (w *runWriter) writeBlock(s *sorter, partition int32, stem []byte, entries []entry) int {
	start := len(w.page)
	page, offsets := append(w.page, stem...), w.offsets[:0]
	room, records := cap(page)-maxHeader-offsetSize-trailerSize, int64(0)
	for i := range entries {
		if i%lookAhead == 0 {
			s.fetch(entries[i:min(i+lookAhead, len(entries))])
		}
		index := entries[i].record
		span := &s.Spans[index]
		from, _ := s.sortKeyAt(index)
		if from += uint32(len(stem)); len(page)+len(offsets)+int(span.ValueEnd-from) > room {
			break
		}
		offsets = binary.LittleEndian.AppendUint16(offsets, uint16(len(page)-start))
		if keySize, valueSize, extra := span.KeyEnd-span.Key, span.ValueEnd-span.Value, s.extra[index]; keySize|valueSize|extra < 0x80 {
			page = append(page, byte(keySize), byte(valueSize), byte(extra))
		} else {
			page = appendHeader(page, keySize, valueSize, extra)
		}
		page = appendRange(page, s.Data, from, span.ValueEnd)
		records += int64(s.repeats(index))
	}
	count := len(offsets) / offsetSize
	page = binary.LittleEndian.AppendUint16(append(page, offsets...), uint16(count))
	at, sum := int64(len(w.run.pages))<<16, uint32(0)
	if w.run.file != nil {
		at, sum = w.run.file.size, checksum(page[start:])
	}
	w.page, w.offsets = binary.LittleEndian.AppendUint32(page, sum), offsets
	size := len(w.page) - start
	w.run.blocks = append(w.run.blocks, block{at: at + int64(start), size: uint32(size), partition: partition})
	w.untilSignpost -= size
	w.run.records += records
	w.run.held += blockCost
	w.run.largest = max(w.run.largest, size)
	return count
}

// turnPage starts a page with room for size bytes.
func (w *runWriter) turnPage(size int) error {
	err := w.endPage()
	if err == nil {
		w.page, err = w.store.pages.takeAtLeast(size)
	}
	return err
}

func (w *runWriter) endPage() error {
	page := w.page
	w.page = nil
	if len(page) == 0 {
		return nil
	}
	if file := w.run.file; file != nil {
		defer w.store.pages.recycle(page)
		return w.store.disk.append(file, page)
	}
	if len(page) < cap(page)/4 { // or 100,000 tiny tasks would hold a page each
		defer w.store.pages.recycle(page)
		page = bytes.Clone(page)
	}
	w.run.pages = append(w.run.pages, page)
	w.run.held += w.store.pages.cost(page)
	return nil
}

// finish returns the run, or frees it if writing it failed with err or fails now.
func (w *runWriter) finish(err error) (*run, error) {
	if endErr := w.endPage(); err == nil {
		err = endErr
	}
	if w.run.file == nil {
		w.store.held.Add(w.run.held)
	} else {
		w.store.indexed.Add(w.run.held)
		w.store.spilled.Add(w.run.records)
		defer w.store.disk.release(w.run.file)
	}
	if err != nil {
		w.store.free(w.run)
		return nil, err
	}
	return w.run, nil
}
