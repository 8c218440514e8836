package streaming

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"

	"streaming/streaming/conf"
	"streaming/streaming/format"
)

// jobFrom reads NAME=value settings on top of an input and an output.
func jobFrom(settings ...string) (*Job, error) {
	c := conf.New()
	c.Set(InputProperty, "in")
	c.Set(OutputProperty, "out")
	for _, setting := range settings {
		name, value, _ := strings.Cut(setting, "=")
		c.Set(name, value)
	}
	return NewJob(c, "/launch")
}

func mustJob(t *testing.T, settings ...string) *Job {
	t.Helper()
	job, err := jobFrom(settings...)
	if err != nil {
		t.Fatal(err)
	}
	return job
}

func TestProgramsAreToldFromClasses(t *testing.T) {
	for mapper, want := range map[string]StageKind{
		"": Identity, "cat": Program, "mapper.py": Program, "mapper.R": Program, "Mapper": Program, "x.": Program,
		"./com.example.Parse": Program, "IdentityMapper": Identity, "com.example.Parse": JavaClass,
		"org.apache.hadoop.mapred.lib.IdentityMapper": Identity, fieldSelectionClass: Builtin,
	} {
		job := mustJob(t, MapperProperty+"="+mapper, LibJarsProperty+"=my.jar")
		if job.Mapper.Kind != want || (job.Engine == EngineJava) != (want == JavaClass) {
			t.Errorf("%q: kind %d on engine %d, want kind %d", mapper, job.Mapper.Kind, job.Engine, want)
		}
	}
}

func TestNewAPIClassesRunInAJVMWithTheirPropertiesUntouched(t *testing.T) {
	job := mustJob(t, "mapreduce.map.class=WordCount$Tokens", LibJarsProperty+"=lib/wc.jar")
	if job.Engine != EngineJava || !slices.Equal(job.LibJars, []string{"file:///launch/lib/wc.jar"}) {
		t.Errorf("engine %d, jars %v", job.Engine, job.LibJars)
	}
	// Hadoop refuses a job that mixes the two APIs.
	for name := range job.Conf.All() {
		if strings.HasPrefix(name, "mapred.") {
			t.Errorf("%s was added", name)
		}
	}
}

func TestEveryEngineTakesAPartitionFile(t *testing.T) {
	for setting, want := range map[string]Engine{
		FrameworkProperty + "=local": EngineLocal, FrameworkProperty + "=yarn": EngineYARN, EngineProperty + "=java": EngineJava,
	} {
		job := mustJob(t, setting, ReducersProperty+"=2", PartitionerProperty+"=TotalOrderPartitioner", "total.order.partitioner.path=cuts")
		c, err := job.HadoopConf()
		if err != nil || job.Engine != want || len(job.LocalOnly()) > 0 || c.Get("mapreduce.totalorderpartitioner.path", "") != "cuts" ||
			c.Get(PartitionerProperty, "") != hadoopPackage+"mapred.lib.TotalOrderPartitioner" {
			t.Errorf("%s: engine %d, error %v", setting, job.Engine, err)
		}
	}
}

func TestWhatOnlyAJVMCanDoNamesTheJavaEngine(t *testing.T) {
	const joined = InputFormatProperty + "=CompositeInputFormat " + joinProperty + `=inner(tbl(KeyValueTextInputFormat,"a")) `
	for _, settings := range []string{
		InputFormatProperty + "=org.apache.hadoop.mapred.lib.db.DBInputFormat",
		CombinerProperty + "=" + chainReducerClass,
		ReducerProperty + "=ChainReducer mapreduce.chain.reducer.reducer.class=LongSumReducer mapreduce.chain.reducer.reducer.config=AAAA",
		joined + FrameworkProperty + "=yarn",
		joined + MapperProperty + "=cat stream.map.input=typedbytes",
		joined + OutputFormatProperty + "=SequenceFileOutputFormat",
		joined + "mapred.join.keycomparator=org.apache.hadoop.io.Text$Comparator",
	} {
		if _, err := jobFrom(strings.Fields(settings)...); err == nil || !strings.Contains(err.Error(), javaRemedy) {
			t.Errorf("%s: got %v", settings, err)
		}
		mustJob(t, append(strings.Fields(settings), EngineProperty+"=java")...)
	}
}

func TestRefusalsNameCauseAndRemedy(t *testing.T) {
	for settings, want := range map[string]string{
		InputProperty + "=":                                                          "-input is required",
		ReducersProperty + "=two":                                                    "-numReduceTasks must be a whole number",
		ReducersProperty + "=-1":                                                     "from 0 to",
		MemoryProperty + "=lots":                                                     "such as 64K",
		MemoryProperty + "=512":                                                      "at least 1M",
		OverwriteProperty + "=yes":                                                   "true or false",
		InputFormatProperty + "=com.example.Avro":                                    "mapred.KeyValueTextInputFormat",
		OutputFormatProperty + "=x.MultipleTextOutputFormat":                         "-folderperkey",
		PartitionerProperty + "=x.TotalOrderPartitioner":                             "-totalorder",
		PartitionerProperty + "=./p.py " + TotalOrderProperty + "=true":              "cannot go with -partitioner",
		compress + "=true " + compress + ".codec=com.hadoop.lzo.LzopCodec":           "GzipCodec",
		RecordReaderProperty + "=StreamXmlRecordReader":                              "both marks",
		InputFormatProperty + "=CompositeInputFormat":                                "needs -D " + joinProperty,
		InputFormatProperty + "=DelegatingInputFormat " + pathFormatsProperty + "=a": "PATH;CLASS",
		InputFormatProperty + "=DelegatingInputFormat " + pathFormatsProperty + "=a;DelegatingInputFormat": "cannot read one table",
		MapperProperty + "=DelegatingMapper": "needs -inputformat",
		IDProperty + "=job_../1_2":           "must look like",
		FrameworkProperty + "=tez":           "local or yarn",
	} {
		_, err := jobFrom(strings.Fields(settings)...)
		if _, usage := errors.AsType[*UsageError](err); !usage || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", settings, err, want)
		}
	}
}

func TestInertOptionsGetAWarning(t *testing.T) {
	const sorted = comparatorProperty + "=KeyFieldBasedComparator " + orderOptionsProperty
	const partitioned = PartitionerProperty + "=KeyFieldBasedPartitioner "
	for settings, want := range map[string]string{
		orderOptionsProperty + "=-n":           "without -D " + comparatorProperty,
		partitionFieldsProperty + "=1":         "without -partitioner",
		sorted + "=-k2,2n":                     "stream.num.map.output.key.fields=2",
		sorted + "=k1,1":                       "k1,1",
		`stream.map.output.field.separator=\t`: "not a tab",
		partitioned + partitionFieldsProperty + "=1 " + partitionOptionsProperty + "=-k1,1": "while " + partitionFieldsProperty,
		sorted + "=-k2,2n stream.num.map.output.key.fields=2":                               "",
	} {
		job := mustJob(t, append(strings.Fields(settings), MapperProperty+"=cat", ReducersProperty+"=2")...)
		if got := strings.Join(job.Warnings, "\n"); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s: got %q, want %q", settings, got, want)
		}
	}
}

func TestCompletedPropertiesMeanTheSameJob(t *testing.T) {
	first := mustJob(t, InputProperty+`=a,{b,c}/d,e\,f,g\*`, MapperProperty+"=tr+a+b", ReducerProperty+"=aggregate",
		LazyOutputProperty+"=true", OutputFormatProperty+"=SequenceFileOutputFormat",
		RecordReaderProperty+"=StreamXmlRecordReader", recordReader+"begin=<a>", recordReader+"end=</a>")
	second, err := NewJob(first.Conf, first.LaunchDir)
	if err != nil {
		t.Fatal(err)
	}
	for _, job := range []*Job{first, second} {
		if !slices.Equal(job.Inputs, []string{"a", "{b,c}/d", "e,f", `g\*`}) || job.Input.Kind != format.XMLInput ||
			!job.Output.Lazy || job.Output.Kind != format.SequenceOutput || job.Combiner.Kind != Builtin {
			t.Errorf("got %+v", job)
		}
	}
	if !maps.Equal(maps.Collect(first.Conf.All()), maps.Collect(second.Conf.All())) || first.ID == second.ID {
		t.Errorf("first %s %v\nsecond %s %v", first.ID, first.Conf, second.ID, second.Conf)
	}
}

func TestShipments(t *testing.T) {
	odd := Shipment{URI: "file:///a, b#100%/${c}", Link: "${c}"}
	job := mustJob(t, FilesProperty+"=m.py,m.py,hdfs://nn/x#y,"+odd.String(), CacheFilesProperty+"=/on/dfs")
	want := []Shipment{{"file:///launch/m.py", "m.py"}, {"hdfs://nn/x", "y"}, odd, {"/on/dfs", "dfs"}}
	if !slices.Equal(job.Files, want) {
		t.Errorf("got %q", job.Files)
	}
}

func TestSizesAreBinary(t *testing.T) {
	for _, size := range []string{"1536M", "1.5g", "1536 MB", "1536MiB", "1610612736"} {
		if got := mustJob(t, MemoryProperty+"="+size).Memory; got != 1536<<20 {
			t.Errorf("%s: got %d", size, got)
		}
	}
}

func TestEnvironmentKeepsSpacesUnlessEveryWordAssigns(t *testing.T) {
	c := conf.New()
	for _, text := range []string{"A=1 B=2", "C=x y", "D=x y", "D=z", "OPTS=-Xmx1g -Dk=v"} {
		AddEnv(c, text)
	}
	if got, want := readEnv(c), []string{"A=1", "B=2", "D=z", "C=x y", "OPTS=-Xmx1g -Dk=v"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
