package streaming

import (
	"strings"

	"streaming/streaming/builtin"
	"streaming/streaming/format"
	"streaming/streaming/key"
	"streaming/streaming/record"
)

const hadoopPackage = "org.apache.hadoop."

// Classes that the code names as well as looks up.
const (
	pipeMapperClass        = hadoopPackage + "streaming.PipeMapper"
	pipeCombinerClass      = hadoopPackage + "streaming.PipeCombiner"
	pipeReducerClass       = hadoopPackage + "streaming.PipeReducer"
	pipeRunnerClass        = hadoopPackage + "streaming.PipeMapRunner"
	streamInputClass       = hadoopPackage + "streaming.StreamInputFormat"
	sequenceFilterClass    = hadoopPackage + "mapred.SequenceFileInputFilter"
	textOutputClass        = hadoopPackage + "mapred.TextOutputFormat"
	lazyOutputClass        = hadoopPackage + "mapred.lib.LazyOutputFormat"
	aggregateClass         = hadoopPackage + "mapred.lib.aggregate.ValueAggregatorReducer"
	aggregateCombinerClass = hadoopPackage + "mapred.lib.aggregate.ValueAggregatorCombiner"
	chainMapperClass       = hadoopPackage + "mapred.lib.ChainMapper"
	chainReducerClass      = hadoopPackage + "mapred.lib.ChainReducer"
	delegatingMapperClass  = hadoopPackage + "mapred.lib.DelegatingMapper"
	fieldSelectionClass    = hadoopPackage + "mapred.lib.FieldSelectionMapReduce"
	fieldPartitionerClass  = hadoopPackage + "mapred.lib.KeyFieldBasedPartitioner"
	fieldComparatorClass   = hadoopPackage + "mapred.lib.KeyFieldBasedComparator"
)

// What a class can stand for, besides a format. A nil function is the identity.
type (
	mapperClass      func(*jobReader) (builtin.Factory, error)
	reducerClass     func(*jobReader) (builtin.Factory, error)
	partitionerClass int
	comparatorClass  struct {
		byFields bool
		writable *key.WritableOrder
	}
	readerClass struct{ kind format.InputKind }
	outputClass struct {
		kind       format.OutputKind
		serialised bool // keys and values are bytes that stand for other classes
		multiple   bool // files are made as records come, and may be named after the input
	}
)

const (
	byHash partitionerClass = iota
	byFields
	byBytes
	byRanges
)

// class is a Java class that we implement. The type of its meaning says where it
// may be used.
type class struct {
	name    string
	meaning any
}

// classes is the one table of Hadoop's classes, apart from the codecs.
func classes() []class {
	const mapred = hadoopPackage + "mapred."
	return []class{
		{mapred + "lib.IdentityMapper", mapperClass(nil)},
		{fieldSelectionClass, mapperClass(fieldSelectionMapper)},
		{mapred + "lib.InverseMapper", plain[mapperClass](builtin.InverseMapper)},
		{mapred + "lib.TokenCountMapper", plain[mapperClass](builtin.TokenCountMapper)},
		{mapred + "lib.RegexMapper", mapperClass(regexMapper)},
		{mapred + "lib.aggregate.ValueAggregatorMapper", mapperClass(aggregateMapper)},
		{delegatingMapperClass, mapperClass(delegatingMapper)},

		{mapred + "lib.IdentityReducer", reducerClass(nil)},
		{fieldSelectionClass, reducerClass(fieldSelectionReducer)},
		{mapred + "lib.LongSumReducer", plain[reducerClass](builtin.LongSumReducer)},
		{aggregateClass, reducerClass(aggregateReducer)},
		{aggregateCombinerClass, plain[reducerClass](builtin.AggregateCombiner)},

		{chainMapperClass, chainClass{}}, {chainReducerClass, chainClass{}},

		{mapred + "TextInputFormat", format.TextInput},
		{mapred + "KeyValueTextInputFormat", format.KeyValueInput},
		{mapred + "lib.NLineInputFormat", format.NLineInput},
		{mapred + "lib.CombineTextInputFormat", format.CombineTextInput},
		{mapred + "SequenceFileInputFormat", format.SequenceInput},
		{mapred + "SequenceFileAsTextInputFormat", format.SequenceAsTextInput},
		{mapred + "SequenceFileAsBinaryInputFormat", format.SequenceAsBinaryInput},
		{sequenceFilterClass, format.FilteredSequenceInput},
		{mapred + "lib.CombineSequenceFileInputFormat", format.CombineSequenceInput},
		{mapred + "FixedLengthInputFormat", format.FixedLengthInput},
		{hadoopPackage + "streaming.AutoInputFormat", format.AutoInput},
		{streamInputClass, format.KeyValueInput},
		{mapred + "lib.DelegatingInputFormat", format.DelegatingInput},
		{mapred + "join.CompositeInputFormat", format.JoinInput},

		{hadoopPackage + "streaming.StreamXmlRecordReader", readerClass{format.XMLInput}},
		{mapred + "KeyValueLineRecordReader", readerClass{format.KeyValueInput}},
		{mapred + "LineRecordReader", readerClass{format.KeyValueInput}},

		{sequenceFilterClass + "$PercentFilter", format.PercentFilter},
		{sequenceFilterClass + "$MD5Filter", format.MD5Filter},
		{sequenceFilterClass + "$RegexFilter", format.RegexFilter},

		{textOutputClass, outputClass{kind: format.TextOutput}},
		{mapred + "SequenceFileOutputFormat", outputClass{kind: format.SequenceOutput}},
		{mapred + "SequenceFileAsBinaryOutputFormat", outputClass{kind: format.SequenceOutput, serialised: true}},
		{mapred + "MapFileOutputFormat", outputClass{kind: format.MapFileOutput}},
		{mapred + "lib.MultipleTextOutputFormat", outputClass{kind: format.TextOutput, multiple: true}},
		{mapred + "lib.MultipleSequenceFileOutputFormat", outputClass{kind: format.SequenceOutput, multiple: true}},
		{mapred + "lib.NullOutputFormat", outputClass{kind: format.NullOutput}},

		{mapred + "lib.HashPartitioner", byHash},
		{fieldPartitionerClass, byFields},
		{mapred + "lib.BinaryPartitioner", byBytes},
		{mapred + "lib.TotalOrderPartitioner", byRanges},

		{fieldComparatorClass, comparatorClass{byFields: true}},
		comparatorOf(record.Text), comparatorOf(record.Bytes), comparatorOf(record.Null), comparatorOf(record.Boolean),
		comparatorOf(record.Byte), comparatorOf(record.Short), comparatorOf(record.Int), comparatorOf(record.Long),
		comparatorOf(record.Float), comparatorOf(record.Double),
		{record.Long.Class() + "$DecreasingComparator", comparatorClass{writable: &key.WritableOrder{Type: record.Long, Decreasing: true}}},
	}
}

func comparatorOf(t record.Type) class {
	return class{t.Class() + "$Comparator", comparatorClass{writable: &key.WritableOrder{Type: t}}}
}

// protocol is a value of -io, with the classes that Hadoop uses for it.
type protocol struct{ name, classPrefix, keyClass, valueClass string }

// protocols is indexed by record.Protocol.
var protocols = [...]protocol{
	{"text", "streaming.io.Text", "io.Text", "io.Text"},
	{"keyonlytext", "streaming.io.KeyOnlyText", "io.Text", "io.NullWritable"},
	{"rawbytes", "streaming.io.RawBytes", "io.BytesWritable", "io.BytesWritable"},
	{"typedbytes", "streaming.io.TypedBytes", "typedbytes.TypedBytesWritable", "typedbytes.TypedBytesWritable"},
}

func simpleName(class string) string { return class[strings.LastIndexByte(class, '.')+1:] }

// sameClass takes a class's simple name for it, and its twin in another of
// Hadoop's packages, since most exist under both mapred and mapreduce.
func sameClass(given, full string) bool {
	simple := simpleName(given)
	return simple == simpleName(full) && (given == simple || strings.HasPrefix(given, hadoopPackage))
}
