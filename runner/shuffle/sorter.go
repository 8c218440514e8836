package shuffle

import (
	"slices"

	"streaming/streaming/record"
)

const (
	// recordCost is a record's memory in a sorter beside its bytes: span, extra and two entries.
	recordCost = 52

	// gap lies between each key and its value, so that most text moves with one copy.
	gap = '\t'
)

// sorter holds a cache-sized set of records and puts them in order. It serves
// both sides: a collector fills it with map output, a merge with one key range
// of every run.
//
// A record lies in Data as [sort key] key gap value. The sort key is there only
// if the order is compiled; otherwise the key is its own.
type sorter struct {
	record.Batch
	compiled bool
	// extra is the length of each record's compiled sort key or, where there is
	// none, how many times the record was written.
	extra []uint32

	radix
	partitions []int32
	counter    counter
	fetched    uint32 // keeps the compiler from dropping fetch's loads

	// What a merge hands on.
	pieces  []piece
	ordered record.Batch
	encoded []byte
}

// newSorter reserves full buffers, which become resident only when written.
func newSorter(buffer int) *sorter {
	records := buffer / recordCost
	return &sorter{
		Batch: record.Batch{Data: make([]byte, 0, buffer), Spans: make([]record.Span, 0, records)},
		extra: make([]uint32, 0, records),
	}
}

func (s *sorter) reset() {
	s.Reset()
	s.counter.forget()
	s.extra, s.pieces = s.extra[:0], s.pieces[:0]
}

// add copies one record from data, behind its sort key if it has one.
func (s *sorter) add(data []byte, from record.Span, extra uint32) {
	key := uint32(len(s.Data))
	if from.Value == from.KeyEnd+1 {
		s.Data = appendRange(s.Data, data, from.Key, from.ValueEnd)
	} else {
		s.Data = append(appendRange(s.Data, data, from.Key, from.KeyEnd), gap)
		s.Data = appendRange(s.Data, data, from.Value, from.ValueEnd)
	}
	keyEnd := key + from.KeyEnd - from.Key
	s.Spans = append(s.Spans, record.Span{Key: key, KeyEnd: keyEnd, Value: keyEnd + 1, ValueEnd: uint32(len(s.Data))})
	s.extra = append(s.extra, extra)
}

// addAll is add for many records. Lines that follow each other move with one copy.
func (s *sorter) addAll(data []byte, spans []record.Span) {
	for len(spans) > 0 {
		start := spans[0].Key
		added, extra, shift, next := s.Spans, s.extra, uint32(len(s.Data))-start, start
		for _, from := range spans {
			if from.Key != next || from.Value != from.KeyEnd+1 {
				break
			}
			added = append(added, record.Span{Key: from.Key + shift, KeyEnd: from.KeyEnd + shift, Value: from.Value + shift, ValueEnd: from.ValueEnd + shift})
			extra, next = append(extra, 1), from.ValueEnd+1
		}
		if next == start {
			s.add(data, spans[0], 1)
			spans = spans[1:]
			continue
		}
		spans = spans[len(added)-len(s.Spans):]
		s.Data, s.Spans, s.extra = appendRange(s.Data, data, start, next-1), added, extra
	}
}

// sortKeyAt returns where record i's sort key lies in Data.
func (s *sorter) sortKeyAt(i uint32) (start, end uint32) {
	span := &s.Spans[i]
	if s.compiled {
		return span.Key - s.extra[i], span.Key
	}
	return span.Key, span.KeyEnd
}

func (s *sorter) sortKey(i uint32) []byte {
	start, end := s.sortKeyAt(i)
	return s.Data[start:end]
}

func (s *sorter) repeats(i uint32) uint32 {
	if s.compiled {
		return 1
	}
	return s.extra[i]
}

// fetch brings some records into the cache. In a loop this short, the processor
// waits for many of them at once.
func (s *sorter) fetch(entries []entry) {
	var sum uint32
	for i := range entries {
		span := &s.Spans[entries[i].record]
		sum += uint32(s.Data[span.Key]) + uint32(s.Data[span.ValueEnd-1]) + s.extra[entries[i].record]
	}
	s.fetched = sum
}

// padded is the data of a sorter that sorts, and room to load a window at the end of any key.
func (s *sorter) padded() []byte { return s.Data[:len(s.Data)+windowSize] }

// resized returns a slice of n elements whose content does not matter.
func resized[T any](slice []T, n int) []T { return slices.Grow(slice[:0], n)[:n] }
