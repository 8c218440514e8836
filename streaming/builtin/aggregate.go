package builtin

import (
	"bytes"
	"fmt"
	"strings"

	"streaming/streaming/record"
)

// Aggregate is the reducer "aggregate". Each key starts with an aggregator's name and a
// colon, as in LongValueSum:word. UniqValueCount stops counting one past uniqueLimit,
// unless that is 0 or less.
func Aggregate(uniqueLimit int64) Factory {
	return func(out record.Writer) Operator {
		return &grouper{reducer: &aggregate{emitter: emitter{out: out}, known: aggregators(uniqueLimit)}}
	}
}

// AggregateCombiner is the combiner that goes with Aggregate.
func AggregateCombiner(out record.Writer) Operator {
	return &grouper{reducer: &aggregate{emitter: emitter{out: out}, known: aggregators(0), combining: true}}
}

// aggregator folds the values of one group after another.
type aggregator interface {
	reset()
	add(values *values) error
	appendReport(dst []byte) []byte
}

// itemised is an aggregator whose report cannot be fed back in, so its combiner emits items.
type itemised interface {
	emitItems(e *emitter, key []byte) error
}

type namedAggregator struct {
	name []byte
	aggregator
}

func aggregators(uniqueLimit int64) []namedAggregator {
	return []namedAggregator{
		{[]byte("LongValueSum"), &longSum{}},
		{[]byte("LongValueMax"), &longExtreme{highest: true}},
		{[]byte("LongValueMin"), &longExtreme{}},
		{[]byte("DoubleValueSum"), &doubleSum{}},
		{[]byte("StringValueMax"), &stringExtreme{sign: 1}},
		{[]byte("StringValueMin"), &stringExtreme{sign: -1}},
		{[]byte("UniqValueCount"), &uniqueCount{limit: uniqueLimit}},
		{[]byte("ValueHistogram"), &histogram{}},
	}
}

type aggregate struct {
	emitter
	known     []namedAggregator
	combining bool
	current   namedAggregator
	key       []byte
	values    values
	printer   record.Printer
	report    []byte
}

func (a *aggregate) begin(t record.Type, key []byte) error {
	if t != record.Text {
		return fmt.Errorf("aggregate needs text keys: give the job a mapper that prints NAME:KEY<tab>VALUE lines")
	}
	a.key = append(a.key[:0], key...)
	name, _, found := bytes.Cut(key, []byte(":"))
	if !found || a.current.aggregator == nil || !bytes.Equal(name, a.current.name) {
		if !found || !a.choose(name) {
			return a.unknown()
		}
	}
	a.current.reset()
	return nil
}

func (a *aggregate) choose(name []byte) bool {
	for _, a.current = range a.known {
		if bytes.EqualFold(name, a.current.name) {
			return true
		}
	}
	return false
}

func (a *aggregate) unknown() error {
	names := make([]string, len(a.known))
	for i, known := range a.known {
		names[i] = string(known.name)
	}
	return fmt.Errorf("aggregate: the key %q must start with an aggregator's name and a colon; the names are %s",
		excerpt(a.key), strings.Join(names, ", "))
}

func (a *aggregate) add(b *record.Batch) error {
	a.values.Batch = *b
	if err := a.current.add(&a.values); err != nil {
		return fmt.Errorf("aggregate: key %q: %w", excerpt(a.key), err)
	}
	return nil
}

func (a *aggregate) end() error {
	key := a.key
	if !a.combining {
		var err error
		if key, err = a.printer.JavaString(record.Text, key[bytes.IndexByte(key, ':')+1:]); err != nil {
			return err
		}
	} else if items, ok := a.current.aggregator.(itemised); ok {
		return items.emitItems(&a.emitter, key)
	}
	a.report = a.current.appendReport(a.report[:0])
	return a.emit(key, a.report)
}
