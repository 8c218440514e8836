package streaming

import (
	"strings"

	"streaming/streaming/builtin"
	"streaming/streaming/format"
)

const hadoopPackage = "org.apache.hadoop."

// Classes that the code names as well as looks up.
const (
	pipeMapperClass        = hadoopPackage + "streaming.PipeMapper"
	pipeCombinerClass      = hadoopPackage + "streaming.PipeCombiner"
	pipeReducerClass       = hadoopPackage + "streaming.PipeReducer"
	pipeRunnerClass        = hadoopPackage + "streaming.PipeMapRunner"
	streamInputClass       = hadoopPackage + "streaming.StreamInputFormat"
	textOutputClass        = hadoopPackage + "mapred.TextOutputFormat"
	lazyOutputClass        = hadoopPackage + "mapred.lib.LazyOutputFormat"
	aggregateClass         = hadoopPackage + "mapred.lib.aggregate.ValueAggregatorReducer"
	aggregateCombinerClass = hadoopPackage + "mapred.lib.aggregate.ValueAggregatorCombiner"
	fieldSelectionClass    = hadoopPackage + "mapred.lib.FieldSelectionMapReduce"
	fieldPartitionerClass  = hadoopPackage + "mapred.lib.KeyFieldBasedPartitioner"
	fieldComparatorClass   = hadoopPackage + "mapred.lib.KeyFieldBasedComparator"
)

// What a class can stand for, besides a format. A nil function is the identity.
type (
	mapperClass      func(*jobReader) (builtin.Factory, error)
	reducerClass     func(*jobReader) (builtin.Factory, error)
	partitionerClass struct{ byFields bool }
	comparatorClass  struct{ byFields bool }
	readerClass      struct{ kind format.InputKind }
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

		{mapred + "lib.IdentityReducer", reducerClass(nil)},
		{fieldSelectionClass, reducerClass(fieldSelectionReducer)},
		{mapred + "lib.LongSumReducer", plain[reducerClass](builtin.LongSumReducer)},
		{aggregateClass, reducerClass(aggregateReducer)},
		{aggregateCombinerClass, plain[reducerClass](builtin.AggregateCombiner)},

		{mapred + "TextInputFormat", format.TextInput},
		{mapred + "KeyValueTextInputFormat", format.KeyValueInput},
		{mapred + "lib.NLineInputFormat", format.NLineInput},
		{mapred + "lib.CombineTextInputFormat", format.CombineTextInput},
		{mapred + "SequenceFileInputFormat", format.SequenceInput},
		{mapred + "SequenceFileAsTextInputFormat", format.SequenceAsTextInput},
		{mapred + "SequenceFileAsBinaryInputFormat", format.SequenceAsBinaryInput},
		{mapred + "lib.CombineSequenceFileInputFormat", format.CombineSequenceInput},
		{mapred + "FixedLengthInputFormat", format.FixedLengthInput},
		{hadoopPackage + "streaming.AutoInputFormat", format.AutoInput},
		{streamInputClass, format.KeyValueInput},

		{hadoopPackage + "streaming.StreamXmlRecordReader", readerClass{format.XMLInput}},
		{mapred + "KeyValueLineRecordReader", readerClass{format.KeyValueInput}},
		{mapred + "LineRecordReader", readerClass{format.KeyValueInput}},

		{textOutputClass, format.TextOutput},
		{mapred + "SequenceFileOutputFormat", format.SequenceOutput},
		{mapred + "lib.NullOutputFormat", format.NullOutput},

		{mapred + "lib.HashPartitioner", partitionerClass{}},
		{fieldPartitionerClass, partitionerClass{byFields: true}},

		{hadoopPackage + "io.Text$Comparator", comparatorClass{}},
		{fieldComparatorClass, comparatorClass{byFields: true}},
	}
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
