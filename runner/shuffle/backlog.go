package shuffle

import (
	"context"
	"slices"

	"streaming/streaming/record"
)

const (
	maxBacklog = 256 << 20
	// Counting slows down from this many distinct records on, which outgrow the cache.
	cachedRecords = 1 << 14
	// Piles grow by this much, so that a rare initial wastes little.
	segmentSize = 4 << 10

	initials = 256
	// The reducer waits while a pile is sorted, so a large one may hold only one part in this many.
	fairShare = 3
	smallPile = 1 << 20
)

// backlog is a run that is not sorted yet. Its records lie in piles by their key's initial
// byte, in input order, encoded as in a block.
//
// While mappers run, they want every core, but a lone reducer leaves all others idle.
// Piling up a short record costs a quarter of counting and sorting it, so that work is
// postponed, and done a pile at a time just ahead of the reducer.
type backlog struct {
	open  [initials][]byte // each pile's last segment
	full  [initials][][]byte
	spare []byte // the rest of a page

	sizes    [initials]int64
	lopsided bool // a pile has outgrown its share
}

// worthPostponing reports whether the records to come, if like those counted so far,
// are short, slow to count, and spread over enough piles for the reducer to start soon.
func (s *sorter) worthPostponing() bool {
	if len(s.Data) > len(s.Spans)*windowSize {
		return false
	}
	var piles [initials]int
	for i := range s.Spans {
		piles[initial(s.Key(i))]++
	}
	return slices.Max(piles[:]) <= len(s.Spans)/fairShare
}

func initial(key []byte) byte {
	if len(key) == 0 {
		return 0
	}
	return key[0]
}

// pileUp adds records to a run's backlog.
func (sh *Shuffle) pileUp(r *run, data []byte, spans []record.Span) error {
	b := r.backlog
	for i := b.addShort(data, spans); i < len(spans); i += b.addShort(data, spans[i:]) {
		key, value := data[spans[i].Key:spans[i].KeyEnd], data[spans[i].Value:spans[i].ValueEnd]
		pile, size := initial(key), maxHeader+len(key)+1+len(value)
		if len(b.open[pile])+size > cap(b.open[pile]) {
			if err := sh.growPile(r, pile, max(size, min(segmentSize, sh.store.pages.size))); err != nil {
				return err
			}
		}
		segment := appendHeader(b.open[pile], uint32(len(key)), uint32(len(value)), 1)
		b.open[pile] = append(append(append(segment, key...), gap), value...)
		i++
	}
	return nil
}

func (sh *Shuffle) growPile(r *run, pile byte, size int) error {
	b := r.backlog
	if len(b.spare) < size {
		page, err := sh.store.pages.takeAtLeast(size)
		if err != nil {
			return err
		}
		cost := sh.store.pages.cost(page)
		b.spare, r.pages, r.held = page[:cap(page)], append(r.pages, page), r.held+cost
		sh.store.held.Add(cost)
		sh.backlogRoom.Add(-cost)
	}
	if len(b.open[pile]) > 0 {
		b.full[pile] = append(b.full[pile], b.open[pile])
	}
	b.open[pile], b.spare = b.spare[:0:size], b.spare[size:]
	b.sizes[pile] += int64(size)
	b.lopsided = b.lopsided || b.sizes[pile] > max(r.held/fairShare, smallPile)
	return nil
}

// addShort takes records while they are short lines with room in their pile, and
// returns how many. It makes no call, which keeps its variables in registers.
func (b *backlog) addShort(data []byte, spans []record.Span) int {
	const headerSize = 3
	for i := range spans {
		span := &spans[i]
		start, keySize, valueSize := int(span.Key), span.KeyEnd-span.Key, span.ValueEnd-span.Value
		size := int(keySize + 1 + valueSize)
		if keySize == 0 || size > windowSize || start+windowSize > len(data) || span.Value != span.KeyEnd+1 && valueSize > 0 {
			return i
		}
		text := (*window)(data[start : start+windowSize])
		segment := &b.open[text[0]]
		end := len(*segment)
		if end+headerSize+windowSize > cap(*segment) {
			return i
		}
		out := (*[headerSize + windowSize]byte)((*segment)[end : end+headerSize+windowSize])
		moved := *text
		out[0], out[1], out[2], *(*window)(out[headerSize:]) = byte(keySize), byte(valueSize), 1, moved
		*segment = (*segment)[:end+headerSize+size]
	}
	return len(spans)
}

func (b *backlog) hasPile(pile int) bool { return b != nil && len(b.open[pile]) > 0 }

// writePile passes on a pile's records.
func (b *backlog) writePile(ctx context.Context, pile int, schema record.Schema, w record.Writer) error {
	decoded := &sorter{Batch: record.Batch{Schema: schema}}
	for _, segment := range append(slices.Clip(b.full[pile]), b.open[pile]) {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		decoded.reset()
		decoded.Data = segment
		decoded.index(piece{end: uint32(len(segment))})
		if err := w.Write(&decoded.Batch); err != nil {
			return err
		}
	}
	return nil
}
