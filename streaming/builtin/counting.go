package builtin

import (
	"bytes"
	"encoding/binary"
	"fmt"

	"streaming/streaming/record"
)

// TokenCountMapper emits each word of a value with the Long 1.
func TokenCountMapper(out record.Writer) Operator {
	return newCounter(out, func(line []byte, found func([]byte) error) error {
		for word := range bytes.FieldsFuncSeq(line, record.IsJavaSpace) {
			if err := found(word); err != nil {
				return err
			}
		}
		return nil
	})
}

// finder calls found with each piece of a line that is to be counted.
type finder func(line []byte, found func([]byte) error) error

// counter emits what it finds in each value, with the Long 1.
type counter struct {
	emitter
	find    finder
	printer record.Printer
}

func newCounter(out record.Writer, find finder) *counter {
	return &counter{emitter: emitter{out: out, batch: record.Batch{Schema: record.Schema{Value: record.Long}}}, find: find}
}

func (m *counter) Write(b *record.Batch) error {
	one := binary.BigEndian.AppendUint64(nil, 1)
	count := func(piece []byte) error { return m.emit(piece, one) }
	for i := range b.Spans {
		line, err := m.printer.JavaString(b.Schema.Value, b.Value(i))
		if err == nil {
			err = m.find(line, count)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (m *counter) Close() error { return m.flush() }

// LongSumReducer adds up the Long values of each key.
func LongSumReducer(out record.Writer) Operator {
	return &grouper{reducer: &longSumReducer{emitter: emitter{out: out}}}
}

type longSumReducer struct {
	emitter
	key, value []byte
	sum        uint64
}

func (r *longSumReducer) begin(t record.Type, key []byte) error {
	r.batch.Schema = record.Schema{Key: t, Value: record.Long}
	r.key, r.sum = append(r.key[:0], key...), 0
	return nil
}

func (r *longSumReducer) add(b *record.Batch) error {
	if b.Schema.Value != record.Long {
		return fmt.Errorf("LongSumReducer needs %s values, not %s; to add up numbers that a program prints, use -reducer aggregate",
			record.Long.Class(), b.Schema.Value.Class())
	}
	for i := range b.Spans {
		r.sum += binary.BigEndian.Uint64(b.Value(i))
	}
	return nil
}

func (r *longSumReducer) end() error {
	r.value = binary.BigEndian.AppendUint64(r.value[:0], r.sum)
	return r.emit(r.key, r.value)
}
