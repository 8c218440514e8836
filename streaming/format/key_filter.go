package format

import (
	"crypto/md5"
	"encoding/binary"

	"streaming/streaming/javaregex"
	"streaming/streaming/record"
)

// FilterKind is one of the filters of SequenceFileInputFilter.
type FilterKind uint8

// The filters.
const (
	PercentFilter FilterKind = iota // the first of every Frequency records of a split
	MD5Filter                       // keys whose digest Frequency divides
	RegexFilter                     // keys that match Pattern as a whole
)

// KeyFilter says which records of a SequenceFile are read.
type KeyFilter struct {
	Kind      FilterKind
	Frequency int64
	Pattern   *javaregex.Pattern
}

type filteredRecords struct {
	KeyFilter
	source  record.Reader
	seen    int64
	printer record.Printer
	batch   record.Batch
}

func (f *filteredRecords) Read() (*record.Batch, error) {
	for {
		in, err := f.source.Read()
		if err != nil {
			return nil, err
		}
		f.batch = record.Batch{Schema: in.Schema, Data: in.Data, Spans: f.batch.Spans[:0]}
		for i, span := range in.Spans {
			if accepted, err := f.accepts(in.Schema.Key, in.Key(i)); err != nil {
				return nil, err
			} else if accepted {
				f.batch.Spans = append(f.batch.Spans, span)
			}
		}
		if len(f.batch.Spans) > 0 {
			return &f.batch, nil
		}
	}
}

func (f *filteredRecords) accepts(t record.Type, key []byte) (_ bool, err error) {
	if f.Kind == PercentFilter {
		f.seen++
		return (f.seen-1)%f.Frequency == 0, nil
	}
	if f.Kind == RegexFilter || t != record.Text && !t.IsBytesWritable() {
		if key, err = f.printer.JavaString(t, key); err != nil {
			return false, err
		}
	}
	if f.Kind == RegexFilter {
		return f.Pattern.Matches(key)
	}
	digest := md5.Sum(key)
	return int64(binary.BigEndian.Uint64(digest[:]))%f.Frequency == 0, nil
}
