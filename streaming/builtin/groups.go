package builtin

import (
	"bytes"

	"streaming/streaming/record"
)

// reducer is handed each group as begin, one or more calls of add, and end.
type reducer interface {
	begin(t record.Type, key []byte) error
	add(b *record.Batch) error
	end() error
	flush() error
}

// grouper is the Operator that cuts sorted batches into groups for a reducer.
// As on Hadoop, a group is a sequence of equal keys, whatever the comparator finds equal.
type grouper struct {
	reducer reducer
	open    bool
	current []byte // key of the open group
	run     record.Batch
}

func (g *grouper) Write(b *record.Batch) error {
	for from, to := 0, 0; from < len(b.Spans); from = to {
		key := b.Key(from)
		if to = endOfEqualKeys(b, from); !g.open || !bytes.Equal(key, g.current) {
			if err := g.endGroup(); err != nil {
				return err
			}
			if err := g.reducer.begin(b.Schema.Key, key); err != nil {
				return err
			}
			g.open, g.current = true, append(g.current[:0], key...)
		}
		g.run = record.Batch{Schema: b.Schema, Data: b.Data, Spans: b.Spans[from:to]}
		if err := g.reducer.add(&g.run); err != nil {
			return err
		}
	}
	return nil
}

func endOfEqualKeys(b *record.Batch, from int) int {
	last := b.Spans[from]
	key := b.Data[last.Key:last.KeyEnd]
	for i, span := range b.Spans[from:] {
		if span.Key != last.Key || span.KeyEnd != last.KeyEnd {
			if !bytes.Equal(b.Data[span.Key:span.KeyEnd], key) {
				return from + i
			}
			last = span
		}
	}
	return len(b.Spans)
}

func (g *grouper) endGroup() error {
	if !g.open {
		return nil
	}
	g.open = false
	return g.reducer.end()
}

func (g *grouper) Close() error {
	if err := g.endGroup(); err != nil {
		return err
	}
	return g.reducer.flush()
}

// repeats counts the records at the start of spans that share the first one's value bytes.
func repeats(spans []record.Span) int {
	first := spans[0]
	for i, span := range spans {
		if span.Value != first.Value || span.ValueEnd != first.ValueEnd {
			return i
		}
	}
	return len(spans)
}
