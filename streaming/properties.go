package streaming

import "streaming/streaming/storage"

// Hadoop's properties that flags and workflows set.
const (
	NameProperty         = "mapreduce.job.name"
	InputProperty        = "mapreduce.input.fileinputformat.inputdir"
	OutputProperty       = "mapreduce.output.fileoutputformat.outputdir"
	MapperProperty       = "stream.map.streamprocessor" // the stages are URL-encoded: see SetStage
	CombinerProperty     = "stream.combine.streamprocessor"
	ReducerProperty      = "stream.reduce.streamprocessor"
	ReducersProperty     = "mapreduce.job.reduces"
	InputFormatProperty  = "mapred.input.format.class"
	RecordReaderProperty = "stream.recordreader.class"
	OutputFormatProperty = "mapred.output.format.class"
	PartitionerProperty  = "mapred.partitioner.class"
	MapDebugProperty     = "mapreduce.map.debug.script"
	ReduceDebugProperty  = "mapreduce.reduce.debug.script"
	EnvProperty          = "stream.addenvironment"
	FrameworkProperty    = "mapreduce.framework.name"
	RangesProperty       = "mapreduce.totalorderpartitioner.path"
	JarProperty          = "mapreduce.job.jar"

	// Lists of URIs. A path with no scheme is local in the first three, and on
	// the default filesystem in the others.
	FilesProperty         = "tmpfiles"
	ArchivesProperty      = "tmparchives"
	LibJarsProperty       = "tmpjars"
	CacheFilesProperty    = "mapreduce.job.cache.files"
	CacheArchivesProperty = "mapreduce.job.cache.archives"
)

// Our own properties. Apache Hadoop ignores them, so a script that uses them in
// place of our flags stays valid there.
const (
	IDProperty           = "streaming.job.id"
	EngineProperty       = "streaming.engine" // "java" hands the job to Hadoop's own classes
	ParallelProperty     = "streaming.parallel"
	MemoryProperty       = "streaming.memory"
	TempDirProperty      = storage.TempDirProperty
	SplitSizeProperty    = "streaming.splitsize"
	WorkDirProperty      = "streaming.workdir"
	OverwriteProperty    = "streaming.overwrite"
	TotalOrderProperty   = "streaming.totalorder"
	FolderPerKeyProperty = "streaming.folderperkey"
	NoBareTabProperty    = "streaming.nobaretab"
	LazyOutputProperty   = "streaming.lazyoutput"
	MaxRecordProperty    = "streaming.record.max"
	EarlyExitProperty    = "streaming.allow.early.exit"
	QuietProperty        = "streaming.quiet"
	DryRunProperty       = "streaming.dry-run"
	BackgroundProperty   = "streaming.background"
)
