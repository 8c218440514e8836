// Package format cuts input files into splits, reads their records, and writes part files.
package format

import "streaming/streaming/format/join"

// InputKind is one of Hadoop's input formats.
type InputKind uint8

// The input formats.
const (
	TextInput             InputKind = iota // TextInputFormat
	KeyValueInput                          // KeyValueTextInputFormat
	NLineInput                             // NLineInputFormat
	CombineTextInput                       // CombineTextInputFormat
	SequenceInput                          // SequenceFileInputFormat
	SequenceAsTextInput                    // SequenceFileAsTextInputFormat
	SequenceAsBinaryInput                  // SequenceFileAsBinaryInputFormat
	FilteredSequenceInput                  // SequenceFileInputFilter
	CombineSequenceInput                   // CombineSequenceFileInputFormat
	AutoInput                              // AutoInputFormat
	FixedLengthInput                       // FixedLengthInputFormat
	XMLInput                               // StreamInputFormat with StreamXmlRecordReader
	DelegatingInput                        // DelegatingInputFormat, of MultipleInputs
	JoinInput                              // CompositeInputFormat
)

// Input says how a job's input is listed, split and read. The zero value is Hadoop's
// default, and a zero field means that its property is not set.
type Input struct {
	Kind InputKind

	Recursive        bool // mapreduce.input.fileinputformat.input.dir.recursive
	IgnoreSubfolders bool // mapreduce.input.fileinputformat.input.dir.nonrecursive.ignore.subdirs

	SplitSize    int64 // -splitsize
	MinSplitSize int64 // mapreduce.input.fileinputformat.split.minsize
	MaxSplitSize int64 // mapreduce.input.fileinputformat.split.maxsize; as on Hadoop, only the combining formats heed it
	BlockSize    int64 // fs.local.block.size
	Maps         int   // mapreduce.job.maps

	Delimiter         string // textinputformat.record.delimiter
	MaxLineLength     int    // mapreduce.input.linerecordreader.line.maxlength; longer lines are skipped
	KeyValueSeparator string // mapreduce.input.keyvaluelinerecordreader.key.value.separator
	LinesPerSplit     int    // mapreduce.input.lineinputformat.linespermap
	RecordLength      int    // fixedlengthinputformat.record.length
	XML               XMLOptions
	Filter            KeyFilter

	Tables []Table          // see HasTables
	Join   *join.Expression // of the Tables
}

// XMLOptions are the stream.recordreader properties.
type XMLOptions struct {
	Begin, End string
	SlowMatch  bool // the marks are regular expressions, and do not count inside CDATA
}

func (k InputKind) keysByOffset() bool {
	return k == TextInput || k == NLineInput || k == CombineTextInput
}

func (k InputKind) isSequence() bool {
	return k == SequenceInput || k == SequenceAsTextInput || k == SequenceAsBinaryInput ||
		k == FilteredSequenceInput || k == CombineSequenceInput
}

// delimiter is empty where lines end as usual. As on Hadoop, some formats ignore the property.
func (in Input) delimiter() []byte {
	if in.Kind == KeyValueInput || in.Kind == NLineInput {
		return nil
	}
	return []byte(in.Delimiter)
}
