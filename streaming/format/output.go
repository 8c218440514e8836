package format

import (
	"fmt"
	"strings"

	"streaming/streaming/codec"
	"streaming/streaming/format/sequence"
)

// OutputKind is one of Hadoop's output formats.
type OutputKind uint8

// The output formats.
const (
	TextOutput     OutputKind = iota // TextOutputFormat
	SequenceOutput                   // SequenceFileOutputFormat
	NullOutput                       // NullOutputFormat
	MapFileOutput                    // MapFileOutputFormat
)

// IsSequence reports whether the format stores its records in SequenceFiles.
func (k OutputKind) IsSequence() bool { return k == SequenceOutput || k == MapFileOutput }

// Output says how part files are written.
type Output struct {
	Kind OutputKind
	// Codec is None unless mapreduce.output.fileoutputformat.compress is set. Hadoop's local
	// mode and clusters both default to codec.Deflate.
	Codec         codec.Codec
	ReaderBuffer  int    // as in codec.Compressor
	BlockCompress bool   // compress a SequenceFile by BLOCK, not by RECORD
	Separator     string // mapreduce.output.textoutputformat.separator; Hadoop's default is a tab
	Lazy          bool   // make no file until there is a record for it
	FolderPerKey  bool   // write KEY/part-NNNNN
	DropBareTab   bool   // write no separator after a key whose value is empty

	IndexInterval int               // io.map.index.interval, for MapFileOutputFormat
	Serialised    *sequence.Classes // for SequenceFileAsBinaryOutputFormat
	// InputLegs names a map task's file after this many last elements of its input's path.
	InputLegs int
	name      string // in place of part-NNNNN
}

// For returns the output of the map task that reads a split.
func (o Output) For(split Split) Output {
	if file, named := split.File(); named && o.InputLegs > 0 {
		legs := strings.Split(strings.TrimPrefix(file.Path.Name, "/"), "/")
		o.name = strings.Join(legs[max(len(legs)-o.InputLegs, 0):], "/")
	}
	return o
}

// CheckNames refuses splits whose files would replace each other, as they do on Hadoop.
func (o Output) CheckNames(splits []Split) error {
	writers := map[string]Split{}
	for _, split := range splits {
		name := o.For(split).name
		if other, taken := writers[name]; taken && name != "" {
			return fmt.Errorf("the tasks for %s and %s would both write %s; raise mapred.outputformat.numOfTrailingLegs, "+
				"or keep files whole with a large mapreduce.input.fileinputformat.split.minsize", other, split, name)
		}
		writers[name] = split
	}
	return nil
}
