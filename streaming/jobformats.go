package streaming

import (
	"cmp"
	"math"
	"strings"

	"streaming/streaming/codec"
	"streaming/streaming/conf"
	"streaming/streaming/format"
	"streaming/streaming/format/sequence"
	"streaming/streaming/javaregex"
	"streaming/streaming/record"
)

const (
	fileInput    = "mapreduce.input.fileinputformat."
	recordReader = "stream.recordreader."
	compress     = "mapreduce.output.fileoutputformat.compress"

	lazyFormatProperty = "mapreduce.output.lazyoutputformat.outputformat"
)

// SetRecordReader applies the value of -inputreader: CLASS,name=value,...
func SetRecordReader(c *conf.Conf, spec string) {
	words := strings.Split(spec, ",")
	c.Set(RecordReaderProperty, words[0])
	for _, word := range words[1:] {
		name, value, _ := strings.Cut(word, "=")
		c.Set(recordReader+name, value)
	}
}

func (r *jobReader) readInput() {
	r.job.Inputs = splitPaths(r.Get(InputProperty, ""))
	for i, input := range r.job.Inputs {
		r.job.Inputs[i] = r.inWorkingDir(input)
	}
	if len(r.job.Inputs) > 0 {
		r.Set(InputProperty, JoinPaths(r.job.Inputs))
	}
	count := func(property string) int { return max(r.number(property, 0), 0) }
	// positive gives what a count of 0 or less amounts to in Hadoop.
	positive := func(property string, otherwise int, effect string) int {
		if !r.has(property) || count(property) > 0 {
			return count(property)
		}
		r.warn("%s is not above 0; as in Hadoop, %s", property, effect)
		return otherwise
	}
	r.job.Input = format.Input{
		Kind:              r.inputKind(),
		Recursive:         r.enabled(fileInput+"input.dir.recursive", false),
		IgnoreSubfolders:  r.enabled(fileInput+"input.dir.nonrecursive.ignore.subdirs", false),
		SplitSize:         r.size(SplitSizeProperty, 0),
		MinSplitSize:      int64(count(fileInput + "split.minsize")),
		BlockSize:         r.size("fs.local.block.size", 0),
		Maps:              count("mapreduce.job.maps"),
		Delimiter:         r.Get("textinputformat.record.delimiter", ""),
		MaxLineLength:     positive("mapreduce.input.linerecordreader.line.maxlength", 1, "every line is skipped"),
		KeyValueSeparator: r.separator("mapreduce.input.keyvaluelinerecordreader.key.value.separator"),
		LinesPerSplit:     positive("mapreduce.input.lineinputformat.linespermap", math.MaxInt, "NLineInputFormat leaves each file whole"),
		RecordLength:      count("fixedlengthinputformat.record.length"),
		XML: format.XMLOptions{
			Begin:     r.Get(recordReader+"begin", ""),
			End:       r.Get(recordReader+"end", ""),
			SlowMatch: r.enabled(recordReader+"slowmatch", false),
		},
	}
	r.readTables()
	if in := &r.job.Input; in.Uses(format.CombineTextInput) || in.Uses(format.CombineSequenceInput) {
		in.MaxSplitSize = int64(count(fileInput + "split.maxsize")) // for other formats Hadoop takes any text
	}
	if in := &r.job.Input; in.Uses(format.FilteredSequenceInput) {
		in.Filter = r.keyFilter()
	}
	if in := r.job.Input; in.Kind == format.XMLInput && (in.XML.Begin == "" || in.XML.End == "") {
		r.fail("-inputreader needs both marks, as in StreamXmlRecordReader,begin=<page>,end=</page>")
	}
}

func (r *jobReader) keyFilter() (filter format.KeyFilter) {
	const prefix = "mapreduce.input.sequencefileinputfilter."
	if filter.Kind, _ = readClass[format.FilterKind](r, prefix+"class", prefix+"class"); filter.Kind != format.RegexFilter {
		filter.Frequency = int64(r.within(prefix+"frequency", 10, 1, math.MaxInt32))
		return filter
	}
	var err error
	filter.Pattern, err = javaregex.Compile(r.required(prefix+"regex", "RegexFilter"))
	r.checkPattern(prefix+"regex", err)
	return filter
}

func (r *jobReader) inputKind() format.InputKind {
	kind, known := readClass[format.InputKind](r, InputFormatProperty, describe(InputFormatProperty))
	if !r.has(RecordReaderProperty) {
		return kind
	}
	reader, _ := readClass[readerClass](r, RecordReaderProperty, describe(RecordReaderProperty))
	// Hadoop lets a reader take the place of only these formats.
	if !r.has(InputFormatProperty) || known && (kind == format.KeyValueInput || kind == format.SequenceInput) {
		r.Set(InputFormatProperty, streamInputClass)
		return reader.kind
	}
	r.warnIfSet(RecordReaderProperty, "with this -inputformat")
	return kind
}

func (r *jobReader) readOutput() {
	job := r.job
	if job.OutputDir = r.inWorkingDir(r.Get(OutputProperty, "")); job.OutputDir != r.Get(OutputProperty, "") {
		r.Set(OutputProperty, job.OutputDir)
	}
	job.Overwrite = r.enabled(OverwriteProperty, false)
	job.MarkSuccess = r.enabled("mapreduce.fileoutputcommitter.marksuccessfuljobs", true)
	job.Output = format.Output{
		Separator:    r.separator("mapreduce.output.textoutputformat.separator"),
		Lazy:         r.enabled(LazyOutputProperty, false),
		FolderPerKey: r.enabled(FolderPerKeyProperty, false),
		DropBareTab:  r.enabled(NoBareTabProperty, false),
	}
	out := &job.Output
	property := OutputFormatProperty
	if class := r.Get(OutputFormatProperty, ""); sameClass(class, lazyOutputClass) {
		out.Lazy, property = true, lazyFormatProperty
	} else if out.Lazy {
		r.Set(lazyFormatProperty, cmp.Or(class, textOutputClass))
		property = lazyFormatProperty
	}
	if out.Lazy {
		r.Set(OutputFormatProperty, lazyOutputClass)
	}
	class, _ := readClass[outputClass](r, property, describe(OutputFormatProperty))
	out.Kind, out.Lazy = class.kind, out.Lazy || class.multiple
	if class.multiple && job.Reducers == 0 {
		out.InputLegs = r.number("mapred.outputformat.numOfTrailingLegs", 0)
	}
	if out.Kind == format.MapFileOutput {
		out.IndexInterval = r.number("io.map.index.interval", 128)
		if out.FolderPerKey {
			r.fail("-folderperkey cannot go with MapFileOutputFormat, whose parts are folders themselves; use SequenceFileOutputFormat")
		}
	}
	if r.enabled(compress, false) {
		r.readCompression(out)
	}
	keys := r.Get("mapreduce.job.output.key.class", record.Long.Class())
	values := r.Get("mapreduce.job.output.value.class", record.Text.Class())
	job.OutputTypes.Key, _ = record.TypeOfClass(keys)
	job.OutputTypes.Value, _ = record.TypeOfClass(values)
	if class.serialised {
		const stored = "mapreduce.output.seqbinaryoutputformat."
		out.Serialised = &sequence.Classes{
			Key: strings.TrimSpace(r.Get(stored+"key.class", keys)), Value: strings.TrimSpace(r.Get(stored+"value.class", values)),
		}
	}
}

func (r *jobReader) readCompression(out *format.Output) {
	name := r.Get(compress+".codec", codec.Deflate.Class())
	var known bool
	if out.Codec, known = codec.ByClass(name); known {
		r.Set(compress+".codec", out.Codec.Class())
	} else {
		r.useJavaClass(compress+".codec", name, codec.Classes())
	}
	out.ReaderBuffer = r.number("io.compression.codec."+out.Codec.String()+".buffersize", 0)
	if !out.Kind.IsSequence() {
		return
	}
	switch unit := r.Get(compress+".type", "RECORD"); strings.ToUpper(strings.TrimSpace(unit)) {
	case "RECORD":
	case "BLOCK":
		out.BlockCompress = true
	case "NONE":
		out.Codec = codec.None
	default:
		r.fail("%s.type must be NONE, RECORD or BLOCK, not %q", compress, unit)
	}
}

// inWorkingDir applies the job's own working folder, if it names one, to a relative path.
func (r *jobReader) inWorkingDir(path string) string {
	dir := r.Get("mapreduce.job.working.dir", "")
	if dir == "" || path == "" || strings.HasPrefix(path, "/") || strings.Contains(path, ":/") {
		return path
	}
	return strings.TrimSuffix(dir, "/") + "/" + path
}

// splitPaths cuts a list at its commas, except those escaped or in a glob's braces.
func splitPaths(list string) []string {
	var paths []string
	var path []byte
	depth := 0
	for i := 0; i <= len(list); i++ {
		if i == len(list) || list[i] == ',' && depth == 0 {
			if len(path) > 0 {
				paths, path = append(paths, string(path)), path[:0]
			}
			continue
		}
		switch {
		case strings.HasPrefix(list[i:], `\,`), strings.HasPrefix(list[i:], `\\`):
			i++
		case list[i] == '{':
			depth++
		case list[i] == '}' && depth > 0:
			depth--
		}
		path = append(path, list[i])
	}
	return paths
}

// JoinPaths spells a list of paths as InputProperty holds it.
func JoinPaths(paths []string) string {
	escaped := make([]string, len(paths))
	escaper := strings.NewReplacer(`\`, `\\`, `,`, `\,`)
	for i, path := range paths {
		escaped[i] = escaper.Replace(path)
	}
	return strings.Join(escaped, ",")
}
