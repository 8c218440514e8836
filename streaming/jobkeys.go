package streaming

import (
	"regexp"
	"strconv"
	"strings"

	"streaming/streaming/key"
	"streaming/streaming/record"
)

const (
	comparatorProperty       = "mapreduce.job.output.key.comparator.class"
	groupingProperty         = "mapreduce.job.output.group.comparator.class"
	orderOptionsProperty     = "mapreduce.partition.keycomparator.options"
	partitionOptionsProperty = "mapreduce.partition.keypartitioner.options"
	partitionFieldsProperty  = "num.key.fields.for.partition"
	keySeparatorProperty     = "mapreduce.map.output.key.field.separator"
)

// keySpec is a property that holds options such as -k2,2nr.
type keySpec struct{ property, options string }

func (r *jobReader) readOrder() {
	if r.job.Reducers == 0 {
		return
	}
	comparator, _ := readClass[comparatorClass](r, comparatorProperty, comparatorProperty)
	// Hadoop groups by comparing objects, which each of its own comparators leaves to the keys.
	readClass[comparatorClass](r, groupingProperty, groupingProperty)
	if comparator.writable != nil {
		r.job.Order = comparator.writable.Order()
	}
	if !comparator.byFields {
		r.warnIfSet(orderOptionsProperty, "without -D "+comparatorProperty+"="+fieldComparatorClass)
		return
	}
	r.job.Order = readKeySpec(r, orderOptionsProperty, key.NewFieldOrder)
}

func (r *jobReader) readPartitioner() {
	job := r.job
	job.Partitioner = key.Hash{}
	job.TotalOrder = r.enabled(TotalOrderProperty, false)
	name := r.Get(PartitionerProperty, "")
	switch {
	case job.TotalOrder && name != "":
		r.fail("-totalorder picks each key's reducer itself, so it cannot go with -partitioner %s", name)
	case job.TotalOrder && job.Reducers == 0:
		r.fail("-totalorder needs a reducer, since a map-only job does not sort")
	}
	var class partitionerClass
	if name == "" || r.namesClass(name) {
		class, _ = readClass[partitionerClass](r, PartitionerProperty, describe(PartitionerProperty))
	} else {
		job.PartitionProgram = r.command(PartitionerProperty, name)
	}
	switch {
	case job.Reducers <= 1: // Hadoop does not even configure the partitioner
	case class == byRanges:
		const ranges = "mapreduce.totalorderpartitioner."
		job.Ranges = &key.RangeOptions{
			File:    r.Get(RangesProperty, "_partition.lst"),
			Natural: r.enabled(ranges+"naturalorder", true), TrieDepth: r.number(ranges+"trie.maxdepth", 200),
		}
	case class == byBytes:
		const offset = "mapreduce.partition.binarypartitioner."
		job.Partitioner = key.Binary{Left: r.number(offset+"left.offset", 0), Right: r.number(offset+"right.offset", -1)}
	case class != byFields:
		r.warnIfSet(partitionOptionsProperty, "without -partitioner "+fieldPartitionerClass)
		r.warnIfSet(partitionFieldsProperty, "without -partitioner "+fieldPartitionerClass)
	case r.has(partitionFieldsProperty):
		r.warnIfSet(partitionOptionsProperty, "while "+partitionFieldsProperty+" is set")
		job.Partitioner = key.NewLeadingFieldsPartitioner(r.number(partitionFieldsProperty, 0), r.separator(keySeparatorProperty))
	default:
		job.Partitioner = readKeySpec(r, partitionOptionsProperty, key.NewFieldPartitioner)
	}
}

func readKeySpec[T any](r *jobReader, property string, compile func(options, separator string) (T, []string, error)) T {
	options := r.Get(property, "")
	compiled, warnings, err := compile(options, r.separator(keySeparatorProperty))
	r.check(property, err)
	for _, warning := range warnings {
		r.warn("%s: %s", property, warning)
	}
	r.keySpecs = append(r.keySpecs, keySpec{property, options})
	return compiled
}

func (r *jobReader) warnIfSet(property, reason string) {
	if r.has(property) && !r.needsJava {
		r.warn("%s has no effect %s", property, reason)
	}
}

// checkKeyFields catches the usual slip in a secondary sort: options that name a
// field of the line which is not part of the key.
func (r *jobReader) checkKeyFields() {
	out := r.job.Mapper.Out
	if r.job.Mapper.Kind != Program || out.Protocol != record.Lines || out.Separator != r.Get(keySeparatorProperty, "\t") {
		return
	}
	for _, spec := range r.keySpecs {
		for _, match := range regexp.MustCompile(`-k\s*(\d+)`).FindAllStringSubmatch(spec.options, -1) {
			if field, _ := strconv.Atoi(match[1]); field > out.KeyFields {
				r.warn("%s: %s has no effect, since the key ends with field %d; add -D stream.num.map.output.key.fields=%d",
					spec.property, strings.TrimSpace(match[0]), out.KeyFields, field)
			}
		}
	}
}
